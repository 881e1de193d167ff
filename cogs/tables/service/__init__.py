"""The use cases of shared tables."""
