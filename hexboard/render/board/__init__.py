"""Painters of the map and of all that stands on it."""
