"""Tables that are to be written as TOML. They are apart from the writing, whose library is slow to import."""

Keys = dict[str, object]


class Inline(Keys):
    """A table that is written in braces."""
