"""Measuring a table's edge by playing many rounds."""
