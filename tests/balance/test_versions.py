"""Which versions of a mission the tuner may try, and which it would rather offer."""

import pytest

from tests.layouts import straight
from trenchrun.balance.tuning.changes import Lever
from trenchrun.balance.tuning.diagnosis import Diagnosis
from trenchrun.balance.tuning.versions import Version
from trenchrun.cards.squad import Side

ALLOWED = Lever.SHIELDS, Lever.COUNTDOWN, Lever.TURRETS, Lever.SHIPS
THE_PORT = Diagnosis("too-strong", "", (Lever.SHIELDS,))


def version(**steps):
    """Steps for the Rebels are positive, and those for the Empire negative."""
    found = Version(straight())
    for name, size in steps.items():
        options = found.built_on(Side.REBEL if size > 0 else Side.IMPERIAL, THE_PORT, (Lever[name.upper()],))
        found = next(one for one in options if one.changes[-1].steps == abs(size))
    return found


def next_levers(base, favour=Side.REBEL, diagnosis=THE_PORT):
    return {one.changes[-1].lever for one in base.built_on(favour, diagnosis, ALLOWED)}


def test_a_version_has_each_of_its_changes():
    rules, before = version(shields=1, countdown=-2).scenario.rules, straight().rules
    assert rules.exhaust_port.shields == before.exhaust_port.shields - 1
    assert rules.countdown.start == before.countdown.start - 2


def test_one_change_is_shortened_and_the_others_stay():
    start, shorter = straight().rules, version(countdown=3, shields=-2).shortened(straight(), 0)
    assert [
        (one.scenario.rules.countdown.start, one.scenario.rules.exhaust_port.shields) for one in shorter
    ] == [(start.countdown.start + more, start.exhaust_port.shields + 2) for more in (1, 2)]


def test_no_lever_is_pulled_twice_and_at_most_three_together():
    assert next_levers(version(shields=1, countdown=1)) == {Lever.TURRETS, Lever.SHIPS}
    assert not next_levers(version(shields=1, countdown=1, turrets=1))


def test_two_settings_can_be_eased_together_but_neither_twice():
    start = Version(straight().with_setting("surface_turret.attack", 4).with_setting("countdown.drop", 2))
    settings = Side.REBEL, THE_PORT, (Lever.SETTINGS,)
    first = next(one for one in start.built_on(*settings) if one.scenario.rules.surface_turret.attack == 3)
    (both,) = (one.scenario.rules for one in first.built_on(*settings))
    assert (both.surface_turret.attack, both.countdown.drop) == (3, 1)


def test_the_port_s_shields_go_with_its_hull_only_if_they_may_change_and_then_only_once():
    start = Version(straight().with_setting("exhaust_port.hull", 1))
    alone, with_shields = (
        [
            one
            for one in start.built_on(Side.REBEL, THE_PORT, allowed)
            if one.ladders[0].lever is Lever.TARGETS
        ]
        for allowed in ((Lever.TARGETS,), (Lever.TARGETS, Lever.SHIELDS))
    )
    assert [one.steps for one in alone] == [1]
    assert [Lever.SHIELDS in next_levers(one) for one in with_shields] == [True, False, False]


def test_only_the_first_change_can_be_taken_back_in_part():
    assert Lever.COUNTDOWN in next_levers(version(shields=2), Side.IMPERIAL)
    assert not next_levers(version(shields=2, countdown=1), Side.IMPERIAL)


@pytest.mark.parametrize(
    ("steps", "rounds"),
    [({"countdown": 3, "shields": 1}, {3, 4}), ({"countdown": 3, "shields": -1}, {2, 3})],
)
def test_before_two_levers_the_first_is_tried_alone_and_a_rung_the_way_that_the_second_pulls(steps, rounds):
    alone = [version(countdown=size) for size in (1, 2, 3, 4, 6)]
    assert {one.steps for one in version(**steps).rivals(alone)} == rounds


def test_before_one_lever_the_rung_below_is_tried():
    below = [version(countdown=size) for size in (2, 3, 1)]
    assert version(countdown=4).rivals(below) == [below[1]]


def test_no_other_lever_is_pulled_where_only_one_can_help():
    assert next_levers(version(), diagnosis=THE_PORT._replace(others_help=False)) == {Lever.SHIELDS}


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ({"shields": 1}, {"shields": 2}),
        ({"shields": 1}, {"countdown": 1}),
        ({"shields": 2}, {"shields": 1, "countdown": 1}),
        ({"shields": 1, "countdown": 1}, {"shields": 1, "countdown": -1}),
    ],
)
def test_a_small_single_change_that_bears_on_the_cause_is_the_most_welcome(better, worse):
    assert version(**better).welcome > version(**worse).welcome


@pytest.mark.parametrize(
    ("steps", "if_rebels_fell_short", "if_the_empire_did"),
    [
        ({"countdown": 1}, True, False),
        ({"countdown": 2}, True, True),
        ({"countdown": 3}, False, True),
        ({"countdown": 2, "shields": 1}, False, True),
        ({"countdown": 2, "shields": -1}, True, False),
        ({"countdown": 3, "shields": -1}, False, False),
        ({"shields": 1}, False, False),
    ],
)
def test_a_miss_rules_out_what_does_no_more_for_the_side_that_fell_short(
    steps, if_rebels_fell_short, if_the_empire_did
):
    miss, other = version(countdown=2), version(**steps)
    assert other.is_ruled_out(miss, Side.REBEL) is if_rebels_fell_short
    assert other.is_ruled_out(miss, Side.IMPERIAL) is if_the_empire_did
