"""Things that are used up: a figure's counted items, such as potions and flasks."""

from msgspec import Struct

from hexboard.basics.section import between
from hexboard.model import Draft, Figure, Mark
from hexboard.systems.declared import Field
from hexboard.systems.kit.rows import Rows, short_text

_COLUMNS = (
    Field("count", "Count", between(0, 10_000), "1"),
    Field("effect", "Effect", short_text, "none", "What it puts on whoever takes it, or is caught by it"),
    Field("action", "Action", short_text, "none", "The rule file's action that uses it up"),
    Field("range", "Range", between(1, 1000), "not thrown", "In yards"),
    Field("area", "Area", between(0, 20), "0", "Yards around where it lands"),
)
ITEMS = Field(
    "items", "Items", Rows("item", *_COLUMNS), "none", "Such as Potion: count 2, effect haste; Oil: range 8", wide=True
)


class Item(Struct, frozen=True):
    name: str
    count: int  # that are left
    effect: str = ""
    action: str = ""
    range: int = 0
    area: int = 0


class UsedUp(Mark, frozen=True, tag="kit.used-up"):
    """How many of an item have gone since the count on the sheet."""

    item: str
    count: int

    keyed_by = ("item",)
    lasting = True


def items_of(figure: Figure) -> list[Item]:
    found = []
    for row in figure.sheet.lists.get(ITEMS.key, ()):
        if isinstance(row, dict):
            left = max(0, int(row.get("count", 1)) - _used(figure, row["name"]))
            words = row.get("effect", ""), row.get("action", "")
            found.append(Item(row["name"], left, *words, int(row.get("range", 0)), int(row.get("area", 0))))
    return found


def item_named(figure: Figure, name: str) -> Item | None:
    return next((item for item in items_of(figure) if item.name == name), None)


def use_up(draft: Draft, figure: Figure, item: Item) -> None:
    draft.mark(figure.id, UsedUp(item.name, _used(figure, item.name) + 1))


def _used(figure: Figure, name: str) -> int:
    mark = figure.mark(UsedUp, name)
    return mark.count if mark else 0
