"""The pictures of a player's results."""
