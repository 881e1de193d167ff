"""/settings: a server's default table, limits and switches."""
