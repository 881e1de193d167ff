"""Plays the demo in Chromium at phone width, on its real shuffle, and saves a picture of each screen."""
