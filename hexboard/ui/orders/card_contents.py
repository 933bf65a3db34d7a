"""All that the attack card says, worked out from what the rule system declares. It knows no rule itself."""

from collections.abc import Sequence
from string import ascii_uppercase

from msgspec import Struct

from hexboard.basics.errors import Refusal
from hexboard.model import Encounter, Order
from hexboard.systems import Odds, Variant, odds_of, system_of


class Pick(Struct, frozen=True):
    """One thing that a key or a click chooses."""

    variant: Variant
    key: str
    odds: Odds | None  # with it chosen. None if it is forbidden
    why_not: str = ""


class Contents(Struct, frozen=True):
    odds: Odds
    ways: tuple[Pick, ...]
    places: tuple[Pick, ...]
    options: tuple[Pick, ...]

    @property
    def picks(self) -> tuple[Pick, ...]:
        return (*self.ways, *self.places, *self.options)

    @property
    def has_a_choice(self) -> bool:
        return any(pick.odds and not pick.variant.chosen for pick in self.picks)


def contents_of(encounter: Encounter, order: Order, earlier: Contents | None = None) -> Contents:
    """Raises Refusal if the order itself is forbidden. Whatever was on the `earlier` card keeps its key."""
    odds, variants = odds_of(encounter, order), system_of(encounter).attacks.variants(encounter, order)
    groups = variants.ways, variants.places, variants.options
    kept = {pick.variant.label: pick.key for pick in earlier.picks} if earlier else {}
    keys = iter(_keys([variant for group in groups for variant in group], kept))

    def pick(variant: Variant) -> Pick:
        key = next(keys)
        try:
            return Pick(variant, key, odds if variant.chosen else odds_of(encounter, variant.order))
        except Refusal as refusal:
            return Pick(variant, key, None, str(refusal))

    return Contents(odds, *(tuple(map(pick, group)) for group in groups))


def _keys(variants: Sequence[Variant], kept: dict[str, str]) -> list[str]:
    """Letters only, since digits are for the dice and the defences, which may be asked for meanwhile."""
    keys = [""] * len(variants)
    wishes = (
        [kept.get(variant.label, "") for variant in variants],
        [variant.key for variant in variants],
        [variant.label[:1] for variant in variants],
        [variant.label for variant in variants],
        [ascii_uppercase] * len(variants),
    )
    for wish in wishes:
        for index, letters in enumerate(wish):
            free = (letter for letter in letters.upper() if letter in ascii_uppercase and letter not in keys)
            keys[index] = keys[index] or next(free, "")
    return keys
