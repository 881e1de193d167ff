"""/break: a player locks themselves out of betting for a while."""
