"""/stats, and the card that a player can post from it."""
