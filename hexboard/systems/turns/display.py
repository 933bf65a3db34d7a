"""What the window and the commands show of one ruleset."""

from abc import ABC, abstractmethod

from hexboard.model import Encounter, Figure, RuleFile
from hexboard.systems.declared import Offer, Summary
from hexboard.systems.protocol import Json


class Display(ABC):
    situational: tuple[str, ...] = ()  # actions that are left out of the More menu even when they have no offer

    def costs(self, rules: RuleFile) -> list[tuple[str, str]]:
        """Those that [actions] does not give, for the help page."""
        return []

    @abstractmethod
    def headline(self, encounter: Encounter, figure: Figure) -> list[tuple[str, str]]: ...

    @abstractmethod
    def weapon_line(self, encounter: Encounter, figure: Figure) -> str: ...

    @abstractmethod
    def scores(self, encounter: Encounter, figure: Figure) -> dict[str, Json]:
        """Its own fields in the JSON of `inspect`."""

    def play_fields(self, encounter: Encounter, figure: Figure) -> dict[str, Json]:
        """Its own fields in the JSON of `play`."""
        return {}

    @abstractmethod
    def offers(self, encounter: Encounter, figure: Figure) -> list[Offer]: ...

    def conditions(self, encounter: Encounter, figure: Figure) -> list[str]:
        return ["down"] if figure.down else []

    def completed(self, encounter: Encounter, figure: Figure, summary: Summary) -> Summary:
        """The summary with whatever only this ruleset knows, such as FP, death and ties."""
        return summary

    def resting(self, encounter: Encounter, figure: Figure) -> str:
        """The label of its lane between its turns, if that is drawn."""
        return ""


def menu(label: str, *variants: Offer) -> Offer:
    return Offer(label, variants[0].order, variants=variants)
