"""A card over the board that says what an import read and what it guessed. Play goes on around it."""

import html
from collections.abc import Callable, Iterator, Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QFrame, QMenu, QTextBrowser

from hexboard.files.importers import ImportedFigures
from hexboard.files.parties import as_text, figure_fields
from hexboard.geometry import Hex
from hexboard.model import Figure, FigureId
from hexboard.ui.desk import Desk
from hexboard.ui.widgets.controls import STRETCH, button, column, label, literal, menu_button, row
from hexboard.ui.workflows.sides import fill_sides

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
        self.page.setAccessibleName("What was read")
        self._sideless: dict[FigureId, str] = {}
        self._side = menu_button(self._fill_sides, "Side", role="")
        self._side.hide()
        self._offers = row(self._side, STRETCH)
        count = sum(len(found.party.figures) for found in files)
        heading = label("1 figure read" if count == 1 else f"{count:,} figures read", "heading")
        top = row(heading, STRETCH, button("×", self.close, "quiet", "Close (Esc)"))
        self.setLayout(column(top, self.page, self._offers, margin=_MARGIN))
        desk.view.installEventFilter(self)
        desk.document.replaced.connect(self.close)
        desk.document.changed.connect(self._show_side)
        desk.theme.changed.connect(self._write)
        self._write()
        self.show()

    def offer(self, text: str, chosen: Callable[[], object]) -> None:
        self._offers.insertWidget(0, button(text, lambda: (self.close(), chosen())))
        self._fit()

    def offer_side(self, figures: Sequence[FigureId]) -> None:
        """The file did not say whose they are."""
        # After an undo their ids may be given to others.
        self._sideless = {key: self._desk.document.encounter.figures[key].name for key in figures}
        self._side.show()
        self._show_side()
        self._fit()

    def _still_here(self) -> list[Figure]:
        return [
            each for each in self._desk.document.encounter.figures.values() if self._sideless.get(each.id) == each.name
        ]

    def _fill_sides(self, menu: QMenu) -> None:
        fill_sides(self._desk, [figure.id for figure in self._still_here()], menu)

    def _show_side(self) -> None:
        for figure in self._still_here()[:1]:
            self._side.setText(literal(f"Side: {figure.side[:16] or 'none'} ▾"))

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
        trim = 58 + 32 * (self._offers.count() > 2 or bool(self._sideless))
        height = min(round(text.size().height()) + trim, view.height() - 2 * _MARGIN)
        text.deleteLater()
        self.setGeometry(_MARGIN if self._on_left else view.width() - _WIDTH - _MARGIN, _MARGIN, _WIDTH, height)


def described(figure: Figure) -> str:
    """Whatever its sheet sets, under the rule systems' own labels."""
    written = as_text(figure.sheet) | {"injury": figure.injury or "", "fatigue": figure.fatigue or ""}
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
