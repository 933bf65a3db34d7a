"""The shape of `rules/gurps-turns.toml`, and the names of the manoeuvres."""

from typing import Annotated

from msgspec import Struct

from hexboard.basics.schema import NotNegative, Positive
from hexboard.basics.section import word
from hexboard.model.orders import MOVE
from hexboard.systems.gurps.rules import BlowRules, Postures
from hexboard.systems.turns.rules import TurnRules, rules_reader

SEQUENCES = ("speed", "table", "speed_plus_die")
STEP, DO_NOTHING, POSTURE, AIM, EVALUATE, READY = "step", "do_nothing", "posture", "aim", "evaluate", "ready"
ATTACK, FEINT, ALL_OUT, MOVE_AND_ATTACK = "attack", "feint", "all_out_attack", "move_and_attack"
ALL_OUT_DEFENSE, CONCENTRATE, WAIT = "all_out_defense", "concentrate", "wait"
ATTACKS = (ATTACK, ALL_OUT, MOVE_AND_ATTACK)
WITHOUT_A_STEP = (MOVE, DO_NOTHING, POSTURE, ALL_OUT, MOVE_AND_ATTACK)

# These last until the figure's next turn begins. One's word is what it did, the other's how it defends all out.
MANOEUVRE, GUARD = "manoeuvre", "guard"
FROZEN = "frozen"


class Options(Struct, frozen=True):
    sequence: Annotated[str, word("sequence", SEQUENCES)]
    prone_two_hexes: bool


class Moves(Struct, frozen=True):
    step: Positive
    sidestep: Positive
    turn: Positive


class Movement(Struct, frozen=True):
    crowd: NotNegative
    step_per: Positive
    all_out: Positive


class Manoeuvres(Struct, frozen=True):
    all_out_skill: int
    all_out_damage: int
    move_and_attack: int
    move_and_attack_most: int
    all_out_defense: int
    further_aims: int
    most_evaluate: int
    combat_reflexes: int


class Defending(Struct, frozen=True):
    further_parry: int
    blocks: int
    retreat: int
    retreat_dodge: int


class Rules(TurnRules, frozen=True):
    options: Options
    moves: Moves
    movement: Movement
    postures: Postures
    manoeuvres: Manoeuvres
    defence: Defending
    blows: BlowRules


rules_of = rules_reader(Rules)
