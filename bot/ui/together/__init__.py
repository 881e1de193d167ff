"""The screens of shared tables and tournaments."""
