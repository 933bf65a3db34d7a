"""The selected figure: its numbers, its weapon, and a button for each thing that it can do."""

import re
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QMenu, QPushButton, QSizePolicy

from hexboard.basics.exact import amount
from hexboard.model import How
from hexboard.systems import Offer, Shelf, Summary
from hexboard.ui.desk import Desk
from hexboard.ui.orders import from_offers
from hexboard.ui.widgets.controls import (
    STRETCH,
    Line,
    Segments,
    add_item,
    add_shown,
    button,
    column,
    empty,
    holder,
    label,
    menu_button,
    popup_menu,
    row,
    tip,
)

_HOWS = {How.QUEUE: "Then", How.PAUSE: "Pause", How.SPLIT: "Split", How.ABORT: "Abort"}
_SCORES = re.compile(r" \d*d?\d* ?·.*")  # a long weapon loses the end of its name, and not these


class FigurePanel(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.name, self.place, self.conditions, self._weapon = (
            Line("big"),
            label(role="muted"),
            Line("notice"),
            Line(keep=_SCORES),
        )
        self.buttons: dict[str, QPushButton] = {}
        self._offers: dict[str, Offer] = {}
        self._built: list[tuple[str, str]] = []
        self._headline: tuple[tuple[str, str], ...] = ()
        self._numbers, self._grid = row(spacing=0), QGridLayout()
        self._grid.setSpacing(4)
        self.how = Segments({how.value: text for how, text in _HOWS.items()})
        self.how.setMinimumWidth(206)
        self.how.picked.connect(lambda how: desk.document.set_how(How(how)))
        self.how.buttons[How.QUEUE].setToolTip("The next order waits its turn")
        for how, key in from_offers.CUT_IN_KEYS.items():
            self.how.buttons[how].setToolTip(f"The next order will {how} what is under way ({key})")
        more = menu_button(self._fill_more, "More ▾", hint="Other weapons and actions, and the GM's word")
        more.setFixedWidth(60)
        self._nothing = label("Click a figure to see what it can do.", "muted", wrap=True)
        self._nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._controls = holder(column(row(self.how, STRETCH, more, spacing=2), self._grid, spacing=5))
        self._details = holder(
            column(
                row(self.name, STRETCH, self.place),
                self._numbers,
                self._weapon,
                self.conditions,
                self._controls,
                STRETCH,
                spacing=3,
            )
        )
        self.setLayout(column(self._details, self._nothing, margin=8))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        desk.document.changed.connect(self.refresh)

    def refresh(self) -> None:
        document, figure = self._desk.document, self._desk.document.figure
        self._details.setVisible(figure is not None)
        self._nothing.setVisible(figure is None)
        if figure is None:
            return
        layout, summary = document.shown.board.layout, document.system.reporter.summary(document.shown, figure)
        others = len(document.selection) - 1
        self.name.setText(figure.name + (f" + {others}" if others else ""))
        self.place.setText(f"{layout.label(figure.at)} · {layout.facing_name(figure.facing)} · {figure.posture}")
        self._weapon.setText(summary.weapon)
        self._weapon.setToolTip(tip(summary.weapon))
        self.conditions.setText(", ".join([*summary.conditions, *["hidden"] * figure.hidden]))
        self._show_numbers(summary)
        self.how.show_choice(document.how)
        self.how.setVisible(document.declared.timing.cuts_in)
        for how in from_offers.CUT_IN_KEYS:
            self.how.buttons[how].setEnabled(bool(figure.plans))
        self._show_offers([offer for offer in from_offers.offers(self._desk) if offer.shelf is Shelf.BUTTON])
        self._controls.setEnabled(not document.in_the_past)

    def _show_numbers(self, summary: Summary) -> None:
        if summary.headline == self._headline:
            return
        self._headline = summary.headline
        empty(self._numbers)
        for caption, value in summary.headline:
            parts = label(value, "big"), label(caption, "small")
            for part in parts:
                part.setAlignment(Qt.AlignmentFlag.AlignCenter)
            add_shown(self._numbers, holder(column(*parts, spacing=0)))

    def _show_offers(self, offers: list[Offer]) -> None:
        self._offers = {offer.label: offer for offer in offers}
        wanted = [(offer.label, amount(offer.cost) if offer.cost else "…" * bool(offer.variants)) for offer in offers]
        if wanted == self._built:
            return
        self._built, self.buttons = wanted, {}
        empty(self._grid)
        for place, (offer, (text, cost)) in enumerate(zip(offers, wanted, strict=True)):
            hint = " ".join(filter(None, [offer.hint or offer.label, f"({offer.key})" if offer.key else ""]))
            self.buttons[text] = each = button("", partial(self._clicked, text), hint=hint)
            each.setAccessibleName(text)
            each.setFixedHeight(26)
            each.setLayout(inside := row(label(text), STRETCH, label(cost, "muted")))
            inside.setContentsMargins(9, 0, 9, 0)
            self._grid.addWidget(each, *divmod(place, 2))
            each.show()

    def _clicked(self, text: str) -> None:
        self._desk.document.playback.finish()
        self._desk.view.setFocus()
        offer = self._offers.get(text)
        if offer and offer.variants:
            from_offers.fill_menu(self._desk, menu := popup_menu(self), offer.variants)
            menu.popup(self.buttons[text].mapToGlobal(self.buttons[text].rect().bottomLeft()))
        elif offer:
            from_offers.take(self._desk, offer)

    def _fill_more(self, menu: QMenu) -> None:
        offers, figure = from_offers.offers(self._desk), self._desk.document.figure
        for shelf in (Shelf.WEAPON, Shelf.MORE, Shelf.GM):
            from_offers.fill_menu(self._desk, menu, (offer for offer in offers if offer.shelf is shelf))
            menu.addSeparator()
        if figure and figure.plans:
            add_item(menu, "Override its last order…", partial(from_offers.override, self._desk, figure.plans[-1]))
