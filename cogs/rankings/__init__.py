"""/leaderboard, and a manager's panel for hiding players from it."""
