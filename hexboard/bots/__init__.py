"""Bots, which play figures by giving ordinary orders through the engine."""
