"""What the window and the bots may choose from, and how a figure and the rules are described."""

from msgspec.structs import asdict, replace

from hexboard.basics.exact import ZERO, amount
from hexboard.model import Encounter, Figure, Order, RuleFile
from hexboard.model.orders import ABORT, CANCEL, SURPRISE
from hexboard.systems.declared import Declaration, Need, Offer, Shelf, Summary
from hexboard.systems.turns import giving, state
from hexboard.systems.turns.book import Book
from hexboard.systems.turns.rules import END_TURN
from hexboard.systems.words import ENGAGE, KNOCK_OUT, OTHER, RECOVER


def declare(book: Book, file: RuleFile) -> Declaration:
    rules, footwork = book.rules(file), book.footwork
    priced = [(rules.label(name), amount(action.ap)) for name, action in rules.actions.items() if action.ap]
    return Declaration(
        title=rules.title,
        credit=rules.credit,
        unit=book.unit,
        round_name=book.round_name,
        time_unit=f"{book.round_name.lower()}s",
        actions=giving.actions(book, rules),
        move_kinds=footwork.move_kinds,
        terrain=tuple(rules.terrain),
        steering=footwork.steering,
        steering_hints=footwork.steering_hints,
        options=asdict(rules.options),
        costs=(*book.panel.costs(file), *priced),
        takes_turns=True,
        pays_for_defences=book.pays_for_defences,
        gaits=footwork.gaits,
    )


def summary(book: Book, encounter: Encounter, figure: Figure) -> Summary:
    panel, most = book.panel, book.max_hp(figure)
    effects = () if figure.down else filter(None, map(state.shown, figure.marks))
    return Summary(
        rate=book.allowance(encounter, figure),
        hp=most - figure.injury,
        max_hp=most,
        headline=(*panel.headline(encounter, figure), ("HP", f"{amount(most - figure.injury)}/{most}")),
        weapon=panel.weapon_line(encounter, figure),
        conditions=(*panel.conditions(encounter, figure), *effects),
        activity="acting" if state.is_acting(figure) else "has orders" if figure.plans else "",
    )


def attack_on(book: Book, figure: Figure, foe: Figure) -> Offer:
    verb = "Close and attack" if book.reach(figure) else "Shoot"
    return Offer(f"{verb} {foe.name}", Order(figure.id, ENGAGE, target=foe.id, repeat=True, standing=True))


def offers(book: Book, encounter: Encounter, figure: Figure) -> list[Offer]:
    def word(label: str, do: str) -> Offer:
        return Offer(label, Order(figure.id, do), shelf=Shelf.GM)

    if figure.down:
        return [word("Revive", RECOVER)]
    own, end = book.panel.offers(encounter, figure), Offer("End turn", Order(figure.id, END_TURN), ZERO, key="Return")
    words = [word("Surprise", SURPRISE), word("Recover", RECOVER), word("Knock out", KNOCK_OUT)]
    return [*own, end, *_more(book, encounter, figure, own), *words]


def _more(book: Book, encounter: Encounter, figure: Figure, own: list[Offer]) -> list[Offer]:
    """What every system has, and any action that a house rule has added."""
    rules, me = book.rules(encounter), figure.id
    elsewhere = {each.order.do for offer in own for each in (offer, *offer.variants)}
    elsewhere.update(book.only_reactions, book.panel.situational, book.footwork.priced_gaits)
    added = (Order(me, name) for name in rules.actions if name not in elsewhere)
    engage = Order(me, ENGAGE, repeat=True, standing=True)
    found = [
        Offer("Attack the nearest", engage, key="N"),
        Offer("Close and attack…", engage, need=Need.TARGET, key="G"),
        *(Offer(rules.label(order.do), order, book.cost(encounter, figure, order)) for order in added),
        Offer("The GM's own action…", Order(me, OTHER), need=Need.AMOUNT, key="O"),
    ]
    if figure.plans:
        found += [Offer("Abort its order", Order(me, ABORT)), Offer("Withdraw queued orders", Order(me, CANCEL))]
    return [replace(offer, shelf=Shelf.MORE) for offer in found]
