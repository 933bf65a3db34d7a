"""Painters of a play test's results."""
