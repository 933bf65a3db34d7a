"""Moving on the clock: what a move costs, planning its route, and taking each step."""
