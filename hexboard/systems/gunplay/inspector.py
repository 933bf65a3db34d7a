"""The figure card under Gunplay."""

from collections.abc import Mapping

from hexboard.basics.exact import signed
from hexboard.model import Encounter, Figure, Order, Roll, Weapon
from hexboard.systems.gunplay import attacks, guns
from hexboard.systems.gunplay.d20 import ALL_ROLLS
from hexboard.systems.gunplay.figure_scores import exhaustion
from hexboard.systems.gunplay.params import AttackParams
from hexboard.systems.gunplay.rules import FIGURE_FIELDS, rules_of, score
from hexboard.systems.inspector import AttackLine, Details, Inspector
from hexboard.systems.kit.influences import added_by_effects
from hexboard.systems.kit.names import ATTACK
from hexboard.systems.kit.scores import TO_HIT, modifiers_to
from hexboard.systems.turns import weapons
from hexboard.systems.turns.inspector import attack_line, effects_on, name_for_an_order, weapons_of, whole_sheet

_ABILITIES = ("Str", "Dex", "Con", "Wis")


class GunplayInspector(Inspector):
    def details(self, encounter: Encounter, figure: Figure) -> Details:
        saves = [(f"{name} save", signed(score(figure, f"{name.lower()}_mod"))) for name in ("Con", "Wis")]
        tired = [f"exhaustion {levels}"] if (levels := exhaustion(figure)) else []
        return Details(
            defences=(("AC", str(attacks.armour_class(encounter, figure))), *saves),
            attacks=[_line(figure, weapon) for weapon in weapons_of(figure)],
            effects=[*tired, *effects_on(figure)],
            sheet=whole_sheet(figure, FIGURE_FIELDS),
        )

    def rolls(self, encounter: Encounter, figure: Figure) -> Mapping[str, Roll]:
        return {
            name: Roll(
                rules_of(encounter).dice.roll,
                None,
                modifiers_to(encounter, figure, ALL_ROLLS, (name, score(figure, f"{name.lower()}_mod"))),
                high=True,
            )
            for name in _ABILITIES
        }


def _line(figure: Figure, weapon: Weapon) -> AttackLine:
    to_hit = signed(
        attacks.ability_for(figure, weapon)[1]
        + weapons.number(weapon, "bonus")
        + added_by_effects(figure, TO_HIT)
        + added_by_effects(figure, ALL_ROLLS)
    )
    shots = f" · {guns.shots_left(figure, weapon)}/{guns.magazine(weapon)}" if guns.is_gun(weapon) else ""
    order = Order(figure.id, ATTACK, params=AttackParams(name_for_an_order(weapon)))
    return attack_line(figure, guns.as_fired(weapon), to_hit, f"{attacks.damage_dice(weapon)}{shots}", order)
