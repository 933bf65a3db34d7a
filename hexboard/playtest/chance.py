"""The random tactic: any legal order, with the fight's own dice."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from hexboard.dice import Dice
from hexboard.model import Draft, Encounter, Figure, Order
from hexboard.model.orders import MOVE
from hexboard.systems import Need, Shelf, system_of

T = TypeVar("T")
_TRIES = 6
_STROLL = 3  # hexes


def pick(draft: Draft, options: Sequence[T]) -> T:
    return options[draft.roll(Dice(1, len(options)))[0] - 1]


def random_orders(draft: Draft, known: Encounter, figure: Figure, foes: Sequence[Figure]) -> Iterator[Order]:
    """A move is as likely as any one offer. Close and attack is left out: it is a whole tactic, not one order."""
    needs = (Need.NOTHING, Need.TARGET) if foes else (Need.NOTHING,)
    offered = system_of(known).offers(known, figure)
    offers = [offer for offer in offered if offer.shelf is not Shelf.GM and not offer.order.repeat]
    for _ in range(_TRIES):
        offer = pick(draft, [None, *offers])
        if offer is None:
            places = [at for at in figure.at.within(_STROLL) if at in known.board]
            yield Order(figure.id, MOVE, to=pick(draft, places), in_parts=True)
            continue
        offer = pick(draft, offer.variants) if offer.variants else offer
        if offer.need in needs:
            yield replace(offer.order, target=pick(draft, foes).id) if offer.need is Need.TARGET else offer.order
