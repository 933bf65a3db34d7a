"""Work that is kept must be used again while it holds, and no longer."""

from msgspec.structs import replace

from hexboard.engine.forecast import Forecaster, forecast
from hexboard.systems import load_rules
from tests.support import figure, order, table


def test_a_forecast_outlasts_a_roll():
    encounter, forecaster = table(figure("A", (2, 9)), orders=[order("A", "move", to=[2, 6])]).encounter, Forecaster()
    first = forecaster.of(encounter, [1])[1]
    assert first.route
    assert forecaster.of(replace(encounter, rolls=encounter.rolls + 1), [1])[1] is first


def test_a_forecast_of_a_dead_heat_follows_the_dice():
    rivals = figure("A", (5, 8), side="Us", facing="N"), figure("B", (5, 4), side="Them", facing="S")
    race = [order(name, "move", to=[5, 6]) for name in "AB"]
    encounter, forecaster = table(*rivals, dice="auto", orders=race).encounter, Forecaster()
    later = [replace(encounter, rolls=encounter.rolls + count) for count in range(8)]
    fresh = [forecast(each, [1, 2]) for each in later]
    assert any(each != fresh[0] for each in fresh)
    assert [forecaster.of(each, [1, 2]) for each in later] == fresh


def test_a_rule_file_is_checked_again_once_its_parent_changes(tmp_path):
    (tmp_path / "child.toml").write_text('extends = "parent"')
    (tmp_path / "parent.toml").write_text('extends = "gurps-ap"\nactions.attack.ap = 12')
    first = load_rules("child", tmp_path)
    assert load_rules("child", tmp_path) is first
    (tmp_path / "parent.toml").write_text('extends = "gurps-ap"\nactions.attack.ap = 14')
    assert load_rules("child", tmp_path).table != first.table
