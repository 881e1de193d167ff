"""Benchmarks, the soak test and the stand-in Discord that they run against."""
