"""/deal: one player against the dealer."""
