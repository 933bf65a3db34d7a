"""Rule files: finding and reading them, and the house rules that a GM lays over them."""
