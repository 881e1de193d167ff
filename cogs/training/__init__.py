"""/train: a course through the strategy chart, and drills on one topic."""
