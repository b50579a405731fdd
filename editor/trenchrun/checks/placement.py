"""Whether each element is on the board, on the right ground, and clear of the others."""

from collections.abc import Iterator
from itertools import islice

import shapely
from shapely import STRtree
from shapely.geometry.base import BaseGeometry

from trenchrun.checks.problem import Problem, error, warning
from trenchrun.geometry.footprints import rectangle
from trenchrun.geometry.lengths import format_length
from trenchrun.geometry.measures import TOLERANCE
from trenchrun.language import _
from trenchrun.scenario.elements import Element, Ground, Kind, Piece, display_name
from trenchrun.scenario.model import Scenario

GRAZE = 0.05
"""An overlap this shallow is rounding in someone's figures, and finer than any printer."""
_AREA_IN_TRENCH = 0.75
"""The share of an entry area or firing position that must be in a trench. Round a bend, not all can be."""
_MOST_OVERLAPS_EACH = 3


def check_board(scenario: Scenario) -> Iterator[Problem]:
    for element in scenario.elements:
        if problem := off_board(scenario, element):
            yield problem


def off_board(scenario: Scenario, element: Element) -> Problem | None:
    left, bottom, right, top = element.footprint.bounds
    beyond = max(-left, -bottom, right - scenario.board.width, top - scenario.board.length)
    if beyond <= GRAZE:
        return None
    message = _("{name} reaches {distance} off the board. Move it in, or enlarge the board.")
    return error(
        "off-board", [element.id], message.format(name=display_name(element), distance=format_length(beyond))
    )


def check_ground(scenario: Scenario) -> Iterator[Problem]:
    if scenario.trenches:
        floor = scenario.trench_floor
        shapely.prepare(floor)
        for piece in scenario.pieces():
            if problem := _wrong_ground(piece, floor):
                yield problem


def _wrong_ground(piece: Piece, floor: BaseGeometry) -> Problem | None:
    ground, name = piece.kind.traits.ground, display_name(piece)
    if ground is Ground.SURFACE and floor.intersects(piece.footprint) and floor.intersects(_core(piece)):
        message = _("{name} overlaps a trench, but stands on the surface. Move it out beside the wall.")
        return error("over-trench", [piece.id], message.format(name=name))
    if piece.kind is Kind.DEPLOYMENT_ZONE and floor.intersects(_core(piece)):
        message = _(
            "{name} overlaps a trench. Ships deploy on the surface all the same; move it to be clear."
        )
        return warning("zone-over-trench", [piece.id], message.format(name=name))
    if ground is not Ground.TRENCH or floor.covers(_core(piece)):
        return None
    inside = floor.intersection(piece.footprint).area / piece.footprint.area
    if not piece.kind.traits.solid and inside >= _AREA_IN_TRENCH:
        message = _(
            "{name} reaches past the trench's walls, where it has no effect. Resize or turn it to fit."
        )
        return warning("past-the-wall", [piece.id], message.format(name=name))
    if inside > TOLERANCE:
        message = _("{name} is partly outside the trench. Move or turn it until it lies between the walls.")
    else:
        message = _("{name} is not in a trench. Move it between the walls.")
    return error("not-in-trench", [piece.id], message.format(name=name))


def check_overlaps(scenario: Scenario) -> Iterator[Problem]:
    pieces = [piece for piece in scenario.pieces() if piece.kind.traits.in_play]
    tree = STRtree([piece.footprint for piece in pieces])
    for number, piece in enumerate(pieces):
        earlier = (pieces[other] for other in sorted(tree.query(piece.footprint).tolist()) if other < number)
        clashes = (_clash(scenario, other, piece) for other in earlier)
        yield from islice(filter(None, clashes), _MOST_OVERLAPS_EACH)


def _clash(scenario: Scenario, one: Piece, other: Piece) -> Problem | None:
    blocking = [piece.kind.traits.solid or piece.kind is Kind.DEPLOYMENT_ZONE for piece in (one, other)]
    if all(blocking):
        under_a_zone = Kind.DEPLOYMENT_ZONE in (one.kind, other.kind) and any(
            map(scenario.in_trench, (one, other))
        )
        if under_a_zone or not one.footprint.intersects(_core(other)):
            return None
        report, message = error, _("{name} overlaps {other}. Move them apart.")
    elif {one.kind, other.kind} == {Kind.ENTRY_AREA, Kind.FIRING_POSITION} and one.footprint.intersects(
        _core(other)
    ):
        report, message = (
            warning,
            _("{name} overlaps {other}, so ships can skip the trench run. Move them apart."),
        )
    else:
        return None
    return report(
        "overlap", [other.id, one.id], message.format(name=display_name(other), other=display_name(one))
    )


def _core(piece: Piece) -> BaseGeometry:
    """The footprint less its very rim, so that touching is not overlapping."""
    return rectangle(piece.center, (piece.size[0] - 2 * GRAZE, piece.size[1] - 2 * GRAZE), piece.angle)
