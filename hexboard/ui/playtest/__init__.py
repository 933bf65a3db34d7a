"""The Play test window."""
