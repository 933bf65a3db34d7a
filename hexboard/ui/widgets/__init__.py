"""Small parts that know nothing of a fight: controls, forms, notices and the theme."""
