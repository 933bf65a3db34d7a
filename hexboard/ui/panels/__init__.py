"""The panels around the board. Each reads the document afresh whenever it changes."""
