"""What Ten Points a Turn remembers about a figure."""

from hexboard.model import Mark


class InStance(Mark, frozen=True, tag="ten-ap.in-stance"):
    name: str
    has_attacked: bool = False  # it counts only from then
