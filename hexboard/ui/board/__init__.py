"""The board on screen: a Graphics View whose items show the encounter and own none of it."""
