"""Benchmarks. Each compares two things in the same run, so that its ratios hold on any machine."""
