"""/count: learning to count cards, step by step."""
