"""The game's own geometry agrees with the plain shapely version, on seeded random positions."""

import random
from collections import Counter

import pytest
import shapely

from tests.geometry.tables import CORNER, DOGLEG, FORK, STRAIGHT, cluttered, random_case, ship
from trenchrun.geometry import baseline
from trenchrun.geometry.blocks import Block, overlap, way_out
from trenchrun.geometry.movement import resolve_move
from trenchrun.geometry.pose import rotated
from trenchrun.geometry.ranges import Arc, arc_distance, attack_range, distance, obstructed
from trenchrun.geometry.walls import WallHit


def both_ways(terrain, plain, case):
    base = case.base
    move = resolve_move(terrain, *case[:4], angle=case.angle, shift=case.shift)
    others = [baseline.shape(other) for other in case.others]
    return move, baseline.resolve_move(
        plain, base.pose, base.size[0], case.maneuver, case.in_trench, others, case.angle, case.shift
    )


def agree(terrain, case, move, expected):
    surfaced = terrain.obstacles_under(move.base, False) if case.in_trench and not move.in_trench else ()
    turn = (move.pose.heading - expected.pose.heading + 180) % 360 - 180
    return (
        (move.pose.x, move.pose.y, turn) == pytest.approx((*expected.pose[:2], 0), abs=0.1)
        and (bool(move.bumped), move.wall, move.off_map) == (expected.bumped, expected.wall, expected.off_map)
        and set(move.obstacles) == expected.obstacles | set(surfaced)
    )


@pytest.mark.parametrize(
    "trenches", [STRAIGHT, DOGLEG, CORNER, FORK], ids=["straight", "dogleg", "corner", "fork"]
)
def test_moves_agree_with_shapely(trenches):
    terrain, rng, seen = cluttered(trenches), random.Random(1), Counter()
    plain = baseline.Table(terrain)
    for number in range(160):
        case = random_case(terrain, rng, in_trench=number % 2 == 0)
        move, expected = both_ways(terrain, plain, case)
        assert agree(terrain, case, move, expected), (case, move, expected)
        seen.update([move.wall, "bump" if move.bumped else "", "obstacle" if move.obstacles else ""])
    assert all(seen[kind] for kind in (WallHit.GLANCING, WallHit.HEAD_ON, "bump", "obstacle"))


@pytest.mark.parametrize("trenches", [DOGLEG, CORNER, FORK], ids=["dogleg", "corner", "fork"])
def test_no_move_ends_in_a_wall_or_on_a_ship(trenches):
    terrain, rng = cluttered(trenches), random.Random(2)
    floor = terrain.floor.buffer(0.002)
    for _ in range(700):
        case = random_case(terrain, rng, in_trench=True)
        move = resolve_move(terrain, *case[:4], angle=case.angle, shift=case.shift)
        assert floor.covers(baseline.shape(move.base)), case
        assert not any(overlap(move.base, other) for other in case.others), case


def random_pairs(count):
    rng = random.Random(3)
    for _ in range(count):
        a = ship(600, 900, rng.uniform(0, 360), rng.choice([40, 80]))
        b = ship(rng.uniform(200, 1000), rng.uniform(500, 1300), rng.uniform(0, 360), rng.choice([40, 80]))
        if not overlap(a, b):
            yield a, b


@pytest.mark.parametrize("arc", Arc)
def test_arcs_and_range_agree_with_shapely(arc):
    bands = set()
    for a, b in random_pairs(1200):
        plain = baseline.shape(a), a.pose, baseline.shape(b), arc
        assert arc_distance(a, b, arc) == pytest.approx(baseline.arc_distance(*plain), abs=1e-6)
        assert attack_range(a, b, arc) == baseline.attack_range(*plain)
        assert distance(a, b) == pytest.approx(plain[0].distance(plain[2]), abs=1e-6)
        bands.add(attack_range(a, b, arc))
    assert bands == {0, 1, 2, 3}


def test_obstruction_agrees_with_shapely():
    terrain, answers = cluttered(STRAIGHT), set()
    rocks = shapely.union_all([baseline.shape(rock) for rock in terrain.obstacles(False)])
    for a, b in random_pairs(600):
        expected = shapely.shortest_line(baseline.shape(a), baseline.shape(b)).intersects(rocks)
        assert obstructed(terrain, a, b, False) == expected
        answers.add(expected)
    assert answers == {True, False}


def test_the_way_out_of_an_overlap_ends_just_touching():
    rng = random.Random(1)
    for _case in range(200):
        a, b = (
            Block((rng.uniform(0, 20), rng.uniform(0, 20)), (size, size), rng.uniform(0, 360))
            for size in rng.choices((40, 80), k=2)
        )
        dx, dy = rotated((1, 0), rng.uniform(0, 360))
        far, other = way_out(a, b, dx, dy), shapely.Polygon(b.corners)
        before, after = (
            shapely.Polygon([(x + mm * dx, y + mm * dy) for x, y in a.corners])
            for mm in (far - 0.01, far + 0.01)
        )
        assert before.intersects(other) and not after.intersects(other)
