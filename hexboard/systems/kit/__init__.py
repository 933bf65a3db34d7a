"""Parts that any rule system may use. Nothing here knows a particular system."""
