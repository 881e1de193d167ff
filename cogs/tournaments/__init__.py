"""/tournament: players start with equal stacks, play their own hands, and are ranked by chips."""
