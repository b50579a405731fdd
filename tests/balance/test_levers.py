"""Each lever's steps, on a layout whose distances are known."""

from dataclasses import replace

import pytest

from tests.layouts import straight
from trenchrun.balance.levers import Lever, ladders
from trenchrun.cards.squad import Side
from trenchrun.checks.validation import is_legal, quick_problems
from trenchrun.scenario.elements import Kind, StatChanges, Trench


def steps(scenario, lever, favour=Side.REBEL):
    return [[change.scenario for change in ladder] for ladder in ladders(scenario, lever, favour)]


def test_the_countdown_s_ceiling_moves_with_its_start_M4_1():
    longer = steps(straight(), Lever.COUNTDOWN)[0][0]
    assert (longer.rules.countdown.start, longer.rules.countdown.maximum) == (7, 7)
    (shorter,) = steps(straight(), Lever.COUNTDOWN, Side.IMPERIAL)
    assert [one.rules.countdown.start for one in shorter] == [5, 4, 3, 2]


def test_shields_stop_at_none_and_follow_a_port_s_own_figure_M13():
    (fewer,) = steps(straight(), Lever.SHIELDS)
    assert [one.rules.exhaust_port.shields for one in fewer] == [1, 0]
    own = straight().with_elements(replace(straight().by_id["port"], stats=StatChanges(shields=3)))
    assert [one.stats(one.by_id["port"]).shields for one in steps(own, Lever.SHIELDS)[0]] == [2, 1, 0]


def test_a_locked_turret_is_never_removed():
    scenario = straight().with_elements(replace(straight().by_id["turret-1"], locked=True))
    surface, trench = steps(scenario, Lever.TURRETS)
    assert [piece.id for piece in surface[-1].pieces(Kind.SURFACE_TURRET)] == ["turret-1"]
    assert [len(one.pieces(Kind.TRENCH_TURRET)) for one in trench] == [1, 0]


def test_added_turrets_stand_legally_M3_1():
    surface, trench = steps(straight(), Lever.TURRETS, Side.IMPERIAL)
    assert len(surface[1].pieces(Kind.SURFACE_TURRET)) == 9 and len(trench[0].pieces(Kind.TRENCH_TURRET)) == 3
    assert all(is_legal(quick_problems(one)) for one in surface + trench)


def test_an_area_slides_round_a_bend():
    bent = straight().with_elements(Trench("trench", ((609.6, 300), (609.6, 650), (1100, 650)), 130))
    bent = bent.with_elements(replace(bent.by_id["port"], center=(1050, 650)))
    towards, away = steps(bent, Lever.ENTRY_AREA)
    assert away[0].by_id["entry"].center == pytest.approx((609.6, 400))
    assert towards[2].by_id["entry"].center == pytest.approx((759.6, 650))
    assert towards[2].by_id["entry"].angle == pytest.approx(270)
