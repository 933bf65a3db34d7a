"""Stored histories: the `.hexboard` save, the recovery journal, and the migration of older formats."""
