"""How a bot meets an attack, or takes any other chance to react."""

from collections.abc import Sequence
from fractions import Fraction

from hexboard import engine
from hexboard.basics.exact import ZERO
from hexboard.bots.random_tactic import pick
from hexboard.bots.tactics import tactic_of
from hexboard.model import Answer, DiceMode, Draft, Encounter, Figure, Question
from hexboard.model.tactics import Chooses
from hexboard.systems import Choice, system_of


def has_no_standing_answer(encounter: Encounter, figure: Figure) -> bool:
    """One that the GM chose still holds while a bot plays the figure."""
    side = encounter.sides.get(figure.side)
    return encounter.dice_of(figure) is DiceMode.AUTO and not (figure.defence or (side and side.defence))


def answer(draft: Draft, question: Question, *, scripted: bool) -> None:
    if question.roll:
        engine.answer(draft, Answer(question.id))
        return
    referee = system_of(draft.encounter).referee
    if scripted:
        engine.answer(draft, Answer(question.id, referee.standing_choice(draft.encounter, question)))
        return
    choices = referee.choices(draft.encounter, question)
    choice = _choose(draft, question, choices)
    if choice.order and choice not in choices:
        engine.give(draft, choice.order)
    else:
        engine.answer(draft, Answer(question.id, choice.key))


def _choose(draft: Draft, question: Question, choices: Sequence[Choice]) -> Choice:
    figure = draft[question.figure]
    tactic = tactic_of(draft.encounter, figure)
    if tactic.chooses is Chooses.AT_RANDOM:
        return pick(draft, _in_the_strip(draft.encounter, question) or choices)
    manner, best = tactic, choices[0]
    if not best.cost:
        return max((choice for choice in choices if not choice.cost), key=_odds)
    # Giving ground whenever it could, it would never strike back.
    if manner.gives_ground and figure.injury and pick(draft, (True, False, False)):
        return max(_in_the_strip(draft.encounter, question) or choices, key=_odds)
    if best.cost and best.odds is not None and best.odds < 0.2 / max(1, manner.caution) ** 4:
        draft.log(figure, f"{figure.name} does not defend: the odds are not worth the time")
        return next(choice for choice in choices if choice.order is None)
    return best


def _odds(choice: Choice) -> Fraction:
    return choice.odds or ZERO


def _in_the_strip(encounter: Encounter, question: Question) -> Sequence[Choice]:
    """The strip also has the retreats, which a figure that answers by itself is not asked about."""
    threats = system_of(encounter).reporter.threats(encounter)
    return next((threat.choices for threat in threats if threat.question == question.id), ())
