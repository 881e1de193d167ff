"""The coach's screens: hints, reviews, charts, drills and counting."""
