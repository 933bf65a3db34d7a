"""A card over the board that says what an import read and what it guessed. Play goes on around it."""

import html
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QFrame, QMenu, QTextBrowser

from hexboard.engine import edits
from hexboard.files.importers import ImportedFigures
from hexboard.files.parties import as_typed, figure_fields
from hexboard.geometry import Hex
from hexboard.model import Figure, FigureId
from hexboard.model.figure_events import Changed
from hexboard.ui.desk import Desk
from hexboard.ui.dialogs.form import Form
from hexboard.ui.widgets import STRETCH, add_item, button, column, label, literal, menu_button, row

_WIDTH, _MARGIN = 350, 10
_MOST_NAMES = 30


class Account(QFrame):
    def __init__(
        self,
        desk: Desk,
        files: Sequence[ImportedFigures],
        problems: Sequence[str] = (),
        *,
        updated: Sequence[str] = (),
        away_from: Hex | None = None,
    ) -> None:
        for earlier in desk.view.findChildren(Account):
            earlier.close()
        super().__init__(desk.view)
        self._desk = desk
        self._on_left = away_from is not None and desk.view.position_of(away_from).x() > desk.view.width() / 2
        self._sections = [*(("danger", each) for each in problems), *_sections(files, updated)]
        self.setObjectName("account")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.page = QTextBrowser()
        self.page.setFrameShape(QFrame.Shape.NoFrame)
        self.page.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.page.document().setDocumentMargin(0)
        self._offers = row(STRETCH)
        count = sum(len(found.party.figures) for found in files)
        heading = label("1 figure read" if count == 1 else f"{count:,} figures read", "heading")
        top = row(heading, STRETCH, button("×", self.close, "quiet", "Close"))
        self.setLayout(column(top, self.page, self._offers, margin=_MARGIN))
        desk.view.installEventFilter(self)
        desk.document.replaced.connect(self.close)
        desk.theme.changed.connect(self._write)
        self._write()
        self.show()

    def offer(self, text: str, chosen: Callable[[], object]) -> None:
        self._offers.insertWidget(0, button(text, lambda: (self.close(), chosen())))
        self._fit()

    def offer_side(self, figures: Sequence[FigureId]) -> None:
        """The file did not say whose they are."""
        document = self._desk.document
        # After an undo their ids may be given to others.
        names = {key: document.encounter.figures[key].name for key in figures}

        def join(side: str) -> None:
            here = [key for key, figure in document.encounter.figures.items() if names.get(key) == figure.name]
            changes = [Changed(key, side=side) for key in here]
            if here and document.edit("Change sides", lambda now: [*edits.new_sides(now, [side]), *changes]):
                show(side)

        def ask() -> None:
            form = Form(self._desk.window, "A new side")
            name = form.text("Name")
            form.ask(lambda: join(name()))

        def fill(menu: QMenu) -> None:
            for side in (*document.encounter.sides, ""):
                add_item(menu, side or "None: everyone's foe", partial(join, side))
            add_item(menu, "A new side…", ask)

        def show(side: str) -> None:
            chooser.setText(literal(f"Side: {side[:16] or 'none'} ▾"))

        chooser = menu_button(fill, role="")
        show(document.encounter.figures[figures[0]].side)
        self._offers.insertWidget(0, chooser)
        self._fit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Resize:
            self._fit()
        return False

    def _write(self) -> None:
        chrome = self._desk.theme.chrome
        styles = {
            "title": "font-weight: bold; margin-top: 8px",
            "read": "",
            **{role: f"color: {getattr(chrome, role)}" for role in ("muted", "notice", "danger")},
        }
        lines = (f'<p style="margin: 2px 0; {styles[role]}">{html.escape(text)}</p>' for role, text in self._sections)
        self.page.setHtml("".join(lines))
        self._fit()

    def _fit(self) -> None:
        view, text = self._desk.view, self.page.document().clone(self)
        text.setTextWidth(_WIDTH - 3 * _MARGIN)
        trim = 58 + 32 * (self._offers.count() > 1)
        height = min(round(text.size().height()) + trim, view.height() - 2 * _MARGIN)
        text.deleteLater()
        self.setGeometry(_MARGIN if self._on_left else view.width() - _WIDTH - _MARGIN, _MARGIN, _WIDTH, height)


def described(figure: Figure) -> str:
    """Whatever its sheet sets, under the rule systems' own labels."""
    written = as_typed(figure.sheet) | {"injury": figure.injury or "", "fatigue": figure.fatigue or ""}
    labels = {key: field.label for key, field in figure_fields().items()} | {"injury": "Injury", "fatigue": "Fatigue"}
    parts = (f"{name} {written[key]}" for key, name in labels.items() if written.get(key))
    return " · ".join(part.replace(" ", "\xa0") for part in parts)


def _sections(files: Sequence[ImportedFigures], updated: Sequence[str]) -> Iterator[tuple[str, str]]:
    if updated:
        yield "read", f"Already here, so updated with wounds and place kept: {_listed(updated)}"
    for found in files:
        figures = found.party.figures
        yield "title", figures[0].name if len(figures) == 1 else f"{len(figures):,} figures"
        yield "muted", f"{found.path.name} · {found.name}"
        if len(figures) > 1:
            yield "read", _listed([figure.name for figure in figures])
        else:
            yield "read", described(figures[0])
            if weapons := [weapon.name for weapon in figures[0].sheet.weapons]:
                held = figures[0].in_hand or weapons[0]
                others = _listed([name for name in weapons if name != held])
                yield "read", f"In hand: {held}" + (f". Also {others}" if others else "")
        yield from (("notice", f"• {guess}") for guess in found.warnings)


def _listed(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMES
    return ", ".join(names[:_MOST_NAMES]) + (f" and {more:,} more" if more > 0 else "")
