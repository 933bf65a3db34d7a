"""Starting the application, and what it does for the desktop and about unexpected errors."""
