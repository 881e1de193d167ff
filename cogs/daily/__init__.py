"""/daily: ten hard decisions a day, the same for everyone."""
