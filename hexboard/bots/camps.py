"""Who is fighting whom. A figure with no side is a camp of its own."""

from hexboard.model import Encounter, Figure


def camp_of(figure: Figure) -> str:
    return figure.side or figure.name


def camps(encounter: Encounter) -> list[str]:
    """Those that are still in the fight, in the roster's order."""
    return list(dict.fromkeys([camp_of(figure) for figure in encounter.figures.values() if not figure.down]))


def is_decided(encounter: Encounter) -> bool:
    return len(camps(encounter)) < 2
