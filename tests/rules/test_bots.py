"""Bots, under every rule system."""

from fractions import Fraction

import pytest

from hexboard import BadInput, engine
from hexboard.files.scenario import read_scenario
from hexboard.files.scenario_export import export_scenario
from hexboard.model import Draft, Order
from hexboard.model.figure_events import Placed
from hexboard.playtest.bots import Bots
from hexboard.playtest.fighting import TACTICS, fight_out, play_everyone
from hexboard.systems import SYSTEMS
from tests.support import SWORD, figure, named, table

BOW = {"name": "Bow", "skill": 13, "damage": "1d imp", "range": 30, "shots": 1}
LIMIT = Fraction(90)


def fighter(name, at, side, weapon=SWORD, **keys):
    return figure(name, at, side=side, weapons=[weapon], **keys)


def start(*figures, **keys):
    return Draft(table(*figures, **{"dice": "auto", **keys}).encounter)


def duel(rules, seed=0, red="aggressive", blue="aggressive", **keys):
    pair = fighter("A", (6, 2), "Red", facing="S", tactic=red), fighter("B", (6, 11), "Blue", facing="N", tactic=blue)
    return start(*pair[:: -1 if seed % 2 else 1], rules=rules, seed=seed, **keys)


def divided(gap):
    """A wall right across the map, between the duellists, with a gap that may hold a door."""
    return {"walls": [[[-2, 6.2], [1, 6.2]], [[3, 6.2], [14, 6.2]]], "doors": gap}


def door(**keys):
    return [{"points": [[1, 6.2], [3, 6.2]], **keys}]


def log_of(draft):
    return "\n".join(line.text for line in draft.encounter.log)


@pytest.mark.parametrize("tactic", [name for name in TACTICS if name != "random"])
@pytest.mark.parametrize("rules", SYSTEMS)
def test_each_tactic_beats_random_orders_four_times_in_five(rules, tactic):
    winners = [fight_out(duel(rules, seed, tactic, "random"), LIMIT).winner for seed in range(10)]
    assert winners.count("Red") >= 8


@pytest.mark.parametrize("rules", SYSTEMS)
def test_the_same_draft_gives_the_same_events_and_they_replay(rules):
    first, second, replayed = (duel(rules, 3, "cautious", "random") for _ in range(3))
    assert fight_out(first, LIMIT) == fight_out(second, LIMIT)
    replayed.emit(*first.events)
    assert first.events == second.events and replayed.encounter == first.encounter
    assert all(each.defence is None for each in first.encounter.figures.values())


@pytest.mark.parametrize("rules", SYSTEMS)
def test_bots_take_over_with_a_question_open(rules):
    draft = duel(rules, dice="typed")
    for key in draft.encounter.figures:
        engine.give(draft, Order(key, "engage", repeat=True))
    assert engine.advance(draft, LIMIT) is engine.Stop.QUESTION
    assert fight_out(draft, LIMIT).winner and not draft.encounter.questions


@pytest.mark.parametrize("gap", [[], door()], ids=["gap", "door"])
@pytest.mark.parametrize("rules", SYSTEMS)
def test_bots_search_round_walls_and_open_doors(rules, gap):
    draft = duel(rules, board=divided(gap))
    assert fight_out(draft, LIMIT).winner
    assert "A searches" in log_of(draft)
    assert [wall.open for wall in draft.encounter.board.walls if wall.is_door] == [True] * len(gap)


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_secret_door_is_a_wall_and_the_fight_a_draw(rules):
    draft = duel(rules, board=divided(door(secret=True)))
    ending = fight_out(draft, LIMIT)
    assert ending.winner is None and "cannot find or reach" in ending.reason and draft.now < LIMIT / 2


@pytest.mark.parametrize("rules", SYSTEMS)
def test_where_an_unseen_foe_stands_changes_nothing(rules):
    def poses(at, **keys):
        foe = fighter("B", at, "Blue", **keys)
        draft = start(fighter("A", (6, 1), "Red"), foe, rules=rules, board=divided(door()))
        Bots(draft, {named(draft.encounter, "A").id}).run(Fraction(5), lambda now: now.board.walls[-1].open)
        return [event.pose for event in draft.events if isinstance(event, Placed)][:6]

    behind_the_wall, hidden = [poses((1, 12)), poses((11, 9))], poses((11, 2), hidden=True)
    assert behind_the_wall == [hidden, hidden] and hidden and hidden != poses((11, 2))


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_crowd_gets_through_one_door(rules):
    reds = [fighter(f"R{n}", (n + 3, 2), "Red", tactic=tactic) for n, tactic in enumerate(list(TACTICS)[:3])]
    blues = [fighter("B0", (5, 11), "Blue"), fighter("B1", (6, 11), "Blue"), fighter("B2", (7, 12), "Blue", BOW)]
    assert fight_out(start(*reds, *blues, rules=rules, board=divided(door())), LIMIT).winner


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_skirmisher_keeps_its_range_and_still_shoots(rules):
    archer = fighter("A", (6, 6), "Red", BOW, facing="S", tactic="skirmisher")
    draft = start(archer, fighter("B", (6, 8), "Blue", hp=200), rules=rules)
    Bots(draft, {named(draft.encounter, "A").id}).run(Fraction(12), lambda _: False)
    a, b = draft.encounter.figures.values()
    assert a.at.distance(b.at) == 4 and b.injury and "to keep its range" in log_of(draft)


def test_a_skirmisher_works_round_behind_a_busy_foe():
    friend, foe = fighter("F", (6, 5), "Red", facing="S"), fighter("B", (6, 6), "Blue", facing="N", hp=200)
    draft = start(fighter("A", (6, 3), "Red", facing="S", tactic="skirmisher"), friend, foe)
    Bots(draft, {named(draft.encounter, "A").id}).run(Fraction(4), lambda _: False)
    a, _, b = draft.encounter.figures.values()
    assert a.at.distance(b.at) == 1 and b.at.arc_of(a.at, b.facing) != "front"


def test_a_bot_turns_to_the_foe_at_its_back():
    foes = fighter("Far", (6, 2), "Blue"), fighter("Near", (6, 7), "Blue", facing="N")
    draft = start(fighter("A", (6, 6), "Red", facing="N"), *foes)
    play_everyone(draft, Fraction(1, 10))
    assert "A goes for Near: it is the nearest threat" in log_of(draft)


def test_draws_give_their_reason():
    assert "time limit" in fight_out(duel("gurps-ap"), Fraction(1)).reason
    assert "dice are off" in fight_out(duel("gurps-ap", dice="off"), LIMIT).reason


def test_tactics_are_read_and_exported(tmp_path):
    sides = {"Blue": {"bot": True, "tactic": "Cautious"}}
    game = table(fighter("A", (1, 1), "Red", tactic="skirmisher", bot=True), fighter("B", (3, 3), "Blue"), sides=sides)
    export_scenario(game.encounter, path := tmp_path / "again.toml")
    again = read_scenario(path.read_bytes(), path).encounter
    a, blue = named(again, "A"), again.sides["Blue"]
    assert (a.bot, a.tactic, blue.bot, blue.tactic) == (True, "skirmisher", True, "cautious")


def test_an_unknown_tactic_gets_a_suggestion():
    with pytest.raises(BadInput, match=r"figure 'A'.*cautios.*cautious"):
        table(figure(tactic="cautios"))


def test_playing_on_from_the_middle_of_a_bots_run_leaves_standing_answers_alone():
    game = table(fighter("A", (6, 2), "Red"), fighter("B", (6, 5), "Blue"), dice="auto")
    with game.gesture("Bots play") as draft:
        play_everyone(draft, Fraction(3))
    game.branch_at(Fraction(1))
    assert [game.encounter.defence_of(each) for each in game.encounter.figures.values()] == ["best", "best"]
