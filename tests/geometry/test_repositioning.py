"""Barrel rolls, boosts and displacement (M9)."""

import pytest

from tests.geometry.tables import STRAIGHT, rock, ship, table
from trenchrun.geometry.maneuvers import Bearing
from trenchrun.geometry.repositioning import barrel_roll, boost, displace, roll_play

OPEN = table()
TRENCH = table(STRAIGHT)


def spots(places):
    return [(round(place.x, 3), round(place.y, 3)) for place in places]


def test_a_barrel_roll_moves_one_template_and_one_base_aside():
    assert barrel_roll(OPEN, ship(600, 900), False, [], True, roll_play(40)).pose == (520, 920, 0)
    assert barrel_roll(OPEN, ship(600, 900, size=80), False, [], False, -roll_play(80)).pose == (700, 860, 0)


@pytest.mark.parametrize(
    ("terrain", "start", "in_trench", "others"),
    [
        (OPEN, ship(600, 900), False, [ship(500, 900)]),
        (OPEN, ship(90, 900), False, []),
        (table(surface=[rock(560, 900, size=(10, 10))]), ship(600, 900), False, []),
        (TRENCH, ship(500, 900), True, []),
    ],
    ids=["ship", "edge", "obstacle under the template", "wall"],
)
def test_a_barrel_roll_is_forbidden_by(terrain, start, in_trench, others):
    assert barrel_roll(terrain, start, in_trench, others, left=True) is None


def test_a_barrel_roll_can_cross_a_trench_from_wall_to_wall():
    assert barrel_roll(TRENCH, ship(540, 900), True, [], left=True).pose == (460, 900, 0)


def test_a_boost_flies_speed_1_and_not_over_an_obstacle():
    assert boost(OPEN, ship(600, 900), False, [], Bearing.STRAIGHT).pose == (600, 980, 0)
    rocky = table(surface=[rock(600, 940, size=(10, 10))])
    assert boost(rocky, ship(600, 900), False, [], Bearing.STRAIGHT) is None


def test_m9_a_ship_with_room_stays_where_it_is():
    base = ship(500, 900)
    assert displace(TRENCH, base, True, [ship(500, 940)]) == (base,)


def test_m9_1_it_backs_until_the_bases_touch():
    assert spots(displace(TRENCH, ship(500, 900), True, [ship(510, 890)])) == [(500, 850)]


def test_m9_1_backed_onto_a_second_ship_it_goes_beside_the_first():
    places = displace(TRENCH, ship(500, 900), True, [ship(500, 910), ship(500, 850)])
    assert spots(places) == [(460, 910), (540, 910)]


def test_m9_1_with_no_room_beside_the_first_it_goes_beside_the_second():
    others = [ship(490, 910), ship(540, 925), ship(500, 850)]
    assert spots(displace(TRENCH, ship(490, 900), True, others)) == [(460, 850), (540, 850)]


def test_m9_2_a_narrow_trench_may_have_no_place_at_all():
    narrow = table([([(500, 300), (500, 1700)], 60)])
    assert displace(narrow, ship(500, 900), True, [ship(500, 910), ship(500, 850)]) == ()
