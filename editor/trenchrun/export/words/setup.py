"""Setting up with a tape measure: numbered steps, to edges and corners, from the table's nearest edges."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

import shapely
from shapely import Polygon

from trenchrun.cards.squad import Side
from trenchrun.drawing.board import drawing_rank
from trenchrun.export.tiles.strip import played_pieces, strip_pieces
from trenchrun.export.words.blocks import Block, Items, Paragraph
from trenchrun.export.words.clauses import opening_moves
from trenchrun.export.words.distances import EDGES, HAIR, Offset, distance, offsets, tape_size
from trenchrun.export.words.mission import Mission, map_name
from trenchrun.geometry.footprints import corners, polygons, vertices
from trenchrun.geometry.lengths import Unit
from trenchrun.geometry.pose import Point
from trenchrun.language import N_, _
from trenchrun.scenario.elements import TURRETS, Kind, Piece
from trenchrun.scenario.model import Board, Scenario

_FACING = (EDGES[1][1], EDGES[0][0], EDGES[1][0], EDGES[0][1])
"""For each quarter turn."""


class Printed(Enum):
    """What the printed sheets already place."""

    NOTHING = auto()
    STRIP = auto()
    TABLE = auto()


@dataclass(frozen=True)
class Step:
    text: str
    at: Point | None = None
    """Where its number goes on a diagram."""
    lines: tuple[Offset, ...] = ()


def setup(scenario: Scenario, unit: Unit, printed: Printed = Printed.NOTHING) -> list[Block]:
    steps = setup_steps(scenario, unit, printed)
    return [*how_to_measure(steps), Items(tuple(step.text for step in steps), numbered=True)]


def how_to_measure(steps: list[Step]) -> list[Block]:
    note = _(
        "Measure from the edge of the table to the nearest side or corner of each thing, not to its centre. "
        "Top, bottom, left and right are as on the map."
    )
    return [Paragraph(note, quiet=True)] if any(step.lines for step in steps) else []


def setup_steps(scenario: Scenario, unit: Unit, printed: Printed) -> list[Step]:
    board = scenario.board
    size = tape_size((board.width, board.length), unit)
    steps = [Step(_("Clear a table of {size}.").format(size=size))]
    if printed is Printed.TABLE:
        steps.append(Step(_("Join the map's sheets, and lay them on it. They place everything on the map.")))
    else:
        steps += (strip_steps if printed is Printed.STRIP else _trench_steps)(scenario, unit)
    for piece in to_lay_out(scenario, printed):
        steps += _piece_steps(scenario, piece, unit)
    return steps + opening_steps(scenario, unit)


def opening_steps(scenario: Scenario, unit: Unit) -> list[Step]:
    """Those that follow once the table is laid out."""
    start = min(scenario.rules.countdown.start, scenario.rules.countdown.maximum)
    countdown = _("Set the countdown to {start}.").format(start=start)
    mission = Mission(scenario, scenario.rules, unit)
    return [Step(text) for text in (*[countdown] * mission.has_countdown, *opening_moves(mission))]


def to_lay_out(scenario: Scenario, printed: Printed) -> list[Piece]:
    """The pieces whose places matter to the game, and which the sheets do not show."""
    if printed is Printed.TABLE:
        return []
    shown = {piece.id for piece in strip_pieces(scenario)} if printed is Printed.STRIP else set()
    return sorted((piece for piece in played_pieces(scenario) if piece.id not in shown), key=drawing_rank)


def strip_steps(scenario: Scenario, unit: Unit) -> list[Step]:
    """Two distances fix a straight, upright trench. Any other takes two corners, far apart."""
    steps = []
    for floor in _floors(scenario):
        if _is_upright_box(floor):
            text = N_(
                "Lay the strip with the trench's floor {across} and {along}. "
                "Measure to the inside of its walls."
            )
            steps.append(_step(text, floor, scenario.board, unit))
            continue
        points = shapely.points(_corners(floor.convex_hull))
        first = min(points, key=lambda point: (point.y, point.x))
        text = N_("Lay the strip with the trench's {corner} inside corner {across} and {along}.")
        steps.append(_step(text, first, scenario.board, unit, corner=_bearing(first, floor)))
        last = max(points, key=first.distance)
        text = N_("Turn it until the inside corner that is furthest from that one is {across} and {along}.")
        steps.append(_step(text, last, scenario.board, unit))
    return steps


def _bearing(corner: shapely.Point, floor: Polygon) -> str:
    """Tells the lowest corner from another as low."""
    level = sum(y < corner.y + HAIR for _x, y in _corners(floor)) > 1
    return _("bottom left") if level else _("lowest")


def _trench_steps(scenario: Scenario, unit: Unit) -> Iterator[Step]:
    for floor in _floors(scenario):
        if _is_upright_box(floor):
            yield _box_step(Kind.TRENCH.label, floor, scenario.board, unit)
        else:
            for ring in (floor.exterior, *floor.interiors):
                yield from _outline_steps(Kind.TRENCH.label, _corners(Polygon(ring)), scenario.board, unit)


def _piece_steps(scenario: Scenario, piece: Piece, unit: Unit) -> Iterator[Step]:
    name, board, token = map_name(scenario, piece), scenario.board, piece.kind.traits.solid
    if piece.in_trench:
        name = _("{name}, down in the trench").format(name=name)
    if piece.kind is Kind.ENTRY_AREA and piece.side:
        only = (
            _("{name}, for the Rebels only") if piece.side is Side.REBEL else _("{name}, for the Empire only")
        )
        name = only.format(name=name)
    square = _is_upright_box(piece.footprint)
    if not token:
        if square:
            yield _box_step(name, piece.footprint, board, unit)
        else:
            yield from _outline_steps(name, corners(piece.center, piece.size, piece.angle), board, unit)
    elif square:
        aimed = piece.kind in TURRETS and scenario.turret_arc(piece) < 360
        text = N_("{name}: {across} and {along}.")
        if aimed or abs(piece.size[0] - piece.size[1]) >= HAIR:
            text = N_("{name}: {across} and {along}, facing {edge}.")
        edge = _(_FACING[round(piece.angle / 90) % 4])
        yield _step(text, piece.footprint, board, unit, name=name, edge=edge)
    else:
        *_rear, right, left = shapely.points(corners(piece.center, piece.size, piece.angle))
        yield _step(
            N_("{name}: its front left corner is {across} and {along}."), left, board, unit, name=name
        )
        yield _step(N_("Turn it until its front right corner is {across} and {along}."), right, board, unit)


def _box_step(name: str, box: Polygon, board: Board, unit: Unit) -> Step:
    left, bottom, right, top = box.bounds
    width, length = right - left, top - bottom
    sizes = {"name": name, "width": distance(width, unit), "length": distance(length, unit)}
    across, along = offsets(box.bounds, board)
    for span, side, offset, depth in (
        (width, board.width, along, length),
        (length, board.length, across, width),
    ):
        if abs(span - side) < HAIR and abs(offset.length) < HAIR:
            text = _("{name}: mark a band {depth} deep along the whole of {edge}.")
            words = text.format(name=name, depth=distance(depth, unit), edge=_(offset.edge))
            return Step(words, (box.centroid.x, box.centroid.y), (offset,))
    text = N_(
        "{name}: mark a box {across} and {along}. "
        "It is {width} from left to right and {length} from bottom to top."
    )
    return _step(text, box, board, unit, **sizes)


def _outline_steps(name: str, points: list[Point], board: Board, unit: Unit) -> Iterator[Step]:
    texts = [
        N_("{name}: mark a corner {across} and {along}."),
        *[N_("Mark the next corner {across} and {along}.")] * (len(points) - 2),
        N_("Mark the last corner {across} and {along}, and join the corners in order."),
    ]
    for text, point in zip(texts, points, strict=False):
        yield _step(text, shapely.Point(point), board, unit, name=name)


def _step(text: str, thing: Polygon | shapely.Point, board: Board, unit: Unit, **fields: str) -> Step:
    across, along = offsets(thing.bounds, board)
    words = _(text).format(across=across.words(unit), along=along.words(unit), **fields)
    return Step(words, (thing.centroid.x, thing.centroid.y), (across, along))


def _floors(scenario: Scenario) -> list[Polygon]:
    return polygons(scenario.trench_floor.intersection(scenario.board.footprint))


def _corners(shape: shapely.Geometry) -> list[Point]:
    return vertices(shapely.simplify(shape, HAIR))[:-1]


def _is_upright_box(shape: Polygon) -> bool:
    return shape.buffer(HAIR, join_style="mitre").covers(shape.envelope)
