"""A figure and its actions as the window and the bots see them."""

from msgspec.structs import asdict, replace

from hexboard.basics.exact import amount
from hexboard.model import Encounter, Figure, Order, RuleFile
from hexboard.systems.declared import Need, Offer, Shelf
from hexboard.systems.gunplay import actions, guns, points
from hexboard.systems.gunplay.names import (
    AID,
    ASSIST,
    BRACE,
    DASH,
    DISENGAGE,
    GRAPPLE,
    HIDE,
    PISTOL_WHIP,
    RELOAD,
    SHOOT,
    SHOVE,
    SPECIAL_SWING,
    SWING,
    SWITCH,
)
from hexboard.systems.gunplay.rules import AC, PARTS, rules_of
from hexboard.systems.protocol import Json
from hexboard.systems.turns import Display, state, weapons


class GunplayDisplay(Display):
    situational = (SHOOT, RELOAD, PISTOL_WHIP, SWITCH)

    def costs(self, rules: RuleFile) -> list[tuple[str, str]]:
        table = rules_of(rules)
        switching = asdict(table.switching).items()
        switches = ((f"Switch, a {weight} weapon from the inventory", amount(ap)) for weight, ap in switching)
        return [("Aim", f"+{amount(table.aim.ap)}"), *switches]

    def scores(self, encounter: Encounter, figure: Figure) -> dict[str, Json]:
        rules = rules_of(encounter)
        defaults = {"ap": rules.turn.ap, "speed": rules.movement.speed, "reserves": 0, "ac": AC}
        return {key: state.score(figure, key, default) for key, default in defaults.items()}

    def play_fields(self, encounter: Encounter, figure: Figure) -> dict[str, Json]:
        return {"reserves": points.reserves(figure), "exhaustion": points.exhaustion(figure)}

    def headline(self, encounter: Encounter, figure: Figure) -> list[tuple[str, str]]:
        return [
            ("AP", f"{amount(state.points(figure))}/{amount(points.allowance(encounter, figure))}"),
            ("Reserves", str(points.reserves(figure))),
            ("Feet", amount(state.ground(figure) if state.is_acting(figure) else 0)),
            ("AC", str(state.score(figure, "ac", AC))),
        ]

    def weapon_line(self, encounter: Encounter, figure: Figure) -> str:
        weapon = weapons.in_hand(figure)
        shots = f" · {guns.shots_left(figure, weapon)}/{guns.magazine(weapon)} shots" if guns.is_gun(weapon) else ""
        return f"{weapon.name} · {weapon.words.get('damage', '1d2' if weapon is weapons.FISTS else '1d6')}{shots}"

    def conditions(self, encounter: Encounter, figure: Figure) -> list[str]:
        levels = points.exhaustion(figure)
        return ["downed"] if figure.down else [f"exhaustion {levels}"] * bool(levels)

    def offers(self, encounter: Encounter, figure: Figure) -> list[Offer]:
        rules = rules_of(encounter)
        left = state.points(figure) if state.is_acting(figure) else points.allowance(encounter, figure)

        def offer(
            do: str,
            need: Need = Need.NOTHING,
            key: str = "",
            label: str = "",
            shelf: Shelf = Shelf.BUTTON,
            **keys: object,
        ) -> Offer:
            order = replace(Order(figure.id, do), **keys)
            cost = actions.cost(encounter, figure, order)
            warning = points.warning(figure, cost - left)
            return Offer((label or rules.label(do)) + " ⚠" * bool(warning), order, cost, need, shelf, key, warning)

        armed = guns.at_hand(figure, gun=True) is not None
        main, akimbo = SHOOT if armed else SWING, guns.akimbo_gun(figure)
        aimed = tuple(offer(main, Need.TARGET, label=part.title(), variant=part) for part in PARTS)
        more = [ASSIST, AID, GRAPPLE, SHOVE, SPECIAL_SWING, *[PISTOL_WHIP] * armed]
        others = (weapon.name for weapon in weapons.not_in_hand(figure))
        return [
            offer(main, Need.TARGET, "A"),
            replace(offer(main, label="Aim", variant=PARTS[0]), variants=aimed),
            offer(RELOAD, key="R") if armed else offer(SPECIAL_SWING, Need.TARGET, label="Special"),
            offer(SHOOT, Need.TARGET, label="Akimbo", off_hand=True) if akimbo else offer(SHOVE, Need.TARGET),
            offer(SWING if armed else GRAPPLE, Need.TARGET),
            *(offer(do) for do in (DASH, BRACE, HIDE, DISENGAGE)),
            *(offer(do, Need.TARGET, shelf=Shelf.MORE) for do in more),
            *(offer(SWITCH, label=f"Switch to {name}", shelf=Shelf.WEAPON, weapon=name) for name in others),
        ]
