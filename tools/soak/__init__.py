"""Kills the bot with SIGKILL under load, again and again, and checks that nothing a player saw is lost."""
