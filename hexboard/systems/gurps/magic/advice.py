"""For bots: what a casting takes and what it does."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from hexboard.model import Encounter, Figure, Order
from hexboard.systems.advice import ANY_DISTANCE, Errand, Terms
from hexboard.systems.effects import EffectRule
from hexboard.systems.gurps.combat import hands, names
from hexboard.systems.gurps.combat.advice import GurpsAdvice
from hexboard.systems.gurps.magic import workings
from hexboard.systems.gurps.magic.marks import SpellOn
from hexboard.systems.gurps.magic.params import CastParams
from hexboard.systems.gurps.magic.terms import terms_of
from hexboard.systems.kit.names import ATTACK

_A_SPELL_KEPT = 0.2


class CastingAdvice(GurpsAdvice):
    def terms(self, encounter: Encounter, order: Order) -> Terms | None:
        if not isinstance(order.params, CastParams):
            return super().terms(encounter, order)
        figure, casting = encounter.figures[order.figure], terms_of(encounter, order)
        terms = Terms(order.do, self.time_of(encounter, figure, order), ANY_DISTANCE, True, False, fatigue=casting.cost)
        if not casting.spell.is_held:
            return terms
        if hands.held_spell(figure) or casting.spell.arms is None:
            return None
        throw = self.time_of(encounter, figure, Order(figure.id, ATTACK))
        return replace(terms, time=terms.time + throw, reach=casting.spell.arms.range or 2)

    def effects(self, encounter: Encounter, order: Order) -> Sequence[tuple[str, object]]:
        if not isinstance(order.params, CastParams):
            return ()
        casting, found = terms_of(encounter, order), []
        if effect := workings.effect_of(encounter, casting.spell):
            name, rule = effect
            found.append((name, replace(rule, lasts=str(casting.spell.duration or rule.lasts))))
        if healing := workings.healing_of(casting.spell, casting.points):
            found.append((casting.spell.name, EffectRule(heal=healing)))
        return found

    def errands(self, encounter: Encounter, figure: Figure, foe: Figure) -> Iterator[Errand]:
        yield from super().errands(encounter, figure, foe)
        if on := next((each for each in figure.marks_of(SpellOn) if each.concentrating), None):
            order = Order(figure.id, names.CONCENTRATE)
            yield Errand(order, f"keeps its mind on {on.spell}", _A_SPELL_KEPT, self.time_of(encounter, figure, order))
