"""The steps that take a designer's settings back to the standard ones."""

from dataclasses import replace

import pytest

from tests.layouts import straight
from trenchrun.balance.tuning.setting_levers import against, eased
from trenchrun.cards.squad import Side
from trenchrun.scenario.elements import Kind, Piece, StatChanges
from trenchrun.scenario.settings import SETTINGS, departures


def rungs(scenario, favour):
    return [change for ladder in eased(scenario, favour) for change in ladder]


def with_figures(scenario, *names, **figures):
    return scenario.with_elements(*(replace(scenario.by_id[n], stats=StatChanges(**figures)) for n in names))


@pytest.mark.parametrize(
    ("key", "value", "helped", "way_back"),
    [
        ("exhaust_port.agility", 10, Side.REBEL, [7, 5, 3, 2, 1]),
        ("surface_turret.attack", 0, Side.IMPERIAL, [1, 2]),
        ("countdown.drop", 0, Side.IMPERIAL, [1]),
        ("countdown.per_kill", 0, Side.REBEL, [1]),
        ("trench.rebel_limit", 1, Side.REBEL, [2, 3]),
        ("trench.imperial_limit", 9, Side.REBEL, [7, 5, 4, 3]),
        ("reinforcements.rebel", True, Side.IMPERIAL, [False]),
        ("victory.shields_stay_lost", False, Side.REBEL, [True]),
    ],
)
def test_a_setting_goes_back_by_thirds_and_only_for_the_side_that_it_hurts(key, value, helped, way_back):
    scenario = straight().with_setting(key, value)
    found = [SETTINGS[key].value_in(one.scenario.rules) for one in rungs(scenario, helped)]
    assert found == way_back and all(map(SETTINGS[key].accepts, found))
    assert not departures(rungs(scenario, helped)[-1].scenario.rules)
    assert not rungs(scenario, helped.opponent)


def test_a_setting_that_has_a_lever_of_its_own_is_left_to_that():
    scenario = straight().with_setting("exhaust_port.shields", 9).with_setting("countdown.start", 3)
    assert not rungs(scenario, Side.REBEL)
    assert against(scenario, Side.REBEL)[1] == ["shields", "countdown"]


def test_a_setting_that_plays_no_part_is_neither_named_nor_changed():
    no_turrets = straight(turrets=False).with_setting("surface_turret.attack", 9)
    no_countdown = straight().with_setting("countdown.drop", 0).with_setting("countdown.per_kill", 0)
    overridden = with_figures(straight().with_setting("exhaust_port.agility", 9), "port", agility=1)
    for scenario in (no_turrets, no_countdown, overridden):
        assert against(scenario, Side.REBEL) == ("", []) and not rungs(scenario, Side.REBEL)


def test_elements_own_figures_go_back_with_the_setting_unless_they_are_locked():
    scenario = straight().with_setting("surface_turret.attack", 3)
    scenario = with_figures(scenario, *(f"turret-{n}" for n in range(1, 7)), attack=4)
    scenario = scenario.with_elements(replace(scenario.by_id["turret-6"], locked=True))
    first, last = rungs(scenario, Side.REBEL)
    assert first.description == (
        'Surface turret: set "Attack dice" to 2 instead of 3. Surface turret 1, Surface turret 2, '
        'Surface turret 3, and 2 more: set "Attack dice" to 3 instead of 4.'
    )
    turrets = last.scenario.pieces(Kind.SURFACE_TURRET)
    assert [last.scenario.stats(one).attack for one in turrets] == [2, 2, 2, 2, 2, 4, 2]


def test_a_target_s_figures_help_whoever_owns_it():
    base = Piece("base", Kind.TARGET, (200, 300), side=Side.REBEL, stats=StatChanges(agility=2))
    scenario = straight().with_elements(base)
    assert [one.scenario.by_id["base"].stats.agility for one in rungs(scenario, Side.IMPERIAL)] == [1, 0]
    assert not rungs(scenario, Side.REBEL)
