"""The client, its settings and the command line."""
