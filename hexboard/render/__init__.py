"""One set of painters for the screen, pictures and paper. They need Qt, but no display."""
