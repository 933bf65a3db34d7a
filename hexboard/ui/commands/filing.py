"""The File menu."""

import secrets
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMenu, QMessageBox

from hexboard import files
from hexboard.basics import limits, section
from hexboard.basics.errors import HexboardError
from hexboard.engine import Table
from hexboard.files import Opened
from hexboard.files.importers import Choices, Imported, ImportedMap
from hexboard.geometry import Layout
from hexboard.model import Board, Settings
from hexboard.model.events import Began
from hexboard.systems import load_rules
from hexboard.ui.commands import importing
from hexboard.ui.commands.command import Command, Entry, Submenu
from hexboard.ui.desk import Desk
from hexboard.ui.dialogs.form import Form
from hexboard.ui.loading import read_then
from hexboard.ui.widgets import add_item

_OPENABLE = f"Encounters, scenarios and maps (*{files.SUFFIX} *.toml {importing.MAP_PATTERNS});;All files (*)"


def entries(desk: Desk) -> list[Entry]:
    return [
        Command("new", "&New…", partial(_new, desk), ("Ctrl+N",)),
        Command("open", "&Open…", partial(_open, desk), ("Ctrl+O",)),
        Submenu("Open &recent", partial(_fill_recent, desk)),
        Command("sample", "Open the sample fight", partial(_sample, desk)),
        None,
        Command("save", "&Save", partial(save, desk), ("Ctrl+S",)),
        Command("save-as", "Save &as…", partial(_save_as, desk), ("Ctrl+Shift+S",)),
    ]


def open_path(desk: Desk, path: Path) -> None:
    """For a file dropped on the window. A map goes under the figures, and anything else is opened."""

    def use(found: Opened | Imported) -> None:
        if isinstance(found, ImportedMap):
            importing.import_map(desk, found)
        else:
            _start_on(desk, path, found)

    read_then(desk, path, use)


def open_anew(desk: Desk, path: Path) -> None:
    """As a new encounter, whatever the file is."""
    read_then(desk, path, partial(_start_on, desk, path))


def _start_on(desk: Desk, path: Path, found: Opened | Imported) -> None:
    def load(table: Table, saved_at: Path | None = None) -> bool:
        if leaving := may_leave(desk):
            desk.document.load(table, saved_at)
            desk.settings.remember(path)
        return leaving

    if isinstance(found, Opened):
        if load(found.table, found.saved_at):
            importing.warn(desk, path)
    elif isinstance(found, ImportedMap):
        importing.ask_choices(desk, found, lambda board: load(found.table_on(board)))
    elif load(found.table(Choices())):
        importing.follow_up(desk, found)


def may_leave(desk: Desk) -> bool:
    """Undo cannot bring back a fight that was closed unsaved, so this is the one question asked."""
    if not desk.document.modified:
        return True
    choices = QMessageBox.StandardButton
    box = QMessageBox(
        QMessageBox.Icon.NoIcon, "Hexboard", "", choices.Save | choices.Discard | choices.Cancel, desk.window
    )
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"Save the changes to {desk.document.encounter.settings.title or 'this encounter'}?")
    answer = box.exec()
    box.deleteLater()
    return answer == choices.Discard or (answer == choices.Save and save(desk))


def save(desk: Desk) -> bool:
    return _save_to(desk, desk.document.path) if desk.document.path else _save_as(desk)


def ask_where(desk: Desk, title: str, kinds: str, suffix: str) -> Path | None:
    stem = "".join(each for each in desk.document.encounter.settings.title if each.isalnum() or each in " -_'")
    dialog = QFileDialog(desk.window, title, str(_folder(desk) / f"{stem.strip() or 'Encounter'}{suffix}"), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen


def _save_as(desk: Desk) -> bool:
    path = ask_where(desk, "Save the encounter", f"Encounters (*{files.SUFFIX})", files.SUFFIX)
    return path is not None and _save_to(desk, path)


def _save_to(desk: Desk, path: Path) -> bool:
    try:
        files.save(desk.document.table, path)
    except HexboardError as error:
        desk.document.complain(error)
        return False
    desk.document.mark_saved(path)
    desk.settings.remember(path)
    return True


def _open(desk: Desk) -> None:
    if name := QFileDialog.getOpenFileName(desk.window, "Open", str(_folder(desk)), _OPENABLE)[0]:
        open_anew(desk, Path(name))


def _sample(desk: Desk) -> None:
    if may_leave(desk):
        desk.document.load(files.sample_fight())


def _new(desk: Desk) -> None:
    form, side = Form(desk.window, "New encounter"), section.between(1, limits.MAP_SIDE)
    title = form.text("Title", "New encounter")
    columns, rows = form.value("Columns", side, "24"), form.value("Rows", side, "12")
    layout = form.choice("Hexes", {"Flat-topped": Layout.FLAT, "Pointy-topped": Layout.POINTY})

    def create() -> None:
        settings = Settings(title(), seed=secrets.randbelow(10**9))
        began = Began(load_rules(), Board.blank(columns(), rows(), layout()), settings)
        if may_leave(desk):
            desk.document.load(Table.set_up(began))

    form.ask(create)


def _fill_recent(desk: Desk, menu: QMenu) -> None:
    for path in desk.settings.recent:
        add_item(menu, f"{path.name}  ({path.parent})", partial(open_anew, desk, path))
    if menu.isEmpty():
        menu.addAction("Nothing yet").setEnabled(False)


def _folder(desk: Desk) -> Path:
    return next((path.parent for path in desk.settings.recent if path.parent.is_dir()), Path.home())
