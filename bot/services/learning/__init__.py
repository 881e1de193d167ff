"""The coach at work: hints, grades, drills, the daily ten and counting."""
