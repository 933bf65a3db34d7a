"""The File menu."""

import secrets
from functools import partial

from hexboard.basics import limits, section
from hexboard.engine import Table
from hexboard.model import Board, Settings
from hexboard.model.events import Began
from hexboard.systems import load_rules
from hexboard.systems.rulefiles.tables import named_rule_files
from hexboard.ui.commands import open_fight
from hexboard.ui.commands.command import Command, Entry, Submenu
from hexboard.ui.desk import Desk
from hexboard.ui.state.defaults import with_every_rule
from hexboard.ui.widgets.form import LAYOUTS, Form
from hexboard.ui.workflows import save


def entries(desk: Desk) -> list[Entry]:
    return [
        Command("new", "&New…", partial(_new, desk), ("Ctrl+N",)),
        Command("open", "&Open…", partial(open_fight.choose_file, desk), ("Ctrl+O",)),
        Submenu("Open &recent", partial(open_fight.fill_recent, desk)),
        Submenu("Open an &unsaved fight", partial(open_fight.fill_unsaved, desk)),
        Submenu("Open a sa&mple fight", partial(open_fight.fill_samples, desk)),
        None,
        Command("save", "&Save", partial(save.save, desk), ("Ctrl+S",)),
        Command("save-as", "Save &as…", partial(save.save_as, desk), ("Ctrl+Shift+S",)),
        Command(
            "revert", "Revert to the saved &file", partial(open_fight.revert, desk), enabled=lambda: desk.document.path
        ),
        Command("export-scenario", "Export a s&cenario…", partial(save.export, desk)),
    ]


def _new(desk: Desk) -> None:
    form, side = Form(desk.window, "New encounter"), section.between(1, limits.MAP_SIDE)
    title = form.text("Title", "New encounter")
    columns, rows = form.value("Columns", side, "24"), form.value("Rows", side, "12")
    layout = form.choice("Hexes", LAYOUTS)
    rules = form.choice(
        "Rules",
        {open_fight.title_of_rules(name): name for name in named_rule_files()},
        desk.document.encounter.rules.name,
    )

    def create() -> None:
        settings = Settings(title(), seed=secrets.randbelow(10**9))
        began = Began(load_rules(rules()), Board.blank(columns(), rows(), layout()), settings)
        if save.may_leave(desk):
            desk.document.load(with_every_rule(Table.set_up(began)))

    form.ask(create)
