"""A figure and its manoeuvres as the window and the bots see them."""

from msgspec.structs import asdict, replace

from hexboard.basics.exact import amount, signed
from hexboard.model import Encounter, Figure, Order, Posture, RuleFile
from hexboard.systems.declared import Need, Offer, Shelf
from hexboard.systems.gurps.combat import contests, readiness, wounds
from hexboard.systems.gurps.combat.scores import base_dodge
from hexboard.systems.gurps.combat.sheet import arms_of, stats_of
from hexboard.systems.gurps.turns import defences, movement, names
from hexboard.systems.gurps.turns.rules import rules_of
from hexboard.systems.protocol import Json
from hexboard.systems.turns import Display, state
from hexboard.systems.turns.display import menu

_SHOWN = {
    wounds.AIM: "aimed ×{}",
    names.EVALUATE: "evaluate +{}",
    contests.FEINTED: "feinted −{}",
    names.WAIT: "waiting",
}


class GurpsDisplay(Display):
    situational = (names.AIM, names.FEINT)

    def costs(self, rules: RuleFile) -> list[tuple[str, str]]:
        table = rules_of(rules)
        costs = [(kind.title(), amount(cost)) for kind, cost in asdict(table.moves).items()]
        return costs + [
            (f"{name.capitalize()} ground", signed(each.plus)) for name, each in table.terrain.items() if each.plus
        ]

    def scores(self, encounter: Encounter, figure: Figure) -> dict[str, Json]:
        stats = stats_of(figure)
        return {
            "base_move": str(stats.base_move),
            "move": str(stats.move),
            **{key: getattr(stats, key) for key in ("st", "dx", "iq", "ht", "fp", "dr")},
            "dodge": base_dodge(rules_of(encounter).blows, figure),
        }

    def headline(self, encounter: Encounter, figure: Figure) -> list[tuple[str, str]]:
        stats = stats_of(figure)
        fp = f"{amount(stats.fp - figure.fatigue)}/{stats.fp}"
        return [("Speed", amount(stats.base_move)), ("Move", amount(movement.move_of(encounter, figure))), ("FP", fp)]

    def resting(self, encounter: Encounter, figure: Figure) -> str:
        turn = state.turns_taken(figure)
        return f"Reactive {turn}: {', '.join(defences.allowed(encounter, figure)) or 'no defence'}" if turn else ""

    def weapon_line(self, encounter: Encounter, figure: Figure) -> str:
        return readiness.weapon_line(figure)

    def conditions(self, encounter: Encounter, figure: Figure) -> list[str]:
        own = [_SHOWN[mark.name].format(mark.value) for mark in figure.marks if mark.name in _SHOWN and not figure.down]
        return [*wounds.conditions(rules_of(encounter).blows, figure), *own]

    def offers(self, encounter: Encounter, figure: Figure) -> list[Offer]:
        rules = rules_of(encounter)

        def offer(
            do: str,
            need: Need = Need.NOTHING,
            key: str = "",
            label: str = "",
            shelf: Shelf = Shelf.BUTTON,
            **keys: object,
        ) -> Offer:
            # In the window an attack takes whatever step or move it allows, to get into reach.
            order = replace(Order(figure.id, do, close=do in names.BLOWS), **keys)
            return Offer(label or rules.label(do), order, None, need, shelf, key)

        bonus = rules.manoeuvres
        bonuses = {"skill": bonus.all_out_skill, "damage": bonus.all_out_damage}
        all_out = (
            offer(names.ALL_OUT, Need.TARGET, label=f"{signed(n)} to {to}", variant=to) for to, n in bonuses.items()
        )
        guards = {each: f"{signed(bonus.all_out_defense)} to {each.title()}" for each in names.DEFENCES}
        guards[names.DOUBLE] = "Two defences"
        spells = (offer(names.CONCENTRATE, label="Once"), offer(names.CONCENTRATE, Need.DETAILS, label="A spell…"))
        waits = (
            offer(names.WAIT, key="H", label="Until a foe comes into reach"),
            offer(names.WAIT, Need.HEXES, "Shift+H", "Until a foe enters these hexes…"),
            offer(names.WAIT, label="For the GM's word", variant=names.TRIGGER),
        )
        others = (arms for arms in stats_of(figure).arms if arms is not arms_of(figure))
        found = [
            offer(names.ATTACK, Need.TARGET, "A"),
            menu("All-out", *all_out),
            offer(names.MOVE_AND_ATTACK, Need.TARGET, label="Move, attack"),
            offer(names.AIM if arms_of(figure).range else names.FEINT, Need.TARGET, "F"),
            offer(names.READY, key="R"),
            menu("Defend", *(offer(names.ALL_OUT_DEFENSE, label=text, variant=each) for each, text in guards.items())),
            menu("Concentrate", *spells),
            menu("Posture", *(offer(names.POSTURE, label=each.title(), posture=each) for each in Posture)),
            menu("Wait", *waits),
            offer(names.EVALUATE, Need.TARGET, shelf=Shelf.MORE),
            offer(names.DO_NOTHING, shelf=Shelf.MORE),
            *(offer(names.READY, label=f"Ready {arms}", shelf=Shelf.WEAPON, weapon=arms.name) for arms in others),
            *(
                offer(
                    names.EFFECT, Need.LABEL, label=f"An effect until the end of {text}…", shelf=Shelf.GM, variant=key
                )
                for key, text in names.LASTS.items()
            ),
            offer(names.STUN, shelf=Shelf.GM),
        ]
        if figure.mark(names.WAIT):
            found.append(offer(names.TRIGGER, Need.TARGET, label="Set off its Wait at…", shelf=Shelf.GM))
        return found
