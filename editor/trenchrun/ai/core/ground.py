"""Places on the table: what lies there, and what a maneuver meets on its way."""

from math import cos, radians, sin, sqrt

from trenchrun.ai.core.compiling import inner, routine
from trenchrun.ai.core.records import (
    ENTRY,
    FAR,
    FIRING,
    KEPT,
    MINE,
    NONE,
    OBSTACLE,
    OUTCOME,
    Contact,
    Mark,
    Piece,
    Place,
    Scene,
    Spot,
    Way,
)
from trenchrun.geometry.measures import RANGE_BAND, TEMPLATE_WIDTH, TOLERANCE

_CHORDS = 3
"""A curved template is taken as this many straight pieces."""
_ROOM_TO_TURN = 8.4
"""Half bases from the edge, beyond which any ship can turn round."""


@inner
def place_of(row: Piece | Spot | Mark | Contact) -> Place:
    return Place(row.x, row.y, row.heading, row.cos, row.sin)


@inner
def spot(scene: Scene, piece: int, run: int, number: int) -> Spot:
    return scene.spots[(piece * 3 + run) * KEPT + number]


@inner
def stand_of(scene: Scene, piece: int) -> tuple[Place, bool]:
    """Its place and zone: those that its dial is set for, or else its own."""
    if scene.minds[piece].stands == 1:
        outcome = spot(scene, piece, OUTCOME, 0)
        return place_of(outcome), outcome.in_trench
    return place_of(scene.pieces[piece]), scene.pieces[piece].in_trench


@inner
def put(one: Spot, at: Place, in_trench: bool) -> None:
    one.x, one.y, one.heading, one.cos, one.sin = at
    one.in_trench = in_trench
    one.entering = one.needs_action = False


@inner
def shifted(at: Place, right: float, ahead: float) -> Place:
    x, y = at.x + right * at.cos - ahead * at.sin, at.y + right * at.sin + ahead * at.cos
    return Place(x, y, at.heading, at.cos, at.sin)


@inner
def moved(at: Place, right: float, ahead: float, turn: float) -> Place:
    there, heading = shifted(at, right, ahead), at.heading + turn
    return Place(there.x, there.y, heading, cos(radians(heading)), sin(radians(heading)))


@inner
def after(at: Place, way: Way) -> Place:
    there = shifted(at, way.right, way.ahead)
    c, s = at.cos * way.cos - at.sin * way.sin, at.sin * way.cos + at.cos * way.sin
    return Place(there.x, there.y, at.heading + way.turn, c, s)


@inner
def length(dx: float, dy: float) -> float:
    return sqrt(dx * dx + dy * dy)


@inner
def depth(a: Place, a_across: float, a_along: float, b: Place, b_across: float, b_along: float) -> float:
    """How deep two rectangles overlap. When negative, they are at least that far apart."""
    dx, dy = b.x - a.x, b.y - a.y
    c, s = abs(a.cos * b.cos + a.sin * b.sin), abs(a.cos * b.sin - a.sin * b.cos)
    return min(
        a_across + b_across * c + b_along * s - abs(dx * a.cos + dy * a.sin),
        a_along + b_across * s + b_along * c - abs(dy * a.cos - dx * a.sin),
        b_across + a_across * c + a_along * s - abs(dx * b.cos + dy * b.sin),
        b_along + a_across * s + a_along * c - abs(dy * b.cos - dx * b.sin),
    )


@inner
def on_mark(at: Place, half: float, mark: Mark) -> bool:
    return depth(at, half, half, place_of(mark), mark.across, mark.along) > TOLERANCE


@inner
def cell_at(scene: Scene, in_trench: bool, at: Place) -> int:
    """Negative if the point is off the map, or off the trench floor."""
    grid = scene.grids[int(in_trench)]
    column, row = (at.x - grid.x) * grid.scale, (at.y - grid.y) * grid.scale
    if column < 0 or row < 0 or column >= grid.columns or row >= grid.rows:
        return -1
    return int(scene.cells[grid.first_cell + int(column) * grid.rows + int(row)])


@inner
def charted(scene: Scene, chart: int, in_trench: bool, at: Place) -> float:
    """The rounds to a chart's goal, or FAR."""
    cell, grid = cell_at(scene, in_trench, at), scene.grids[int(in_trench)]
    if cell < 0:
        return FAR
    facing = int((at.heading + 3600) * grid.headings / 360 + 0.5) % grid.headings
    return min(FAR, float(scene.figures[chart + grid.first_figure + cell * grid.headings + facing]))


@inner
def rounds_from(scene: Scene, chart: int, in_trench: bool, at: Place) -> float:
    """If need be by leaving the trench and coming round again."""
    aloft = charted(scene, chart, False, at)
    return min(aloft + 1, charted(scene, chart, True, at)) if in_trench else aloft


@inner
def on_map(scene: Scene, at: Place, half: float) -> bool:
    reach, layout = half * (abs(at.cos) + abs(at.sin)), scene.layout[0]
    return reach <= at.x <= layout.width - reach and reach <= at.y <= layout.length - reach


@inner
def between_walls(scene: Scene, at: Place, half: float) -> bool:
    if cell_at(scene, True, at) < 0:
        return False
    for number in range(len(scene.walls)):
        if on_mark(at, half, scene.walls[number]):
            return False
    return True


@inner
def can_enter(scene: Scene, piece: Piece, at: Place) -> bool:
    """M8.3, as far as the ship's place goes."""
    inset = 0.0 if scene.layout[0].enter_by_touch else piece.half * 2
    for number in range(len(scene.marks)):
        mark = scene.marks[number]
        if mark.kind == ENTRY and mark.side == piece.side:
            inside = depth(at, piece.half, piece.half, place_of(mark), mark.across, mark.along)
            if inside >= inset - TOLERANCE:
                return between_walls(scene, at, piece.half)
    return False


@inner
def crosses(start: Place, end: Place, half: float, way: Way, mark: Mark) -> bool:
    """Whether the base ends on the mark, or the template lies over it."""
    reach = way.length / 2 + 3 * half
    dx, dy = (start.x + end.x) / 2 - mark.x, (start.y + end.y) / 2 - mark.y
    if abs(dx * mark.cos + dy * mark.sin) > mark.across + reach:
        return False
    if abs(dy * mark.cos - dx * mark.sin) > mark.along + reach:
        return False
    if on_mark(end, half, mark):
        return True
    chords = _CHORDS if way.bend else 1
    step = way.bend / chords
    along = way.radius * sin(radians(abs(step) / 2)) if way.bend else way.length / 2
    at = moved(start, 0.0, -half, 180.0) if way.backward else shifted(start, -way.shift, half)
    for chord in range(chords if way.length else 0):
        turn = step if chord else step / 2 + way.angle
        at = shifted(moved(at, 0.0, 0.0, turn) if turn else at, 0.0, along)
        if depth(at, TEMPLATE_WIDTH / 2, along, place_of(mark), mark.across, mark.along) > TOLERANCE:
            return True
        at = shifted(at, 0.0, along)
    return False


@inner
def hits_wall(scene: Scene, start: Place, end: Place, half: float, way: Way) -> bool:
    if cell_at(scene, True, end) < 0:
        return True
    for number in range(len(scene.walls)):
        if crosses(start, end, half, way, scene.walls[number]):
            return True
    return False


@inner
def obstacles_met(scene: Scene, start: Place, end: Place, half: float, way: Way, in_trench: bool) -> int:
    count = 0
    for number in range(len(scene.marks)):
        mark = scene.marks[number]
        if mark.kind == OBSTACLE and mark.in_trench == in_trench and crosses(start, end, half, way, mark):
            count += 1
    return count


@inner
def mines_met(scene: Scene, start: Place, end: Place, half: float, way: Way, in_trench: bool) -> float:
    """The damage to be expected of them."""
    damage = 0.0
    for number in range(len(scene.marks)):
        mark = scene.marks[number]
        if mark.kind == MINE and mark.in_trench == in_trench and crosses(start, end, half, way, mark):
            damage += mark.points
    return damage


@inner
def stands_on(scene: Scene, kind: int, at: Place, half: float, in_trench: bool) -> bool:
    for number in range(len(scene.marks)):
        mark = scene.marks[number]
        if mark.kind == kind and mark.in_trench == in_trench and on_mark(at, half, mark):
            return True
    return False


@inner
def part_way(start: Place, way: Way, share: float) -> Place:
    """Where a ship stands after that share of a maneuver, by a parabola between its two ends."""
    bend = radians(abs(way.bend))
    corner = way.ahead - abs(way.right) * cos(bend) / sin(bend) if way.bend else way.ahead / 2
    if way.bend and way.backward:
        corner = way.ahead / 2
    aside = share * share if way.bend else share
    ahead = 2 * share * (1 - share) * corner + share * share * way.ahead
    return moved(start, way.right * aside, ahead, way.bend * share + way.angle)


@routine
def has_shot(scene: Scene, piece: Piece, at: Place, can_act: bool) -> bool:
    """Whether a runner in the trench could fire on its target, or lock a port and fire on it (M13)."""
    if piece.aim != NONE:
        target = scene.pieces[piece.aim]
        dx, dy = target.x - at.x, target.y - at.y
        ahead, aside = dy * at.cos - dx * at.sin, abs(dx * at.cos + dy * at.sin)
        in_range = length(dx, dy) - piece.half - target.half < 3 * RANGE_BAND
        return target.flies or (in_range and ahead * piece.arc_sin - aside * piece.arc_cos > 0)
    if not stands_on(scene, FIRING, at, piece.half, True) or stands_on(scene, OBSTACLE, at, piece.half, True):
        return False
    for number in range(scene.layout[0].pieces):
        port = scene.pieces[number]
        if port.port and port.open:
            dx, dy = port.x - at.x, port.y - at.y
            gap = -depth(at, piece.half, piece.half, place_of(port), port.half, port.half)
            ahead, aside = dy * at.cos - dx * at.sin, abs(dx * at.cos + dy * at.sin)
            near = max(gap, length(dx, dy) - 1.3 * (piece.half + port.half)) <= 3 * RANGE_BAND
            aimed = (
                near and gap > RANGE_BAND and ahead * piece.arc_sin - aside * piece.arc_cos > -port.half / 2
            )
            if (aimed or not scene.layout[0].arc_and_range) and (piece.lock == number or (can_act and near)):
                return True
    return False


@inner
def is_calm(way: Way) -> bool:
    return way.stress <= 0 and not (way.backward or way.sideslip or way.reverses)


@inner
def _has_room_ahead(scene: Scene, at: Place, half: float) -> bool:
    far, layout, clear = shifted(at, 0.0, _ROOM_TO_TURN * half), scene.layout[0], 1.5 * half + 6
    return clear < far.x < layout.width - clear and clear < far.y < layout.length - clear


@inner
def _stays_on(scene: Scene, piece: Piece, at: Place, number: int) -> bool:
    way = scene.ways[number]
    return is_calm(way) and not way.steered and on_map(scene, after(at, way), piece.half)


@routine
def _stays_on_twice(scene: Scene, piece: Piece, at: Place) -> bool:
    ways = range(piece.first_way, piece.first_way + piece.ways)
    for first in ways:
        if _stays_on(scene, piece, at, first):
            once = after(at, scene.ways[first])
            for second in ways:
                if _stays_on(scene, piece, once, second):
                    return True
    return False


@routine
def edge_risk(scene: Scene, piece: Piece, at: Place) -> float:
    """1 if it cannot stay on the map for three moves; a little if an ion token could take it off."""
    layout, room = scene.layout[0], _ROOM_TO_TURN * piece.half / 2
    middle = shifted(at, 0.0, room)
    if min(middle.x, middle.y, layout.width - middle.x, layout.length - middle.y) > room + 30:
        return 0.0
    drift = shifted(at, 0.0, 3 * piece.half + 70)
    slight = 0.0 if 0 < drift.x < layout.width and 0 < drift.y < layout.length else 0.15
    for first in range(piece.first_way, piece.first_way + piece.ways):
        if _stays_on(scene, piece, at, first):
            once = after(at, scene.ways[first])
            if _has_room_ahead(scene, once, piece.half) or _stays_on_twice(scene, piece, once):
                return slight
    return 1.0


@routine
def _has_clean_dial(scene: Scene, piece: Piece, at: Place) -> bool:
    for number in range(piece.first_way, piece.first_way + piece.ways):
        way = scene.ways[number]
        if is_calm(way):
            end = after(at, way)
            if not hits_wall(scene, at, end, piece.half, way):
                return edge_risk(scene, piece, end) < 1
    return False


@routine
def can_fly_on(scene: Scene, piece: Piece, at: Place) -> bool:
    """In the trench. One clean round is enough, because the ship can leave by action after it (M8.4)."""
    for number in range(piece.first_lead, piece.first_lead + piece.leads):
        way = scene.ways[number]
        end = after(at, way)
        if not hits_wall(scene, at, end, piece.half, way) and _has_clean_dial(scene, piece, end):
            return True
    return not piece.leads and _has_clean_dial(scene, piece, at)
