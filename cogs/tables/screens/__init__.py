"""The screens of shared tables."""
