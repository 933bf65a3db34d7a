"""Totals that stand in for dice, so that a worked example can be played exactly."""

from msgspec import Struct


class Totals(Struct, frozen=True, omit_defaults=True):
    """Its fields are named as the kinds of roll are."""

    attack: int | None = None
    defence: int | None = None
    damage: int | None = None

    def with_defence(self, defender: "Totals") -> "Totals":
        """An attack's totals, with the one that the defender's own order gives, if it does."""
        return self if defender.defence is None else Totals(self.attack, defender.defence, self.damage)


NO_TOTALS = Totals()
