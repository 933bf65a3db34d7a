"""Fights that store the records of the GM's hand, an order's `rolls`, and the attack card's choices."""

from tests.promises.every_record import Script


def _gm_hand():
    play = Script("ten-ap").give("B", "injure", damage="2d").run(0)
    play.give("B", "heal", hp=1).give("A", "attack", target="B", rolls={"attack": 9, "damage": 7})
    return play.run(1).table


def _kick():
    return Script("sagatafl").give("A", "engage", target="B", strike="kick").run(1).table


def fights():
    return {"gm-hand": _gm_hand(), "engage-to-kick": _kick()}
