"""Shared tables and tournaments."""
