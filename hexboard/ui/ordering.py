"""From an offer to orders: asking for whatever it still needs, and giving it to the whole selection."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from hexboard.basics import section
from hexboard.basics.errors import HexboardError
from hexboard.basics.exact import ZERO, amount, exact
from hexboard.engine import forecast, involved
from hexboard.model import Figure, How, Order, Plan
from hexboard.model.orders import AMEND
from hexboard.systems import Need, Offer
from hexboard.ui.board.callouts import Callout
from hexboard.ui.desk import Desk
from hexboard.ui.dialogs.form import Form
from hexboard.ui.tools.picking import PickFigure, PickHexes
from hexboard.ui.widgets import add_item, literal, tip

CUT_IN_KEYS = {How.PAUSE: "P", How.SPLIT: "S", How.ABORT: "X"}


def offers(desk: Desk) -> list[Offer]:
    document, figure = desk.document, desk.document.figure
    return list(document.system.offers(document.shown, figure)) if figure else []


def take(desk: Desk, offer: Offer, how: How | None = None) -> None:
    document = desk.document
    if how:
        document.set_how(how)

    def give(**details: object) -> None:
        order = replace(offer.order, **details)
        name = document.encounter.figures[order.figure].name
        document.give(f"{name}: {offer.label.rstrip('…')}", document.for_selection(order), move_on=True)

    if offer.need is Need.TARGET:
        actor = document.encounter.figures[offer.order.figure]
        desk.view.begin(PickFigure(desk.view, actor, partial(_describe, desk, offer), lambda foe: give(target=foe.id)))
    elif offer.need is Need.HEXES:
        desk.view.begin(PickHexes(desk.view, "to watch", lambda hexes: give(watch=hexes)))
    elif offer.need is Need.AMOUNT:
        form = Form(desk.window, offer.label.rstrip("…"))
        points, label = form.value(document.declared.unit, section.positive, "10"), form.text("Label")
        form.ask(lambda: give(ap=points(), label=label()))
    elif offer.need is Need.NUMBER:
        form = Form(desk.window, offer.label.rstrip("…"))
        number = form.value("How many", section.positive, "1")
        form.ask(lambda: give(ap=number()))
    elif offer.need is Need.LABEL:
        form = Form(desk.window, offer.label.rstrip("…"))
        label = form.text("Name")
        form.ask(lambda: give(label=label()))
    elif offer.need is Need.DETAILS:
        form = Form(desk.window, offer.label.rstrip("…"))
        label = form.text("Name")
        turns, fp = (
            form.value("Seconds", section.between(1, 1000), "1"),
            form.value("FP", section.between(0, 1000), "0"),
        )
        form.ask(lambda: give(label=label(), turns=turns(), fp=fp()))
    else:
        give()


def take_key(desk: Desk, name: str) -> bool:
    """Carry out the offer or the way of cutting in that a key stands for, if any."""
    document = desk.document
    for how, key in CUT_IN_KEYS.items():
        if name == key and document.figure and document.figure.plans and not document.declared.takes_turns:
            document.set_how(How.QUEUE if document.how is how else how)
            return True
    if name == "Esc" and document.how is not How.QUEUE:
        document.set_how(How.QUEUE)
        return True
    offer = next((offer for offer in with_variants(offers(desk)) if offer.key == name), None)
    if offer:
        take(desk, offer)
    return offer is not None


def with_variants(found: Iterable[Offer]) -> Iterator[Offer]:
    for offer in found:
        yield from offer.variants or (offer,)


def fill_menu(desk: Desk, menu: QMenu, found: Iterable[Offer], how: How | None = None) -> None:
    for offer in found:
        text = offer.label if offer.cost is None else f"{offer.label}  ({amount(offer.cost)})"
        if offer.variants:
            fill_menu(desk, menu.addMenu(literal(text)), offer.variants, how)
        else:
            key = QKeySequence(offer.key).toString(QKeySequence.SequenceFormat.NativeText)
            action = add_item(menu, f"{text}\t{key}", partial(take, desk, offer, how))
            action.setToolTip(tip(offer.hint))


def override(desk: Desk, plan: Plan) -> None:
    """Change what an order costs, or the roll that it will lead to."""
    document, unit = desk.document, desk.document.declared.unit
    name = document.encounter.figures[plan.order.figure].name
    form = Form(desk.window, f"Override {name}'s {plan.order.do.replace('_', ' ')}")
    extra = form.value(f"Add {unit}", exact, "0", hint="A negative number takes some off")
    modifier = form.value("Add to the roll", section.between(-100, 100), "0")
    note = form.text("Note", hint="Why, for the log")

    def amend() -> None:
        order = Order(plan.order.figure, AMEND, plan=plan.id, extra_ap=extra(), modifier=modifier(), note=note())
        document.give("Override", [order], run=False)

    form.ask(amend)


def _describe(desk: Desk, offer: Offer, target: Figure) -> Callout:
    document, title = desk.document, f"{offer.label.rstrip('…')}: {target.name}"
    encounter, order = document.encounter, replace(offer.order, target=target.id, how=document.how)
    try:
        futures = forecast(encounter, involved(encounter, order.figure, target.id), order)
    except HexboardError as error:
        return Callout(title, warning=str(error))
    mine, theirs = futures[order.figure], futures[target.id]
    spans = [span for span in mine.spans if span.plan and span.plan > encounter.last_id]
    document.pencil_in({order.figure: spans})
    if not spans:
        return Callout(title)
    cost: Fraction = sum((span.cost for span in spans), ZERO)
    detail = f"{amount(cost)} {document.declared.unit} · ends {document.declared.time(spans[-1].end)}"
    why = document.system.why_out_of_reach(encounter, mine.figure, theirs.figure) if spans[-1].lands else None
    return Callout(title, detail, f"It would miss: {why}" if why else "")
