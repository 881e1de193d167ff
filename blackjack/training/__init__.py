"""Grading decisions, and choosing positions to practise on."""
