"""A ruleset with turns, behind the rule-system protocol."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from msgspec.structs import replace

from hexboard.basics.errors import BadInput, within
from hexboard.basics.exact import ZERO
from hexboard.basics.schema import read_record
from hexboard.geometry import Hex
from hexboard.model import Draft, Encounter, Figure, FigureId, How, Order, Question, Reply, RuleFile, Task
from hexboard.pathing import Walker
from hexboard.systems.declared import Advice, Choice, Declaration, Offer, Preview, Summary, Threat
from hexboard.systems.kit import bodies, plans
from hexboard.systems.kit.checks import check_action_name
from hexboard.systems.kit.crowds import crowd_for_a_drag, crowd_now
from hexboard.systems.protocol import Finder, Json
from hexboard.systems.turns import execution, offers, orders, previews, reactions, rounds, state
from hexboard.systems.turns.ruleset import Ruleset
from hexboard.systems.turns.triggers import REACTION
from hexboard.timeline import Entry, Span


class TurnSystem:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.figure_fields, self.weapon_fields, self.options = (
            ruleset.figure_fields,
            ruleset.weapon_fields,
            ruleset.options,
        )

    def check_rules(self, table: dict[str, object]) -> None:
        rules, gaits = read_record(table, self.ruleset.schema), self.ruleset.footwork.priced_gaits
        unpriced = set(orders.actions(self.ruleset, replace(rules, actions={}))).difference(gaits)
        for name, action in rules.actions.items():
            with within("actions"), within(name):
                check_action_name(name, unpriced)
                if name in gaits and action.is_free:
                    raise BadInput("must be above zero, or moving would be free", "ap")

    def declare(self, rules: RuleFile) -> Declaration:
        return offers.declare(self.ruleset, rules)

    def summary(self, encounter: Encounter, figure: Figure) -> Summary:
        return offers.summary(self.ruleset, encounter, figure)

    def within_reach(self, encounter: Encounter, figure: Figure) -> Sequence[Hex]:
        near = (
            at for yards in self.ruleset.reach(figure) - {0} for at in figure.at.ring(yards) if at in encounter.board
        )
        dummies = (Figure(0, "", replace(figure.pose, at=at)) for at in near)
        return [dummy.at for dummy in dummies if not self.ruleset.why_out_of_reach(encounter, figure, dummy)]

    def scores(self, encounter: Encounter, figure: Figure) -> dict[str, Json]:
        return {**self.ruleset.display.scores(encounter, figure), "hp": self.ruleset.max_hp(figure)}

    def state(self, encounter: Encounter, figure: Figure) -> dict[str, Json]:
        return {
            "rest_count": 0,
            **self.ruleset.display.play_fields(encounter, figure),
        }  # scripts find it under every system

    def sequence(self, encounter: Encounter) -> Sequence[FigureId]:
        ranked = (figure for figure in encounter.figures.values() if state.FIRST_RANK in figure.counters)
        return [figure.id for figure in sorted(ranked, key=lambda figure: -figure.counters[state.FIRST_RANK])]

    def offers(self, encounter: Encounter, figure: Figure) -> Sequence[Offer]:
        return offers.offers(self.ruleset, encounter, figure)

    def attack_on(self, encounter: Encounter, figure: Figure, foe: Figure) -> Offer:
        return offers.attack_on(self.ruleset, figure, foe)

    def advice(self, encounter: Encounter, figure: Figure, foe: Figure) -> Iterable[Advice]:
        return self.ruleset.advice(encounter, figure, foe) if figure.mark(state.ACTING) else ()

    def why_out_of_reach(self, encounter: Encounter, figure: Figure, foe: Figure) -> str | None:
        return self.ruleset.why_out_of_reach(encounter, figure, foe)

    def range_modifier(self, encounter: Encounter, yards: int) -> int | None:
        return self.ruleset.range_modifier(encounter, yards)

    def walker(self, encounter: Encounter, figure: Figure, *, dragged: bool = False) -> Walker:
        return self.ruleset.footwork.walker(
            encounter, figure, (crowd_for_a_drag if dragged else crowd_now)(encounter, figure)
        )

    def cut_in(self, encounter: Encounter, figure: Figure, how: How) -> tuple[Figure, Fraction]:
        return figure, encounter.now

    def bands(self, encounter: Encounter, figure: Figure, start: Fraction) -> Sequence[Fraction]:
        points = previews.points_for_a_move(self.ruleset, encounter, figure)
        return self.ruleset.footwork.bands(encounter, figure, points, self.ruleset.allowance(encounter, figure))

    def preview(self, encounter: Encounter, figure: Figure, order: Order, start: Fraction, find: Finder) -> Preview:
        return previews.preview(self.ruleset, encounter, figure, order, start, find)

    def give(self, draft: Draft, order: Order) -> None:
        orders.give(self.ruleset, draft, order)
        self._tidy(draft)

    def needs_orders(self, encounter: Encounter) -> Sequence[FigureId]:
        if not state.round_now(encounter):
            standing = [figure for figure in encounter.figures.values() if not figure.down]
            return [] if any(figure.plans for figure in standing) else [figure.id for figure in standing[:1]]
        figure = state.acting(encounter)
        return [figure.id] if figure and not figure.plans and not execution.turn_is_over(self.ruleset, figure) else []

    def busy(self, encounter: Encounter) -> bool:
        unbegun = not state.round_now(encounter) and self.runs_on(encounter)
        return unbegun or any(figure.plans for figure in encounter.figures.values())

    def runs_on(self, encounter: Encounter) -> bool:
        return any(not figure.down for figure in encounter.figures.values())

    def due(self, encounter: Encounter) -> Fraction | None:
        if figure := state.acting(encounter):
            return figure.tempo.due or encounter.now
        return max(encounter.now, encounter.counters.get(state.NEXT_TURN, ZERO)) if self.runs_on(encounter) else None

    def do_due(self, draft: Draft) -> None:
        figure = state.acting(draft.encounter)
        if figure is None:
            rounds.next_turn(self.ruleset, draft)
        elif figure.tempo.due is None:
            execution.go_on(self.ruleset, draft, figure)
        else:
            execution.finish_step(self.ruleset, draft, figure)
        self._tidy(draft)

    def resume(self, draft: Draft, task: Task) -> None:
        if task.kind == REACTION:
            reactions.offer(self.ruleset, draft, task)
        else:
            self.ruleset.resume(draft, task)
        self._tidy(draft)

    def choices(self, encounter: Encounter, question: Question) -> Sequence[Choice]:
        return reactions.choices(self.ruleset, encounter, question)

    def standing_choice(self, encounter: Encounter, question: Question) -> str | None:
        return reactions.standing_choice(self.ruleset, encounter, question)

    def answer(self, draft: Draft, reply: Reply) -> None:
        if reply.question.task.kind == REACTION:
            reactions.answer(self.ruleset, draft, reply)
        else:
            self.ruleset.answer(draft, reply)
        self._tidy(draft)

    def after_edit(self, draft: Draft, before: Encounter) -> None:
        for figure in draft.encounter.figures.values():
            old = before.figures.get(figure.id)
            if old is None or (old.injury, old.fatigue, old.sheet) != (figure.injury, figure.fatigue, figure.sheet):
                self.ruleset.review(draft, figure)
            if old and (old.pose, old.mount) != (figure.pose, figure.mount):
                orders.interrupt(draft, figure, tuple(plan for plan in figure.plans if plan.destination))
        bodies.keep_up(draft, draft.encounter.figures)
        bodies.stretch_out(draft, allowed=self.ruleset.prone_takes_two_hexes(draft.encounter))
        self._tidy(draft)

    def threats(self, encounter: Encounter) -> Sequence[Threat]:
        return ()

    def pending(self, encounter: Encounter, figure: Figure) -> Sequence[Entry]:
        return plans.pending(figure)

    def unbooked(self, encounter: Encounter, figure: Figure) -> Sequence[Span]:
        under_way = execution.step_so_far(self.ruleset, encounter, figure)
        return under_way or rounds.rest(self.ruleset, encounter, figure, encounter.now)

    def _tidy(self, draft: Draft) -> None:
        while changed := draft.take_changed():
            for figure in (draft[key] for key in changed):
                if figure.down:
                    orders.interrupt(draft, figure, (*figure.plans, *figure.booked))
                elif self.ruleset.is_stunned(figure):
                    _cut_short(draft, figure)
            bodies.keep_up(draft, changed)
            if self.ruleset.prone_takes_two_hexes(draft.encounter):
                bodies.stretch_out(draft, allowed=True)


def _cut_short(draft: Draft, figure: Figure) -> None:
    """It loses the order under way and the rest of its turn, but keeps the orders that are queued."""
    orders.interrupt(draft, figure, tuple(plan for plan in figure.plans[:1] if plan.step))
    if state.is_acting(figure) and not figure.mark(state.TURN_OVER):
        state.finish_turn(draft, figure.id)
