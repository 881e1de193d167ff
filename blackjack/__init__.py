"""The game, with no database and no Discord."""
