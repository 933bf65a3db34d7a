"""The manoeuvres as the window and the bots see them."""

from msgspec.structs import replace

from hexboard.basics.exact import signed
from hexboard.model import Encounter, Figure, Order, Posture
from hexboard.systems.declared import Need, Offer, Shelf
from hexboard.systems.gurps.sheet import arms_of, stats_of
from hexboard.systems.gurps_turns import rules as names
from hexboard.systems.gurps_turns.defending import DEFENCES, DOUBLE
from hexboard.systems.gurps_turns.rules import rules_of

EFFECT, TRIGGER, STUN = "effect", "trigger", "stun"
LASTS = {"this_turn": "this turn", "next_turn": "its next turn"}


def offers(encounter: Encounter, figure: Figure) -> list[Offer]:
    rules = rules_of(encounter)
    bonus = rules.manoeuvres

    def offer(
        do: str, need: Need = Need.NOTHING, key: str = "", label: str = "", shelf: Shelf = Shelf.BUTTON, **keys: object
    ) -> Offer:
        # In the window an attack takes whatever step or move it allows, to get into reach.
        order = replace(Order(figure.id, do, close=need is Need.TARGET and do in (*names.ATTACKS, names.FEINT)), **keys)
        return Offer(label or rules.label(do), order, None, need, shelf, key)

    def menu(label: str, *variants: Offer) -> Offer:
        return Offer(label, variants[0].order, variants=variants)

    all_out = (("skill", bonus.all_out_skill), ("damage", bonus.all_out_damage))
    guards = {each: f"{signed(bonus.all_out_defense)} to {each.title()}" for each in DEFENCES} | {
        DOUBLE: "Two defences"
    }
    others = [arms for arms in stats_of(figure).arms if arms is not arms_of(figure)]
    return [
        offer(names.ATTACK, Need.TARGET, "A"),
        menu(
            "All-out",
            *(offer(names.ALL_OUT, Need.TARGET, label=f"{signed(n)} to {to}", variant=to) for to, n in all_out),
        ),
        offer(names.MOVE_AND_ATTACK, Need.TARGET, label="Move, attack"),
        offer(names.AIM if arms_of(figure).range else names.FEINT, Need.TARGET, "F"),
        offer(names.READY, key="R"),
        menu("Defend", *(offer(names.ALL_OUT_DEFENSE, label=text, variant=each) for each, text in guards.items())),
        menu(
            "Concentrate",
            offer(names.CONCENTRATE, label="Once"),
            offer(names.CONCENTRATE, Need.DETAILS, label="A spell…"),
        ),
        menu("Posture", *(offer(names.POSTURE, label=each.title(), posture=each) for each in Posture)),
        menu(
            "Wait",
            offer(names.WAIT, key="H", label="Until a foe comes into reach"),
            offer(names.WAIT, Need.HEXES, "Shift+H", "Until a foe enters these hexes…"),
            offer(names.WAIT, label="For the GM's word", variant=TRIGGER),
        ),
        offer(names.EVALUATE, Need.TARGET, shelf=Shelf.MORE),
        offer(names.DO_NOTHING, shelf=Shelf.MORE),
        *(offer(names.READY, label=f"Ready {arms}", shelf=Shelf.WEAPON, weapon=arms.name) for arms in others),
        *(
            offer(EFFECT, Need.LABEL, label=f"An effect until the end of {text}…", shelf=Shelf.GM, variant=key)
            for key, text in LASTS.items()
        ),
        offer(STUN, shelf=Shelf.GM),
        *[offer(TRIGGER, Need.TARGET, label="Set off its Wait at…", shelf=Shelf.GM)] * bool(figure.mark(names.WAIT)),
    ]
