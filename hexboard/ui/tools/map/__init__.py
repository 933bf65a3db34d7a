"""The tools that make a map."""
