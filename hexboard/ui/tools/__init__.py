"""What the mouse and keys do on the board. Each tool is small, with its own cursor and hint."""
