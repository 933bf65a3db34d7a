"""Fights that are over in a few blows, since a play test fights each many times."""

from hexboard.playtest.batch import Batch
from hexboard.playtest.versions import as_it_stands
from tests.support import figure

AXE = {"name": "Axe", "skill": 14, "damage": "5d cut"}
A = figure("A", (6, 7), side="Blue", facing="N", weapons=[AXE])
B = figure("B", (6, 5), side="Red", facing="S", weapons=[AXE])


def batch_of(game, count):
    return Batch([as_it_stands(game.encounter)], count, 1)
