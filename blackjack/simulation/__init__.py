"""Plays millions of rounds from look-up tables, and works out what they are worth. docs/simulator.md has the method."""
