"""/privacy: exporting and deleting a player's data."""
