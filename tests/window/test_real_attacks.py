"""Real characters make the attacks that players ask for, each in at most four inputs besides the dice."""

import pytest

from hexboard import engine
from hexboard.model import Sheet, Tone
from hexboard.model.figure_events import Changed
from tests.importers.test_sheets import CORPUS
from tests.sheets import read
from tests.support import figure, named, table
from tests.window.test_attack_card import card, chosen, pick

SABRE = {"name": "Sabre", "skill": 18, "damage": "1d+2 cut"}
CARBINE = {"name": "Carbine", "skill": 13, "damage": "2d pi+", "range": "150/1,900", "rof": 3, "recoil": 2, "shots": 16}
# Each is a file of the corpus, and a figure of our own that stands in for it.
FENCER = "gcs/v5-watcher.gcs", {"weapons": [SABRE]}
GUNNER = "gca/character-example.gca5", {"weapons": [CARBINE]}
WRESTLER = "gcs/v5-johnny-buck.gcs", {"dx": 12}
ORC = "gcs/v5-orc-warrior.gcs", {"hp": 14, "dr": 2}
# Under Action Points, an orc would be too slow to parry that fencer.
RIVAL = FENCER[0], {"hp": 12, "traits": ["Damage Reduction 2"]}
ROBOT = "gcs/v5-c31r07.gcs", {"hp": 60, "traits": ["Unliving"]}


@pytest.fixture(
    params=[(rules, source) for rules in ("gurps-ap", "gurps-turns") for source in ("ours", "corpus")], ids="-".join
)
def meet(request, sit_down):
    """Sets a player's figure, A, against the GM's, B, which has been told to wait. All dice are typed."""
    rules, source = request.param
    if source == "corpus" and not CORPUS.exists():
        pytest.skip("no corpus")

    def set_up(one, other, hexes_apart=2):
        game = table(
            figure("A", (6, 4 + hexes_apart), side="Heroes", facing="N", **one[1]),
            figure("B", (6, 4), side="Foes", facing="S", defence="best", **other[1]),
            rules=rules,
            dice="typed",
            options={"advanced": True},
        )
        if source == "corpus":
            with game.gesture("Import") as draft:
                for name, (file, _) in {"A": one, "B": other}.items():
                    real = read((CORPUS / file).read_bytes(), file).party.figures[0]
                    engine.edit(
                        draft, [Changed(named(game.encounter, name).id, sheet=real.sheet, in_hand=real.in_hand)]
                    )
        return Player(sit_down(game))

    return set_up


class Player:
    def __init__(self, gm):
        self.gm, self.inputs = gm, 0

    @property
    def log(self):
        return "\n".join(f"{line.text} ({line.detail})" for line in self.gm.encounter.log)

    def attack(self, *labels):
        """A drop on B, and the key of each of these that the card has not chosen already."""
        gm = self.gm
        if not gm.figure("B").plans:
            wait = {"do": "wait", "ap": 200} if gm.document.declared.timing.simultaneous else {"do": "end_turn"}
            gm.fight.give("B", **wait)
            gm.document.changed.emit()
        before = gm.inputs
        gm.drag("A", "B")
        assert card(gm).isVisible(), gm.message
        for label in labels:
            if not pick(gm, label).pick.variant.chosen:
                gm.keys(pick(gm, label).pick.key)
        assert all(any(each.startswith(label) for each in chosen(gm)) for label in labels)
        self.inputs += gm.inputs - before

    def press(self, text):
        self.gm.action(text)
        self.inputs += 1

    def roll(self, *totals):
        for total in totals:
            assert self.gm.document.question.roll, self.log
            self.gm.type_roll(total)

    def was_brief(self):
        return self.inputs <= 4 and not any(line.tone is Tone.OVERRIDE for line in self.gm.encounter.log)


def test_a_deceptive_cut_to_the_neck(meet):
    play = meet(FENCER, RIVAL)
    play.attack("Neck", "Deceptive")
    assert play.gm.document.question.roll.target == 18 - 5 - 2
    play.roll(11)
    assert ("deceptive", -1) in [
        (each.reason.lower()[:9], each.value) for each in play.gm.document.question.roll.modifiers
    ]
    play.roll(16, 7)
    assert play.gm.figure("B").injury == 7 * 2 // 2, play.log  # doubled at the neck, and halved by its trait
    assert play.was_brief()


def test_a_burst_at_an_unliving_foe(meet):
    play = meet(GUNNER, ROBOT, hexes_apart=2)
    play.gm.document.record("Bare", Changed(play.gm.figure("B").id, sheet=_bare(play.gm.figure("B").sheet)))
    play.attack("Burst")
    play.roll(play.gm.document.question.roll.target - 2, 16, 12, 8)
    assert play.gm.figure("B").injury == 12 // 2 + 8 // 2, play.log  # two hits, and pi+ is halved
    assert play.was_brief()


def _bare(sheet):
    """Without armour, which would stop any pistol."""
    return Sheet.of({key: value for key, value in sheet.values.items() if key not in ("dr", "armour")}, sheet.weapons)


def test_a_grapple_and_a_takedown(meet):
    play = meet(WRESTLER, ORC, hexes_apart=1)
    play.attack("Grapple")
    play.roll(8, 16)
    assert "grappled" in play.gm.fight.figures["B"].conditions, play.log
    play.press("Takedown")
    play.roll(6, 16)
    assert play.gm.figure("B").posture == "lying", play.log
    assert play.was_brief()
