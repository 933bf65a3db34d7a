"""What a rule file says that terrain costs."""

from collections.abc import Mapping

from msgspec import Struct

from hexboard.basics.exact import ONE, ZERO
from hexboard.basics.schema import NotNegative, Positive
from hexboard.model import Terrain
from hexboard.pathing import Price


class TerrainRule(Struct, frozen=True):
    times: Positive = ONE
    plus: NotNegative = ZERO


def price_of(terrain: Terrain, priced: Mapping[str, TerrainRule]) -> Price | None:
    """The rule file's price if it has one for this name, and else the GM's own. None cannot be entered."""
    rule = priced.get(terrain.name, terrain)
    return None if terrain.blocked else Price(rule.times, rule.plus)
