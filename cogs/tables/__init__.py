"""/table: up to seven players in one round, on one message in a channel."""
