"""/count: learning to count cards, in four steps."""
