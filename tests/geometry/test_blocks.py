"""A rectangle's nearest point, worked out on paper."""

import pytest

from trenchrun.geometry.blocks import Block

TURNED = Block((100, 200), (40, 80), 90)
"""It faces left, and covers x from 60 to 140 and y from 180 to 220."""


@pytest.mark.parametrize(
    ("point", "nearest", "distance"),
    [((110, 190), (110, 190), 0), ((100, 250), (100, 220), 30), ((30, 140), (60, 180), 50)],
)
def test_the_nearest_point_is_inside_on_an_edge_or_at_a_corner(point, nearest, distance):
    assert TURNED.point(*TURNED.nearest(*point)) == pytest.approx(nearest)
    assert TURNED.distance_to(*point) == pytest.approx(distance)


def test_a_margin_wider_than_the_rectangle_leaves_its_middle_line():
    assert TURNED.point(*TURNED.nearest(0, 0, 30)) == pytest.approx((90, 200))
