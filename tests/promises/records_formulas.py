"""Fights that store Sagatafl's order to bank and end the turn."""

from tests.promises.every_record import Script


def fights():
    return {"bank-and-end": Script("sagatafl").give("A", "bank", ap=1, end_turn=True).run(1).table}
