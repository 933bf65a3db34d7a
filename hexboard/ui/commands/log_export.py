"""Writing the log to a text file."""

from collections.abc import Callable

from hexboard.basics.atomic_files import replacing
from hexboard.basics.errors import HexboardError
from hexboard.engine.log_entries import LogEntry, as_text, entries_of
from hexboard.ui.desk import Desk
from hexboard.ui.workflows import save


def export_log(desk: Desk, wanted: Callable[[LogEntry], bool] | None = None) -> None:
    """From the start of the first fight, with the working of every roll."""
    document = desk.document
    if path := save.ask_where(desk, "Export the log", "Text (*.txt)", ".txt"):
        earlier = document.table.history.earlier_scenes()[: document.shown.scene.number]
        parts = (as_text(scene, filter(wanted, entries_of(scene))) for scene in (*earlier, document.shown))
        text = "\n".join(filter(None, parts))
        try:
            with replacing(path) as scratch:
                scratch.write_text(text, encoding="utf-8")
        except HexboardError as error:
            document.complain(error)
        else:
            document.told.emit(f"The log is in {path.name}", False)
