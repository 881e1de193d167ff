"""Exact odds, and the grading and drills that are built on them."""
