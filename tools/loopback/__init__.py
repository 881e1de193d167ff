"""A stand-in for Discord on 127.0.0.1, which drives any discord.py bot as a real process."""
