"""Pages. `wishes` says what to print, `booklets` lays it out, and `output` writes it. Only `wishes` needs no Qt."""
