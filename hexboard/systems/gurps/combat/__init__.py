"""What the GURPS systems share: sheets, success rolls, blows and wounds. Timing is each system's own."""
