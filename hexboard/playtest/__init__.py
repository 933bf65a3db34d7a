"""Play testing alone: bots that fight through the real engine, and batches of their fights."""
