"""The Edit menu."""

from functools import partial

from msgspec.structs import replace

from hexboard.files.scenario import read_seed
from hexboard.model.events import SettingsSet
from hexboard.ui import clipboard
from hexboard.ui.commands.command import Command, Entry
from hexboard.ui.desk import Desk
from hexboard.ui.dialogs.form import Form


def entries(desk: Desk) -> list[Entry]:
    document = desk.document

    def undo_label() -> str | None:
        return document.table.history.undo_label

    def redo_label() -> str | None:
        return document.table.history.redo_label

    def can_cut() -> bool:
        return document.present_figure is not None

    undo = partial(document.travel, lambda table: table.history.undo())
    redo = partial(document.travel, lambda table: table.history.redo())
    return [
        Command("undo", "&Undo", undo, ("Ctrl+Z",), "undo", enabled=undo_label, detail=undo_label),
        Command("redo", "&Redo", redo, ("Ctrl+Shift+Z", "Ctrl+Y"), "redo", enabled=redo_label, detail=redo_label),
        None,
        Command("cut", "Cu&t", partial(clipboard.cut, desk), ("Ctrl+X",), enabled=can_cut),
        Command("copy", "&Copy", partial(clipboard.copy, desk), ("Ctrl+C",)),
        Command("paste", "&Paste", partial(clipboard.paste, desk), ("Ctrl+V",)),
        None,
        Command("next", "Select the &next figure", document.select_next, (".",)),
        Command("select-side", "Select its whole &side", partial(_select_side, desk), ("Ctrl+A",)),
        Command("select-all", "Select &everyone", lambda: document.select(document.shown.figures), ("Ctrl+Shift+A",)),
        None,
        Command("title", "T&itle and seed…", partial(_edit_title, desk)),
    ]


def _select_side(desk: Desk) -> None:
    document, chosen = desk.document, desk.document.figure
    if chosen:
        allies = (
            other.id for other in document.shown.figures.values() if not other.is_foe_of(chosen) and not other.down
        )
        document.select([chosen.id, *allies])


def _edit_title(desk: Desk) -> None:
    settings, form = desk.document.encounter.settings, Form(desk.window, "Title and seed")
    title = form.text("Title", settings.title)
    seed = form.value("Seed", read_seed, str(settings.seed), "The same seed and the same orders give the same rolls")

    def change() -> None:
        desk.document.record("Title and seed", SettingsSet(replace(settings, title=title(), seed=seed())))

    form.ask(change)
