"""Pages. `options` says what to print, `booklets` lays it out, and `output` writes it. Only `options` needs no Qt."""
