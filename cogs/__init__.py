"""Slash commands and button handlers: read the input, call a service, send a screen."""
