"""Other programs' maps, and plain pictures."""
