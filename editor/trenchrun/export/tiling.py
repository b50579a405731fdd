"""Works out which sheets cover a board or a strip, on as few of them as it can find."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import pairwise, product

import numpy as np
import shapely
from shapely.affinity import rotate
from shapely.geometry.base import BaseGeometry

from trenchrun import limits
from trenchrun.drawing.shapes import Bounds, grown
from trenchrun.drawing.sketch import bearing
from trenchrun.errors import InputError
from trenchrun.export.paper import Paper
from trenchrun.geometry.footprints import polygons
from trenchrun.geometry.measures import TOLERANCE
from trenchrun.geometry.pose import Point, Size
from trenchrun.language import _
from trenchrun.scenario.elements import Trench
from trenchrun.scenario.model import Board

CAPTION = 11.5
"""The depth of the band, inside the margin, that holds a sheet's label and its check bars."""
_SEARCHED_CORNERS = 600
"""A strip with more corners than this is covered without a search."""
_OFFSETS = 6


class Edge(Enum):
    """Anticlockwise."""

    TOP = "↑"
    LEFT = "←"
    BOTTOM = "↓"
    RIGHT = "→"


@dataclass(frozen=True)
class Frame:
    """One way to use the paper."""

    page: Size
    margin: float
    overlap: float
    side_caption: bool
    """The caption runs up the right side, instead of along the bottom."""

    @property
    def window(self) -> Bounds:
        """The part of the page that shows the map."""
        left, bottom, right, top = grown((0, 0, *self.page), -self.margin)
        return (
            (left, bottom, right - CAPTION, top)
            if self.side_caption
            else (left, bottom + CAPTION, right, top)
        )

    @property
    def step(self) -> Size:
        left, bottom, right, top = self.window
        return right - left - self.overlap, top - bottom - self.overlap


@dataclass(frozen=True)
class Sheet:
    label: str
    cell: Bounds
    """Its share of the turned map. It shows half the overlap more on every side."""


@dataclass(frozen=True)
class Seam:
    """Where a sheet meets a neighbour."""

    edge: Edge
    neighbour: str
    start: Point
    end: Point


@dataclass(frozen=True)
class Tiling:
    frame: Frame
    sheets: tuple[Sheet, ...]
    angle: float = 0.0
    """The map is turned this far about its origin before it is cut up."""

    @cached_property
    def seams(self) -> dict[str, list[Seam]]:
        """By the sheet's label."""
        found: dict[str, list[Seam]] = {sheet.label: [] for sheet in self.sheets}
        for axis, (before, after) in enumerate([(Edge.LEFT, Edge.RIGHT), (Edge.BOTTOM, Edge.TOP)]):
            starting = defaultdict(list)
            for sheet in self.sheets:
                starting[round(sheet.cell[axis])].append(sheet)
            for sheet in self.sheets:
                at = sheet.cell[axis + 2]
                for other in (one for near in (-1, 0, 1) for one in starting[round(at) + near]):
                    low = max(sheet.cell[1 - axis], other.cell[1 - axis])
                    high = min(sheet.cell[3 - axis], other.cell[3 - axis])
                    if high - low > 1 and abs(other.cell[axis] - at) < TOLERANCE:
                        ends = ((low, at), (high, at)) if axis else ((at, low), (at, high))
                        found[sheet.label].append(Seam(after, other.label, *ends))
                        found[other.label].append(Seam(before, sheet.label, *ends))
        return found


def frames(paper: Paper, margin: float, overlap: float) -> list[Frame]:
    """The handiest first."""
    upright, wide = (paper.width, paper.height), (paper.height, paper.width)
    ways = ((upright, False), (wide, False), (wide, True), (upright, True))
    return [Frame(page, margin, overlap, side) for page, side in ways]


def tile_board(board: Board, choices: list[Frame]) -> Tiling:
    """A grid from the top left corner: A1, A2 and so on along the first row."""

    def counts(frame: Frame) -> list[int]:
        sides = zip((board.width, board.length), frame.step, strict=True)
        return [max(1, math.ceil((side - frame.overlap - TOLERANCE) / step)) for side, step in sides]

    frame = min(choices, key=lambda choice: math.prod(counts(choice)))
    columns, rows = counts(frame)
    refuse_if_too_many(columns * rows)
    (width, height), inset = frame.step, frame.overlap / 2
    corners = [
        (inset + column * width, board.length - inset - (row + 1) * height)
        for row, column in product(range(rows), range(columns))
    ]
    labels = [f"{letters(row)}{column + 1}" for row, column in product(range(rows), range(columns))]
    return Tiling(frame, _sheets(labels, corners, frame))


def tile_strip(strip: BaseGeometry, trenches: tuple[Trench, ...], choices: list[Frame]) -> Tiling:
    """Tries each frame, each way of turning a long leg upright, and rows or columns that slide apart."""
    search = shapely.get_num_coordinates(strip) <= _SEARCHED_CORNERS
    legs = sorted((leg for one in trenches for leg in pairwise(one.path)), key=lambda leg: -math.dist(*leg))
    angles = dict.fromkeys([0.0, *(round(-bearing(*leg), 6) % 90 for leg in legs[: 3 if search else 0])])
    turned = {angle: rotate(strip, angle, origin=(0, 0)) for angle in angles}
    offsets = range(_OFFSETS if search else 1)
    corners, frame, angle = min(
        (
            (list(_cover(turned[angle], frame.step, axis, offset / _OFFSETS)), frame, angle)
            for angle, offset, axis, frame in product(angles, offsets, (0, 1), choices)
        ),
        key=lambda found: len(found[0]),
    )
    refuse_if_too_many(len(corners))
    corners.sort(key=lambda corner: (-round(corner[1]), corner[0]))
    return Tiling(frame, _sheets([f"S{n + 1}" for n in range(len(corners))], corners, frame), angle)


def letters(number: int) -> str:
    """A, B, ... Z, AA, AB from 0."""
    return (letters(number // 26 - 1) if number >= 26 else "") + chr(ord("A") + number % 26)


def refuse_if_too_many(pages: int) -> None:
    if pages > limits.PAGES:
        raise InputError(
            _(
                "This would take {pages} pages, past the limit of {limit}. "
                "Choose larger paper, a smaller margin or overlap, or the mat layout."
            ).format(pages=pages, limit=limits.PAGES)
        )


def _sheets(labels: list[str], corners: list[Point], frame: Frame) -> tuple[Sheet, ...]:
    width, height = frame.step
    pairs = zip(labels, corners, strict=True)
    return tuple(Sheet(label, (x, y, x + width, y + height)) for label, (x, y) in pairs)


def _cover(strip: BaseGeometry, step: Size, axis: int, offset: float) -> Iterator[Point]:
    """Cuts it into bands along `axis`, and lays sheets end to end on what each band holds."""
    bounds, other = strip.bounds, 1 - axis
    starts = np.arange(bounds[axis] - offset * step[axis], bounds[axis + 2] - TOLERANCE, step[axis])
    bands = np.tile(bounds, (len(starts), 1))
    bands[:, axis], bands[:, axis + 2] = starts, starts + step[axis]
    for start, held in zip(starts.tolist(), shapely.intersection(shapely.box(*bands.T), strip), strict=True):
        covered = -math.inf
        for low, high in sorted((part.bounds[other], part.bounds[other + 2]) for part in polygons(held)):
            while covered < high - TOLERANCE:
                at = max(covered, low)
                yield (at, start) if axis else (start, at)
                covered = at + step[other]
