"""Initiative, for sides that stumble on each other. Each rolls a die, and those that lose are frozen."""

from msgspec.structs import replace

from hexboard.basics.errors import Refusal
from hexboard.dice import Dice
from hexboard.model import Draft, Figure, FigureId, Order, Reply, Roll, Task
from hexboard.systems.gurps.combat import traits
from hexboard.systems.gurps.combat.sheet import stats_of
from hexboard.systems.gurps.turns.marks import Frozen
from hexboard.systems.gurps.turns.rules import rules_of, score
from hexboard.systems.kit.rolls import log_roll, modifiers, result, rolling
from hexboard.systems.kit.targets import present


class InitiativeRoll(Task, frozen=True, tag="gurps-turns.initiative-roll"):
    leaders: tuple[FigureId, ...]
    totals: tuple[int, ...] = ()  # of those who have rolled

    def resume(self, draft: Draft) -> None:
        if present(draft, *self.leaders):
            leader = draft[self.leaders[len(self.totals)]]
            rivals = [draft[key] for key in self.leaders if key != leader.id]
            draft.ask(leader.id, f"{leader.name} rolls for initiative", self, _roll(draft, leader, rivals))

    def answer(self, draft: Draft, reply: Reply) -> None:
        log_roll(draft, reply, reply.question.prompt)
        totals = (*self.totals, result(reply))
        if len(totals) < len(self.leaders):
            replace(self, totals=totals).resume(draft)
        elif present(draft, *self.leaders):
            losers = [draft[key] for key, total in zip(self.leaders, totals, strict=True) if total < max(totals)]
            if not losers:
                draft.log(None, "Initiative is tied, and nobody is surprised")
            for figure in (each for leader in losers for each in _side_of(draft, leader)):
                draft.mark(figure.id, Frozen())
                draft.log(figure, f"{figure.name} loses initiative, and is surprised")


def has_combat_reflexes(figure: Figure) -> bool:
    return bool(score(figure, "combat_reflexes")) or traits.has(figure, traits.COMBAT_REFLEXES)


def roll_for(draft: Draft, figure: Figure, order: Order) -> None:
    """The figure leads its side. The other is led by the order's target, or else each by its cleverest."""
    leaders = {figure.side or figure.name: figure}
    foes = [each for each in draft.encounter.fighters() if each.is_foe_of(figure) and not each.down]
    for foe in [draft[order.target]] if order.target else sorted(foes, key=lambda each: -stats_of(each).iq):
        leaders.setdefault(foe.side or foe.name, foe)
    if len(leaders) < 2:
        raise Refusal(f"{figure.name} has no foe to roll for initiative against")
    if not rolling(draft, *leaders.values()):
        raise Refusal("initiative is rolled, and the dice are off")
    draft.put_off(InitiativeRoll(tuple(each.id for each in leaders.values())))


def _side_of(draft: Draft, leader: Figure) -> list[Figure]:
    return [each for each in draft.encounter.fighters() if not each.is_foe_of(leader) and not each.down]


def _roll(draft: Draft, leader: Figure, rivals: list[Figure]) -> Roll:
    rules, reflexes = rules_of(draft.encounter).initiative, 0
    if has_combat_reflexes(leader):
        reflexes = rules.leader_reflexes
    elif any(map(has_combat_reflexes, _side_of(draft, leader))):
        reflexes = rules.follower_reflexes
    cleverest = all(stats_of(leader).iq > stats_of(rival).iq for rival in rivals)
    return Roll(
        Dice(1), None, modifiers(("Combat Reflexes", reflexes), ("higher IQ", rules.higher_iq if cleverest else 0))
    )
