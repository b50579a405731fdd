"""The layouts that a verdict is played on: the mission, with each side's zones moved a little."""

from collections import defaultdict
from collections.abc import Iterable
from math import copysign
from typing import NamedTuple

from trenchrun.cards.squad import Side
from trenchrun.checks.ground import block, terrain
from trenchrun.geometry.blocks import Block
from trenchrun.geometry.measures import LARGE_BASE
from trenchrun.geometry.pose import Point
from trenchrun.scenario.elements import Piece
from trenchrun.scenario.model import Board, Scenario

NUDGE = 20.0
"""Millimetres, each way: as much as two people's tape measures differ."""
LAYOUTS = 61
_STRIDES = {Side.REBEL: (19, 24), Side.IMPERIAL: (10, 18)}
"""A lattice rule: any two of the four moves cover their square evenly, and each its line from the start."""


class Layout(NamedTuple):
    scenario: Scenario
    moves: dict[Side, Point]
    """Of each side's first zone. One on the surface counts before one in the trench."""


def nudged_layouts(scenario: Scenario) -> list[Layout]:
    """Each has a grid of places, fixed to the board, and a side's first zone moves to the nearest of them.

    So a mission whose zone is 10 mm away shares three layouts in four with this one, and with them their
    games. Only the others can make the two verdicts differ.
    """
    own = {side: sorted(scenario.zones(side), key=lambda zone: zone.in_trench) for side in Side}
    layouts = []
    for number in range(LAYOUTS):
        moves: dict[Side, Point] = {}
        moved = []
        for side, zones in own.items():
            for zone in zones:
                move = _leaving_room(_move(zones[0].center, side, number), zone, scenario.board)
                if zone.in_trench:
                    move = _along_the_trench(move, zone, scenario)
                moves.setdefault(side, move)
                moved.append(zone.moved(*move))
        layouts.append(Layout(scenario.with_elements(*moved), moves))
    return layouts


def _move(center: Point, side: Side, number: int) -> Point:
    dx, dy = (
        (round(2 * NUDGE * (number * stride + 0.5) / LAYOUTS, 2) - at + NUDGE) % (2 * NUDGE) - NUDGE
        for at, stride in zip(center, _STRIDES[side], strict=True)
    )
    return dx, dy


def _leaving_room(move: Point, zone: Piece, board: Board) -> Point:
    """A zone may hang over the board's edge, but only while a large base fits in the rest of it."""

    def along(axis: int, size: float) -> float:
        low, high = zone.footprint.bounds[axis::2]
        room = min(LARGE_BASE, high - low)
        least, most = min(0.0, room - high), max(0.0, size - room - low)
        return min(max(move[axis], least), most)

    return along(0, board.width), along(1, board.length)


def _along_the_trench(move: Point, zone: Piece, scenario: Scenario) -> Point:
    """The walls fix a sunken zone's place across the trench, and it stops where the floor ends."""
    floor = scenario.trench_floor
    if not (before := floor.intersection(zone.footprint).area):
        return 0.0, 0.0
    course = Block((0.0, 0.0), (0.0, 0.0), terrain(scenario).trench_headings(*zone.center)[0])
    slide = course.local(*move)[1]
    corners = [course.local(*corner)[1] for corner in block(zone).corners]
    kept = floor.intersection(zone.moved(*course.point(0.0, slide)).footprint).area / before
    overhang = max(0.0, 1 - kept) * (max(corners) - min(corners))
    return course.point(0.0, copysign(max(0.0, abs(slide) - overhang), slide))


def in_turn(numbers: Iterable[int], layouts: int = LAYOUTS) -> dict[int, list[int]]:
    """The games of a series take the layouts in turn. These are each one's, by its number."""
    games = defaultdict(list)
    for number in numbers:
        games[number % layouts].append(number)
    return games
