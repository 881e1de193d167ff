"""/balance, /history, /reset chips and the Refill button."""
