"""Seats pieces in a trench: turrets flush against a wall, the port and the areas on its centre line."""

import math
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from trenchrun.design.trench.segments import Segment, segments
from trenchrun.geometry.footprints import polygons, vertices
from trenchrun.geometry.measures import TOLERANCE
from trenchrun.scenario.elements import TURRETS, Kind, Piece
from trenchrun.scenario.model import Scenario

AREAS = (Kind.ENTRY_AREA, Kind.FIRING_POSITION)


def spans_trench(piece: Piece) -> bool:
    """Whether it is marked on a trench's floor, from wall to wall."""
    return piece.kind in AREAS or piece.in_trench


def keeps_to_centre_line(piece: Piece) -> bool:
    return spans_trench(piece) or piece.kind is Kind.EXHAUST_PORT


class Walls:
    """The walls of all trenches, open where trenches join. Built once and asked many times."""

    def __init__(self, scenario: Scenario) -> None:
        self._floor: BaseGeometry = scenario.trench_floor
        # The floor lies to the left of every wall.
        self._walls = [
            wall
            for area in polygons(shapely.orient_polygons(self._floor.simplify(TOLERANCE)))
            for ring in (area.exterior, *area.interiors)
            for wall in segments(vertices(ring))
        ]
        self._centre_lines = [(line, t.width) for t in scenario.trenches for line in segments(t.path)]

    def seated(self, piece: Piece, reach: float) -> Piece | None:
        """The piece in its nearest seat, if its kind has one within `reach` of where it is."""
        if piece.kind in TURRETS:
            return self._against_wall(piece, reach)
        if keeps_to_centre_line(piece):
            return self._on_centre_line(piece, reach)
        return None

    def clears(self, turret: Piece) -> bool:
        """Whether no wall runs through it, and it is on its own side of them."""
        inside = turret.footprint.intersection(self._floor).area
        astray = turret.footprint.area - inside if turret.kind is Kind.TRENCH_TURRET else inside
        return astray <= TOLERANCE * turret.size[0] / 2

    def _against_wall(self, turret: Piece, reach: float) -> Piece | None:
        half = turret.size[0] / 2
        left = half if turret.kind is Kind.TRENCH_TURRET else -half
        spots = [(w.at(w.clamped(w.locate(turret.center)[0], half), left), w) for w in self._walls]
        near = [(far, spot, w) for spot, w in spots if (far := math.dist(spot, turret.center)) <= reach]
        seats = (
            replace(turret, center=spot, angle=_squared(turret.angle, wall, 90))
            for _far, spot, wall in sorted(near)
        )
        return next(filter(self.clears, seats), None)

    def _on_centre_line(self, piece: Piece, reach: float) -> Piece | None:
        spots = [(line.nearest(piece.center, piece.size[1] / 2), line, w) for line, w in self._centre_lines]
        if not spots:
            return None
        spot, line, width = min(spots, key=lambda found: math.dist(found[0], piece.center))
        if math.dist(spot, piece.center) > reach:
            return None
        size = (min(piece.size[0], width), piece.size[1]) if spans_trench(piece) else piece.size
        return replace(piece, center=spot, size=size, angle=_squared(piece.angle, line, 180))


def _squared(angle: float, line: Segment, period: float) -> float:
    """The angle nearest to `angle` that runs with the line, so that a piece keeps facing much as it did."""
    return round(line.heading + round((angle - line.heading) / period) * period, 6) % 360
