"""The players' window. Only `window` sees the GM's document; its parts are given the players' view."""
