"""Other programs' files. To add a kind, write an `Imported` and list it in `KINDS`."""

from hexboard.basics.errors import BadInput
from hexboard.files.importers.figures.gca import GcaSheet
from hexboard.files.importers.figures.gcs import GcsSheet
from hexboard.files.importers.figures.own_figures import OwnFigures
from hexboard.files.importers.figures.roster import Roster
from hexboard.files.importers.imported import DEFAULT_CHOICES, Choices, Imported, ImportedFigures, ImportedMap
from hexboard.files.importers.maps.picture_map import PictureMap
from hexboard.files.importers.maps.tiled import TiledMap
from hexboard.files.importers.maps.uvtt import UniversalMap
from hexboard.files.importers.source import Ambiguous, Source

KINDS: tuple[type[Imported], ...] = (PictureMap, Roster, UniversalMap, TiledMap, GcsSheet, GcaSheet, OwnFigures)

__all__ = [
    "DEFAULT_CHOICES", "KINDS", "Ambiguous", "Choices", "Imported", "ImportedFigures", "ImportedMap", "Source",
    "read_import",
]  # fmt: skip


def read_import(source: Source) -> Imported | None:
    """None where the file may be a scenario."""
    for kind in KINDS:
        if kind.recognises(source):
            return kind(source)
    if source.json or source.xml is not None:
        names = ", ".join(f"a {kind.name}" for kind in KINDS)
        raise BadInput(f"this {'JSON' if source.json else 'XML'} is nothing that Hexboard imports ({names})")
    suffix = source.path.suffix.lower()
    named = next((kind for kind in KINDS if suffix in kind.suffixes), None)
    if named and b"[map]" not in source.data:
        raise BadInput(
            "the JSON does not start with {"
            if suffix == ".json"
            else f"this is not a {named.name}, in spite of its name"
        )
    return None
