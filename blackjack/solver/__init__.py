"""Exact odds: the value of each move, a table's house edge and its strategy chart."""
