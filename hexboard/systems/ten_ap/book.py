from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from msgspec.structs import asdict, replace

from hexboard.basics.errors import BadInput, NoRoute, Refusal, one_of
from hexboard.basics.exact import ONE, ZERO, amount
from hexboard.geometry import Hex
from hexboard.model import Draft, Encounter, Figure, Order, Pose, Posture, Reply, RuleFile, Step, Task, Tone
from hexboard.model.figure_events import Changed
from hexboard.model.orders import MOVE
from hexboard.pathing import Tariff, Walker
from hexboard.systems.crowds import nearest_hex
from hexboard.systems.declared import Choice, Need, Offer, Option, Shelf
from hexboard.systems.protocol import Finder, Json
from hexboard.systems.ten_ap import blows
from hexboard.systems.ten_ap.blows import DISTRACTED, STANCE
from hexboard.systems.ten_ap.rules import ARM, ATK, DEF, FIGURE_FIELDS, WEAPON_FIELDS, Rules, rules_of
from hexboard.systems.turns import Book, arms, gaits, reactions, state
from hexboard.systems.turns.book import Trigger
from hexboard.systems.turns.gaits import Gait

DISENGAGE, RUN, CHARGE, FREE_STRIKE = "disengage", "run", "charge", "free_strike"
ATTACK, MAGIC, DISTRACT, SHAKE = "attack", "magic", "distract", "shake"
KNOCK_DOWN, FALL, NO_STANCE = "knock_down", "fall", "none"
_DISTRACTIONS = {"atk": "attack", "dmg": "damage", "def": "defence"}
_HEXES_CHARGED, _STRUCK = "hexes-charged", "struck"


class TenPoints(Book):
    schema = Rules
    figure_fields, weapon_fields = FIGURE_FIELDS, WEAPON_FIELDS
    options = (Option("facing", "Facing", "A blow from behind is a back strike"),)
    ground_unit = "hexes"
    gaits = ((MOVE, "Move"), (DISENGAGE, "Disengage"), (RUN, "Run"))
    priced_gaits, at_once = (MOVE, DISENGAGE, RUN), (KNOCK_DOWN, FALL)
    only_reactions, reaction_names = (FREE_STRIKE,), {FREE_STRIKE: (FREE_STRIKE,), ATTACK: (FREE_STRIKE,)}
    blows = (ATTACK, CHARGE)

    def rules(self, source: Encounter | RuleFile) -> Rules:
        return rules_of(source)

    def costs(self, rules: RuleFile) -> list[tuple[str, str]]:
        sizes = asdict(rules_of(rules).weapons)
        return [(f"Attack, {size.replace('_', ' ')}", amount(cost)) for size, cost in sizes.items()]

    def scores(self, encounter: Encounter, figure: Figure) -> dict[str, Json]:
        return {key: state.score(figure, key, default) for key, default in (("atk", ATK), ("def", DEF), ("arm", ARM))}

    def headline(self, encounter: Encounter, figure: Figure) -> list[tuple[str, str]]:
        left = state.points(figure) if figure.mark(state.ACTING) else self.allowance(encounter, figure)
        return [
            ("AP", amount(left)),
            *((key.upper(), str(each)) for key, each in self.scores(encounter, figure).items()),
        ]

    def weapon_line(self, encounter: Encounter, figure: Figure) -> str:
        weapon, other = arms.in_hand(figure), arms.in_off_hand(figure)
        parts = (
            weapon.name,
            f"POW {blows.power(figure, weapon)}",
            weapon.words.get("size"),
            f"and {other.name}" if other else None,
        )
        return " · ".join(filter(None, parts))

    def conditions(self, encounter: Encounter, figure: Figure) -> list[str]:
        return super().conditions(encounter, figure) or ["knocked down"] * _is_knocked_down(figure)

    def offers(self, encounter: Encounter, figure: Figure) -> list[Offer]:
        rules, me = rules_of(encounter), figure.id

        def offer(do: str, need: Need = Need.NOTHING, key: str = "", label: str = "", **keys: object) -> Offer:
            order = replace(Order(me, do), **keys)
            return Offer(label or rules.label(do), order, self.cost(encounter, figure, order), need, key=key)

        stances = [offer(STANCE, label=name.capitalize(), variant=name) for name in rules.stances]
        stances += [offer(STANCE, label="End the stance", variant=NO_STANCE)] * bool(state.effect(figure, STANCE))
        distractions = (
            offer(DISTRACT, Need.TARGET, label=f"Its {text}", variant=key) for key, text in _DISTRACTIONS.items()
        )
        magic = (offer(MAGIC, Need.TARGET, label="At a target…"), offer(MAGIC, label="With no target"))
        others = [weapon.name for weapon in figure.sheet.weapons if weapon is not arms.in_hand(figure)]
        return [
            offer(ATTACK, Need.TARGET, "A"),
            *[offer(ATTACK, Need.TARGET, "Shift+A", "Both hands", off_hand=True)] * _has_small_off_hand(figure),
            offer(CHARGE, Need.TARGET, "R"),
            replace(offer(MAGIC), variants=magic),
            replace(offer(DISTRACT), variants=tuple(distractions)),
            replace(offer(STANCE), variants=tuple(stances)),
            offer(SHAKE),
            offer("special"),
            *(
                replace(offer(ATTACK, Need.TARGET, label=f"Attack with {name}…", weapon=name), shelf=Shelf.WEAPON)
                for name in others
            ),
            Offer("Knock down", Order(me, KNOCK_DOWN), shelf=Shelf.GM),
            Offer("Fall some hexes…", Order(me, FALL), need=Need.NUMBER, shelf=Shelf.GM),
        ]

    def allowance(self, encounter: Encounter, figure: Figure) -> Fraction:
        return rules_of(encounter).turn.ap

    def close_turn(self, draft: Draft, figure: Figure) -> None:
        if state.effect(figure, STANCE) and not state.uses(figure, _STRUCK):
            state.end_effect(draft, figure.id, STANCE)
            draft.log(figure, f"{figure.name}'s stance ends: it made no attack this turn")

    def check(self, encounter: Encounter, figure: Figure, order: Order) -> Order:
        if order.do == CHARGE:
            return arms.as_a_charge(encounter, figure, order)
        if order.off_hand and not _has_small_off_hand(figure):
            raise BadInput(f"{figure.name} has no small weapon in the off hand")
        if order.do == FALL and (order.ap is None or order.ap.denominator != 1 or order.ap > 900):
            raise BadInput("a fall needs 'ap': the whole hexes fallen, up to 900")
        variants = {STANCE: (*rules_of(encounter).stances, NO_STANCE), DISTRACT: tuple(_DISTRACTIONS)}.get(order.do)
        chosen = order.variant or (order.label if order.do == STANCE else "")
        return replace(order, variant=one_of(order.do, chosen or variants[0], variants)) if variants else order

    def may_begin(self, encounter: Encounter, figure: Figure, order: Order) -> bool:
        if _is_knocked_down(figure) and order.do != SHAKE:
            raise Refusal(f"{figure.name} is knocked down, and must shake before anything else")
        if order.variant == NO_STANCE and state.points(figure) < self.allowance(encounter, figure):
            raise Refusal("a stance can be ended only at the start of a turn")
        return True

    def cost(self, encounter: Encounter, figure: Figure, order: Order) -> Fraction:
        rules, size = rules_of(encounter), arms.in_hand(figure, order.weapon).words.get("size")
        if order.do != ATTACK:
            return ZERO if order.variant == NO_STANCE else super().cost(encounter, figure, order)
        cost: Fraction = getattr(rules.weapons, size) if size else rules.actions[ATTACK].ap
        return cost + rules.weapons.off_hand * order.off_hand

    def act(self, draft: Draft, figure: Figure, order: Order, *, last: bool) -> bool:
        target = draft.encounter.figure(order.target)
        if order.do in (ATTACK, CHARGE):
            self._attack(draft, figure, order)
        elif order.do == MAGIC and target:
            blows.strike(draft, order, target, None, back_strikes=False)
        elif order.do == DISTRACT and target:
            penalty = rules_of(draft.encounter).blows.distraction
            state.affect(draft, target.id, f"{DISTRACTED} {order.variant}", state.end_of_next_turn(target), penalty)
            draft.log(figure, f"{figure.name} distracts {target.name}: {penalty} to its {_DISTRACTIONS[order.variant]}")
        elif order.do == STANCE and order.variant != NO_STANCE:
            state.affect(draft, figure.id, STANCE, None, word=f"{order.variant} stance")
            draft.log(figure, f"{figure.name} takes the {order.variant} stance")
        elif order.do == STANCE:
            state.end_effect(draft, figure.id, STANCE)
            draft.log(figure, f"{figure.name} ends its stance")
        elif order.do == SHAKE and _is_knocked_down(figure):
            draft.emit(Changed(figure.id, posture=Posture.STANDING))
            draft.log(figure, f"{figure.name} shakes it off and stands")
        else:
            return False
        return True

    def rule(self, draft: Draft, figure: Figure, order: Order) -> None:
        draft.emit(Changed(figure.id, posture=Posture.LYING))
        draft.log(figure, f"{figure.name} {'falls' if order.do == FALL else 'is knocked down'}", order.note, Tone.HARM)
        if order.ap and order.do == FALL and state.rolling(draft, figure):
            blows.fall(draft, figure, int(order.ap))

    def _attack(self, draft: Draft, figure: Figure, order: Order) -> None:
        boosted = (
            order.do == CHARGE
            and figure.counters.get(_HEXES_CHARGED, 0) >= rules_of(draft.encounter).movement.boost_after
        )
        draft.count(figure.id, _HEXES_CHARGED, 0)
        main = arms.in_hand(figure, order.weapon)
        if arms.reach_of(main):
            state.use(draft, figure.id, _STRUCK)
            if stance := state.effect(figure, STANCE):
                draft.mark(figure.id, replace(stance, value=1))
        # The last task is done first.
        for weapon in filter(None, (arms.in_off_hand(figure) if order.off_hand else None, main)):
            if target := arms.reached(draft, draft[figure.id], order, weapon):
                facing = bool(self.option(draft.encounter, "facing"))
                blows.strike(draft, order, target, weapon, back_strikes=facing, boosted=boosted)

    # Moving

    def tariff(self, encounter: Encounter, figure: Figure) -> Tariff:
        rules = rules_of(encounter)
        return gaits.free_turning(encounter.board, rules.terrain, rules.actions[MOVE].ap)

    def why_stuck(self, encounter: Encounter, figure: Figure) -> str:
        return f"{figure.name} is knocked down, and must shake first" if _is_knocked_down(figure) else ""

    def gait(self, encounter: Encounter, figure: Figure, order: Order) -> Gait | None:
        moves = rules_of(encounter).movement
        if order.do == RUN:
            return Gait(rules_of(encounter).actions[RUN].ap, moves.run_hexes, once=True)
        if order.do == CHARGE:
            return Gait(ZERO, moves.charge_hexes, once=True)
        return Gait() if order.do in (MOVE, DISENGAGE) else None

    def route(
        self, encounter: Encounter, figure: Figure, order: Order, walker: Walker, find: Finder
    ) -> tuple[Step, ...]:
        actions, target = rules_of(encounter).actions, encounter.figure(order.target)
        if order.do in (MOVE, DISENGAGE):
            steps = super().route(encounter, figure, order, walker, find)
            return gaits.scaled(steps, actions[DISENGAGE].ap / actions[MOVE].ap) if order.do == DISENGAGE else steps
        to = order.to or figure.at
        if order.do == CHARGE and target and order.to is None:
            line = figure.at.line_to(nearest_hex(target, figure.at))
            to = line[max(0, len(line) - 1 - max(self.reach(figure) - {0}, default=1))]
        if why := walker.why_not_stop(to):
            raise NoRoute(why)
        return gaits.scaled(gaits.along_the_line(walker, to, order.facing), ONE / actions[MOVE].ap)

    def warn(
        self, encounter: Encounter, figure: Figure, order: Order, steps: Sequence[Step], short_by: Fraction
    ) -> tuple[str, tuple[Hex, ...]]:
        poses = [figure.pose, *(step.pose for step in steps if step.pose)]
        drawn = {
            foe.name: before.at
            for before, after in reversed(list(pairwise(poses)))
            for foe in _left_behind(encounter, figure, before, after)
            if not foe.hidden
        }
        if not drawn or order.do == DISENGAGE:
            return "", ()
        return f"Draws a free strike from {', '.join(sorted(drawn))}. G disengages", tuple(set(drawn.values()))

    def before_step(self, draft: Draft, figure: Figure, order: Order, step: Step, bought: int) -> None:
        if step.pose is None:
            return
        if order.do == CHARGE:
            draft.count(figure.id, _HEXES_CHARGED, 1 + (0 if bought else figure.counters.get(_HEXES_CHARGED, 0)))
        for foe in () if order.do == DISENGAGE else _left_behind(draft.encounter, figure, figure.pose, step.pose):
            reactions.provoke(
                draft, Trigger(FREE_STRIKE, foe.id, figure.id, f"{figure.name} leaves {foe.name}'s reach")
            )

    # Fighting

    def strike(self, encounter: Encounter, figure: Figure, foe: Figure) -> Order | None:
        if _is_knocked_down(figure):
            return Order(figure.id, SHAKE)
        order = super().strike(encounter, figure, foe)
        both = order and replace(order, off_hand=True)
        return (
            both
            if both and _has_small_off_hand(figure) and self.cost(encounter, figure, both) <= state.points(figure)
            else order
        )

    def reactions(self, encounter: Encounter, trigger: Trigger) -> list[Choice]:
        cost = rules_of(encounter).actions[FREE_STRIKE].ap
        if encounter.figures[trigger.provoker].down or cost > state.points(encounter.figures[trigger.reactor]):
            return []
        return [reactions.choice(Order(trigger.reactor, FREE_STRIKE, target=trigger.provoker), "Free strike", cost)]

    def react(self, draft: Draft, trigger: Trigger, order: Order | None) -> None:
        if order:
            weapon, facing = (
                arms.in_hand(draft[order.figure], order.weapon),
                bool(self.option(draft.encounter, "facing")),
            )
            blows.strike(draft, order, draft[trigger.provoker], weapon, back_strikes=facing, boosted=True)

    def resume(self, draft: Draft, task: Task) -> None:
        blows.resume(draft, task)

    def answer(self, draft: Draft, reply: Reply) -> None:
        blows.answer(draft, reply)


def _is_knocked_down(figure: Figure) -> bool:
    return figure.posture is Posture.LYING


def _has_small_off_hand(figure: Figure) -> bool:
    weapon = arms.in_off_hand(figure)
    return weapon is not None and weapon.words.get("size") == "small"


def _left_behind(encounter: Encounter, figure: Figure, before: Pose, after: Pose) -> list[Figure]:
    foes = arms.whose_reach_it_leaves(encounter, figure, before, after)
    return [foe for foe in foes if not _is_knocked_down(foe)]
