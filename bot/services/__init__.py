"""Use cases. A function that takes a transaction first is one transaction."""
