"""The two GURPS systems. `combat` holds every rule that they share; each of the others adds only its timing."""
