"""/train: drills on single decisions, in which mistakes come back."""
