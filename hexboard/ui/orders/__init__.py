"""Turning a rule system's offers into orders."""
