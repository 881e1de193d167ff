from cogs.tournaments.screens import hands as hands  # which registers itself with the solo screens
