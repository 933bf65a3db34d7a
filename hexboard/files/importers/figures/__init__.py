"""Character sheets and rosters."""
