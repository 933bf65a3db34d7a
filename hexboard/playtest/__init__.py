"""Play tests: batches of fights between bots, and their statistics."""
