"""A figure and its actions as the window and the bots see them."""

from msgspec.structs import asdict, replace

from hexboard.basics.exact import amount
from hexboard.model import Encounter, Figure, Order, Params, RuleFile
from hexboard.systems.declared import NEEDS_TARGET, Offer, Role, Shelf
from hexboard.systems.kit.names import ATTACK
from hexboard.systems.protocol import Json
from hexboard.systems.ten_ap import actions, blows
from hexboard.systems.ten_ap.figure_scores import turn_ap
from hexboard.systems.ten_ap.marks import InStance
from hexboard.systems.ten_ap.names import (
    CHARGE,
    DISTRACT,
    DISTRACTIONS,
    FALL,
    KNOCK_DOWN,
    MAGIC,
    NO_STANCE,
    SHAKE,
    SPECIAL,
    STANCE,
)
from hexboard.systems.ten_ap.params import AttackParams, DistractParams, StanceParams
from hexboard.systems.ten_ap.rules import ARM, ATK, DEF, rules_of, score
from hexboard.systems.turns import Display, state, weapons


class TenDisplay(Display):
    def costs(self, rules: RuleFile) -> list[tuple[str, str]]:
        sizes = asdict(rules_of(rules).weapons)
        return [(f"Attack, {size.replace('_', ' ')}", amount(cost)) for size, cost in sizes.items()]

    def scores(self, encounter: Encounter, figure: Figure) -> dict[str, Json]:
        return {key: score(figure, key, default) for key, default in (("atk", ATK), ("def", DEF), ("arm", ARM))}

    def headline(self, encounter: Encounter, figure: Figure) -> list[tuple[str, str]]:
        left = state.points(figure) if state.is_acting(figure) else turn_ap(encounter, figure)
        scores = ((key.upper(), str(value)) for key, value in self.scores(encounter, figure).items())
        return [("AP", amount(left)), *scores]

    def weapon_line(self, encounter: Encounter, figure: Figure) -> str:
        weapon, other = weapons.in_hand(figure), weapons.in_off_hand(figure)
        parts = (weapon.name, f"POW {blows.power(figure, weapon)}", weapon.words.get("size"))
        return " · ".join(filter(None, parts)) + (f" · and {other.name}" if other else "")

    def conditions(self, encounter: Encounter, figure: Figure) -> list[str]:
        stances = [f"{mark.name} stance" for mark in figure.marks_of(InStance)]
        prone = ["knocked down"] if actions.is_knocked_down(figure) else []
        return super().conditions(encounter, figure) or prone + stances

    def offers(self, encounter: Encounter, figure: Figure) -> list[Offer]:
        rules, me = rules_of(encounter), figure.id

        def offer(
            do: str, needs: tuple[str, ...] = (), key: str = "", label: str = "", params: Params | None = None
        ) -> Offer:
            order = Order(me, do, params=params)
            return Offer(label or rules.label(do), order, actions.cost(encounter, figure, order), needs, key=key)

        stances = [
            replace(offer(STANCE, label=name.capitalize(), params=StanceParams(name)), hint=str(stance))
            for name, stance in rules.stances.items()
        ]
        if figure.mark(InStance):
            stances.append(offer(STANCE, label="End the stance", params=StanceParams(NO_STANCE)))
        distractions = (
            offer(DISTRACT, NEEDS_TARGET, label=f"Its {text}", params=DistractParams(key))
            for key, text in DISTRACTIONS.items()
        )
        magic = (offer(MAGIC, NEEDS_TARGET, label="At a target…"), offer(MAGIC, label="With no target"))
        both = offer(ATTACK, NEEDS_TARGET, "Shift+A", "Both hands", AttackParams(off_hand=True))
        others = (
            replace(
                offer(ATTACK, NEEDS_TARGET, label=f"Attack with {weapon.name}…", params=AttackParams(weapon.name)),
                shelf=Shelf.WEAPON,
            )
            for weapon in weapons.not_in_hand(figure)
        )
        return [
            offer(ATTACK, NEEDS_TARGET, "A"),
            *([both] if actions.has_small_off_hand(figure) else []),
            offer(CHARGE, NEEDS_TARGET, "R"),
            replace(offer(MAGIC), variants=magic),
            replace(offer(DISTRACT), variants=tuple(distractions)),
            replace(offer(STANCE), variants=tuple(stances)),
            replace(offer(SHAKE), role=Role.STAND_UP),
            offer(SPECIAL),
            *others,
            Offer("Knock down", Order(me, KNOCK_DOWN), shelf=Shelf.GM),
            Offer("Fall some hexes…", Order(me, FALL), needs=("ap",), shelf=Shelf.GM),
        ]
