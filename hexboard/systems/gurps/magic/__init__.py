"""Spells, under either GURPS timing. A spell ends in an effect, or in a weapon that strikes once."""
