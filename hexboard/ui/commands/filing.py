"""The File menu."""

import secrets
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMenu, QMessageBox

from hexboard import files
from hexboard.basics import limits, section
from hexboard.basics.errors import HexboardError
from hexboard.basics.places import bundled
from hexboard.basics.reading import parse_toml, read_bytes
from hexboard.basics.writing import file_stem
from hexboard.engine import Table
from hexboard.files import Opened, saves
from hexboard.files.backups import backup_after
from hexboard.files.importers import KINDS, Choices, Imported, ImportedMap
from hexboard.files.journal import Unsaved
from hexboard.files.scenario_export import export_scenario
from hexboard.geometry import Layout
from hexboard.model import Board, Settings
from hexboard.model.events import Began
from hexboard.systems import DEFAULT_RULES, load_rules
from hexboard.systems.rule_tables import named_rule_files
from hexboard.ui.commands import importing
from hexboard.ui.commands.command import Command, Entry, Submenu
from hexboard.ui.desk import Desk
from hexboard.ui.dialogs.form import Form
from hexboard.ui.loading import read_then
from hexboard.ui.widgets import add_item

_PATTERNS = " ".join(
    f"*{suffix}" for suffix in (files.SUFFIX, ".toml", *(each for kind in KINDS for each in kind.suffixes))
)
_OPENABLE = f"Encounters, scenarios, maps and figures ({_PATTERNS});;All files (*)"
_SAVING, _EXPORTING = "saving", "exporting"  # topics of notices


def entries(desk: Desk) -> list[Entry]:
    return [
        Command("new", "&New…", partial(_new, desk), ("Ctrl+N",)),
        Command("open", "&Open…", partial(_open, desk), ("Ctrl+O",)),
        Submenu("Open &recent", partial(_fill_recent, desk)),
        Submenu("Open an &unsaved fight", partial(_fill_unsaved, desk)),
        Submenu("Open a sa&mple fight", partial(_fill_samples, desk)),
        None,
        Command("save", "&Save", partial(save, desk), ("Ctrl+S",)),
        Command("save-as", "Save &as…", partial(_save_as, desk), ("Ctrl+Shift+S",)),
        Command("revert", "Revert to the saved &file", partial(_revert, desk), enabled=lambda: desk.document.path),
        Command("export-scenario", "Export a s&cenario…", partial(_export_scenario, desk)),
    ]


def open_path(desk: Desk, path: Path) -> None:
    """For a file dropped on the window. A map goes under the figures, and anything else is opened."""

    def use(found: Opened | Imported) -> None:
        if isinstance(found, ImportedMap):
            importing.import_map(desk, found)
        else:
            start_on(desk, path, found)

    read_then(desk, path, use)


def open_anew(desk: Desk, path: Path) -> None:
    """As a new encounter, whatever the file is."""
    read_then(desk, path, partial(start_on, desk, path))


def start_on(desk: Desk, path: Path, found: Opened | Imported) -> None:
    def load(table: Table, saved_at: Path | None = None) -> bool:
        if leaving := may_leave(desk):
            desk.keeper.start_on(table, saved_at)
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
    """The journal keeps an unsaved fight, so the GM is asked only if that cannot be written."""
    if not desk.document.modified or desk.keeper.keep():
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
    path = desk.document.path
    if path is None:
        return _save_as(desk)
    if saves.holds_other_work(path, desk.document.table):
        choices = {"Save as…": partial(_save_as, desk), "Overwrite it": partial(_save_to, desk, path)}
        text = f"Not saved: another window or program has changed {path.name} since this one read it."
        desk.notices.post(_SAVING, text, choices, alarm=True)
        return False
    return _save_to(desk, path)


def offer_backup(desk: Desk, error: HexboardError) -> None:
    """If the error is that a save cannot be read, and its last good copy can."""
    if backup := backup_after(error):
        choice = {f"Open the copy of {_when(backup.stat().st_mtime)}": partial(open_anew, desk, backup)}
        text = f"{backup.stem} cannot be opened, and is left as it is. Its last good copy is {backup.name}."
        desk.notices.post("backup", text, choice, alarm=True)


def ask_where(desk: Desk, title: str, kinds: str, suffix: str) -> Path | None:
    stem = file_stem(desk.document.encounter.settings.title, "Encounter")
    dialog = QFileDialog(desk.window, title, str(_folder(desk) / f"{stem}{suffix}"), kinds)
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
        text = f"Not saved: {error}. The fight is still here."
        desk.notices.post(_SAVING, text, {"Save as…": partial(_save_as, desk)}, alarm=True)
        return False
    desk.notices.withdraw(_SAVING)
    desk.document.mark_saved(path)
    desk.settings.remember(path)
    return True


def _open(desk: Desk) -> None:
    if name := QFileDialog.getOpenFileName(desk.window, "Open", str(_folder(desk)), _OPENABLE)[0]:
        open_anew(desk, Path(name))


def _revert(desk: Desk) -> None:
    def use(found: Opened | Imported) -> None:
        if isinstance(found, Opened) and may_leave(desk):
            desk.keeper.revert_to(found.table)

    if desk.document.path:
        read_then(desk, desk.document.path, use)


def _export_scenario(desk: Desk) -> None:
    if path := ask_where(desk, "Export a scenario", "Scenarios (*.toml)", ".toml"):
        try:
            remarks = export_scenario(desk.document.shown, path)
        except HexboardError as error:
            desk.notices.post(_EXPORTING, f"Not exported: {error}.", alarm=True)
        else:
            desk.notices.post(_EXPORTING, " ".join([f"Exported {path.name}.", *remarks]))


def _fill_samples(desk: Desk, menu: QMenu) -> None:
    def use(found: Opened | Imported) -> None:
        if isinstance(found, Opened) and may_leave(desk):
            desk.document.load(found.table)

    for path in sorted(bundled("resources", "samples").glob("*.toml")):
        keys = parse_toml(read_bytes(path))
        text = f"{keys.get('title', path.stem)}  ({keys.get('rules', DEFAULT_RULES)})"
        add_item(menu, text, partial(read_then, desk, path, use))


def _fill_unsaved(desk: Desk, menu: QMenu) -> None:
    def bring_back(fight: Unsaved) -> None:
        if may_leave(desk):
            desk.keeper.bring_back(fight)

    fights = {fight: f"{fight.title[:60]}  ({_when(fight.time)})" for fight in desk.keeper.unsaved()}
    for fight, text in fights.items():
        add_item(menu, text, partial(bring_back, fight))
    if not fights:
        menu.addAction("There is none").setEnabled(False)
        return
    menu.addSeparator()
    discarding = menu.addMenu("Discard for good")
    for fight, text in fights.items():
        add_item(discarding, text, partial(desk.keeper.discard, fight))


def _when(time: float) -> str:
    moment = datetime.fromtimestamp(time)
    return f"{moment.day} {moment:%b, %H:%M}"


def _new(desk: Desk) -> None:
    form, side = Form(desk.window, "New encounter"), section.between(1, limits.MAP_SIDE)
    title = form.text("Title", "New encounter")
    columns, rows = form.value("Columns", side, "24"), form.value("Rows", side, "12")
    layout = form.choice("Hexes", {"Flat-topped": Layout.FLAT, "Pointy-topped": Layout.POINTY})
    rules = form.choice("Rules", {name: name for name in named_rule_files()}, desk.document.encounter.rules.name)

    def create() -> None:
        settings = Settings(title(), seed=secrets.randbelow(10**9))
        began = Began(load_rules(rules()), Board.blank(columns(), rows(), layout()), settings)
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
