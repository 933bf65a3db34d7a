"""GURPS stat blocks, as books, wikis and forums print them. `reader` holds the trip from text to figures."""
