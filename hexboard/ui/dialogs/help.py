"""The F1 page and the About box."""

from collections.abc import Iterable, Sequence
from html import escape
from importlib import metadata

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTextBrowser

from hexboard.geometry import Direction, Hex
from hexboard.model import Figure, Pose
from hexboard.systems import SYSTEMS, load_rules
from hexboard.ui import ordering
from hexboard.ui.desk import Desk
from hexboard.ui.widgets import column, key_caps

NOTICE = (
    "Hexboard is a free, unofficial aid, and needs the games' own books. GURPS is a trademark of Steve Jackson Games. "
    "Hexboard is neither official nor endorsed by Steve Jackson Games, and is not for resale."
)
Pairs = Iterable[tuple[str, str]]

_ON_THE_BOARD = (
    ("Drag a figure", "Move it, or place it in Set up"),
    ("Drop on a foe", "Close and attack"),
    ("Ctrl-drag, Alt-drag", "Place at no cost"),
    ("Shift-click, Shift-drag", "Select several"),
    ("Drag the ground", "Pan; two fingers do too"),
    ("Wheel, pinch", "Zoom"),
    ("Double-click", "Edit a figure"),
)
_WHILE_DRAGGING = (
    ("Q, E", "Final facing"),
    ("Shift", "Hold the facing"),
    ("W", "Drop a waypoint"),
    ("G", "Another gait, where the rules have several"),
    ("C", "End in a foe's hex"),
    ("Backspace", "Take back a facing or waypoint"),
    ("Esc", "Cancel"),
)
_IN_THE_STRIP = (
    ("1 to 9, 0", "Pick a defence, or none"),
    ("Digits, Enter", "Type a roll; 9+2 adds a modifier"),
    ("Space", "Roll it, or take the best defence"),
)


def show_keys(desk: Desk, menu_keys: Pairs) -> None:
    declared = desk.document.declared
    encounter, anyone = desk.document.encounter, Figure(0, "", Pose(Hex(0, 0), Direction.N))
    offered = ordering.with_variants(desk.document.system.offers(encounter, desk.document.figure or anyone))
    offers = [(offer.key, offer.label) for offer in offered if offer.key]
    cutting_in = [(key, f"The next order will {how}") for how, key in ordering.CUT_IN_KEYS.items()]
    steering = [(steer.key, steer.label.capitalize()) for steer in declared.steering]
    columns = (
        [("On the board", _ON_THE_BOARD), ("While dragging", _WHILE_DRAGGING), ("In the strip", _IN_THE_STRIP)],
        [("Steering", [*steering, ("Backspace, Enter", "Take back, commit")]), ("Orders", offers + cutting_in)],
        [("Menus", menu_keys)],
        [(f"Costs in {declared.unit}", [(cost, name) for name, cost in declared.costs])],
    )
    cells = "".join(f"<td valign=top>{_sections(each, desk.theme.chrome.notice)}</td>" for each in columns)
    _show(desk, f"Keys and costs: {declared.title}", f"<table cellspacing=10><tr>{cells}</tr></table>", 1280, 680)


def show_about(desk: Desk) -> None:
    credits = (system.declare(load_rules(name)).credit for name, system in SYSTEMS.items())
    paragraphs = ("A hex-map board for tabletop combat, under the MIT licence.", NOTICE, *credits)
    page = f"<h2>Hexboard {metadata.version('hexboard')}</h2>" + "".join(
        f"<p>{escape(each)}</p>" for each in paragraphs
    )
    _show(desk, "About Hexboard", page, 520, 320)


def _sections(sections: Sequence[tuple[str, Pairs]], colour: str) -> str:
    rows: list[str] = []
    for title, pairs in sections:
        rows.append(f"<tr><td colspan=2 style='color:{colour}'>{'<br>' * bool(rows)}<b>{escape(title)}</b></td></tr>")
        rows += [
            f"<tr><td style='padding-right:10px'><nobr><b>{escape(key)}</b></nobr></td><td>{escape(what)}</td></tr>"
            for key, what in pairs
        ]
    return key_caps(f"<table cellpadding=2>{''.join(rows)}</table>")


def _show(desk: Desk, title: str, page: str, width: int, height: int) -> None:
    dialog, browser = QDialog(desk.window), QTextBrowser()
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    browser.document().setDocumentMargin(12)
    browser.setHtml(page)
    close = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    close.rejected.connect(dialog.reject)
    dialog.setLayout(column(browser, close, margin=10))
    dialog.resize(width, height)
    dialog.show()
