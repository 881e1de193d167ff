"""The screens of /count."""
