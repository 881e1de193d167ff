"""/fair: checking the shuffle."""
