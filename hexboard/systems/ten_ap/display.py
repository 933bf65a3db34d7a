"""A figure and its actions as the window and the bots see them."""

from msgspec.structs import asdict, replace

from hexboard.basics.exact import amount
from hexboard.model import Encounter, Figure, Order, Posture, RuleFile
from hexboard.systems.declared import Need, Offer, Shelf
from hexboard.systems.kit.names import ATTACK
from hexboard.systems.protocol import Json
from hexboard.systems.ten_ap import actions, blows
from hexboard.systems.ten_ap.names import (
    CHARGE,
    DISTRACT,
    DISTRACTIONS,
    FALL,
    IN_STANCE,
    KNOCK_DOWN,
    MAGIC,
    NO_STANCE,
    SHAKE,
    SPECIAL,
    STANCE,
)
from hexboard.systems.ten_ap.rules import ARM, ATK, DEF, rules_of
from hexboard.systems.turns import Display, state, weapons


class TenDisplay(Display):
    def costs(self, rules: RuleFile) -> list[tuple[str, str]]:
        sizes = asdict(rules_of(rules).weapons)
        return [(f"Attack, {size.replace('_', ' ')}", amount(cost)) for size, cost in sizes.items()]

    def scores(self, encounter: Encounter, figure: Figure) -> dict[str, Json]:
        return {key: state.score(figure, key, default) for key, default in (("atk", ATK), ("def", DEF), ("arm", ARM))}

    def headline(self, encounter: Encounter, figure: Figure) -> list[tuple[str, str]]:
        left = state.points(figure) if state.is_acting(figure) else rules_of(encounter).turn.ap
        scores = ((key.upper(), str(score)) for key, score in self.scores(encounter, figure).items())
        return [("AP", amount(left)), *scores]

    def weapon_line(self, encounter: Encounter, figure: Figure) -> str:
        weapon, other = weapons.in_hand(figure), weapons.in_off_hand(figure)
        parts = (weapon.name, f"POW {blows.power(figure, weapon)}", weapon.words.get("size"))
        return " · ".join(filter(None, parts)) + (f" · and {other.name}" if other else "")

    def conditions(self, encounter: Encounter, figure: Figure) -> list[str]:
        stances = [f"{mark.word} stance" for mark in figure.marks_named(IN_STANCE)]
        return super().conditions(encounter, figure) or ["knocked down"] * actions.is_knocked_down(figure) + stances

    def offers(self, encounter: Encounter, figure: Figure) -> list[Offer]:
        rules, me = rules_of(encounter), figure.id

        def offer(do: str, need: Need = Need.NOTHING, key: str = "", label: str = "", **keys: object) -> Offer:
            order = replace(Order(me, do), **keys)
            return Offer(label or rules.label(do), order, actions.cost(encounter, figure, order), need, key=key)

        stances = [offer(STANCE, label=name.capitalize(), variant=name) for name in rules.stances]
        stances += [offer(STANCE, label="End the stance", variant=NO_STANCE)] * bool(figure.mark(IN_STANCE))
        distractions = (
            offer(DISTRACT, Need.TARGET, label=f"Its {text}", variant=key) for key, text in DISTRACTIONS.items()
        )
        magic = (offer(MAGIC, Need.TARGET, label="At a target…"), offer(MAGIC, label="With no target"))
        others = [weapon.name for weapon in weapons.not_in_hand(figure)]
        return [
            offer(ATTACK, Need.TARGET, "A"),
            *[offer(ATTACK, Need.TARGET, "Shift+A", "Both hands", off_hand=True)] * actions.has_small_off_hand(figure),
            offer(CHARGE, Need.TARGET, "R"),
            replace(offer(MAGIC), variants=magic),
            replace(offer(DISTRACT), variants=tuple(distractions)),
            replace(offer(STANCE), variants=tuple(stances)),
            offer(SHAKE, posture=Posture.STANDING),
            offer(SPECIAL),
            *(
                replace(offer(ATTACK, Need.TARGET, label=f"Attack with {name}…", weapon=name), shelf=Shelf.WEAPON)
                for name in others
            ),
            Offer("Knock down", Order(me, KNOCK_DOWN), shelf=Shelf.GM),
            Offer("Fall some hexes…", Order(me, FALL), need=Need.NUMBER, shelf=Shelf.GM),
        ]
