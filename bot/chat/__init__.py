"""Receiving interactions from Discord, and sending answers and edits back."""
