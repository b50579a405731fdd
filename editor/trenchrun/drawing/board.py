"""A scenario as shapes: the surface, each element, and the whole map."""

import math
import re
from collections.abc import Container
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, assert_never

import shapely

from trenchrun.cards.squad import Side
from trenchrun.design.trench.course import distance_along, nearest_course
from trenchrun.drawing.lettering import fitted_size
from trenchrun.drawing.pictures import backed, background_shapes, is_on_trench_floor, landscape, placed_shapes
from trenchrun.drawing.scenery import markings
from trenchrun.drawing.scenery.emplacements import SIDE, accent, arc_fan, emplacement, halo, shield_ring
from trenchrun.drawing.scenery.fittings import PENCIL
from trenchrun.drawing.scenery.surface import surface
from trenchrun.drawing.scenery.trench import RIM, plain_trench_shapes, trench_shapes
from trenchrun.drawing.shapes import Align, Bounds, Circle, Group, Shape, Style, Text, box, grown, rectangle
from trenchrun.drawing.sketch import bearing
from trenchrun.drawing.themes import Theme
from trenchrun.geometry import footprints
from trenchrun.geometry.pose import rotated
from trenchrun.language import _
from trenchrun.pictures.picture import Picture
from trenchrun.scenario.elements import KIND_ORDER, Element, Kind, Piece, Trench, display_name
from trenchrun.scenario.model import Board, Scenario

_MOST_TRENCHES = 24
_MOST_TRENCH_POINTS = 400
_LONGEST_TRENCHES = 60_000
"""Past any of these, trenches are drawn plain, as one area."""
_NAME_ROOM = 50.0
_MOST_NAME_PLACES = 40
_NAME_SHARES = (markings.NamePlace().share, 0.55, 0.35)


class _Look(NamedTuple):
    """What a piece's picture takes from the rest of the scenario."""

    caption: str = ""
    course: float = 0.0
    """The turn of an entry area's arrows."""
    name_place: markings.NamePlace = markings.NamePlace()


@lru_cache(maxsize=8)
def board_shapes(
    board: Board, theme: Theme, bleed: float = 0.0, background: Picture | None = None
) -> tuple[Shape, ...]:
    """The bare surface or else the background, reaching `bleed` (at most 25 mm) past each edge."""
    whole = grown((0, 0, board.width, board.length), bleed)
    if background:
        return rectangle(whole, Style(theme.ground)), *background_shapes(background, board, theme, bleed)
    plates = surface(whole[2], whole[3], theme.solid)
    return rectangle(whole, Style(theme.ground)), Group(plates, clip=[box(*whole)])


def drawing_order(scenario: Scenario) -> list[Element]:
    on_floor = {piece.id for piece in scenario.placed_pictures if is_on_trench_floor(scenario, piece)}
    floor = KIND_ORDER[Kind.TRENCH] + 0.5
    return sorted(scenario.elements, key=lambda one: floor if one.id in on_floor else drawing_rank(one))


def drawing_rank(element: Element) -> float:
    """The lowest is drawn first. A zone in the trench lies on the entry area, not under the trench."""
    if isinstance(element, Piece) and element.in_trench:
        return KIND_ORDER[Kind.ENTRY_AREA] + 0.5
    return KIND_ORDER[element.kind]


def element_shapes(scenario: Scenario, element: Element, theme: Theme) -> tuple[Shape, ...]:
    """The same objects come back for as long as the element looks the same."""
    if isinstance(element, Piece) and element.kind is Kind.PICTURE:
        return placed_shapes(scenario, element)
    if isinstance(element, Piece):
        course = _course(scenario, element) if element.kind is Kind.ENTRY_AREA else 0
        place = _clear_place(scenario, element) if element.kind is Kind.AREA else markings.NamePlace()
        shapes = _piece_shapes(element, _Look(_caption(scenario, element), course, place), theme)
        return backed(scenario, element, shapes, theme)
    if _is_maze(scenario):
        first = element.id == scenario.trenches[0].id
        return plain_trench_shapes(scenario.trench_floor, theme) if first else ()
    neighbours = tuple(
        other
        for other in scenario.trenches
        if other.id != element.id and shapely.dwithin(other.footprint, element.footprint, 2 * RIM)
    )
    return trench_shapes(element, neighbours, theme)


def scenario_shapes(
    scenario: Scenario, theme: Theme, bleed: float = 0.0, hidden: Container[str] = ()
) -> tuple[Shape, ...]:
    """The whole map, in board coordinates. A port that is `hidden` still turns the entry area's arrows."""
    board, shown = scenario.board, (one for one in drawing_order(scenario) if one.id not in hidden)
    elements = [shape for one in shown for shape in element_shapes(scenario, one, theme)]
    edge = box(*grown((0, 0, board.width, board.length), bleed))
    ground = board_shapes(board, theme, bleed, scenario.picture(board.background))
    return (*ground, Group([*_clearings(scenario, theme), *elements], clip=[edge]))


def scenario_in(scenario: Scenario, theme: Theme, bounds: Bounds) -> Group:
    """The whole map, as large as fits in the middle of `bounds`."""
    return board_in(scenario.board, scenario_shapes(scenario, theme), bounds)


def board_in(board: Board, shapes: tuple[Shape, ...], bounds: Bounds) -> Group:
    """Shapes in board coordinates, scaled so that the board fits in the middle of `bounds`."""
    left, bottom, right, top = bounds
    scale = min((right - left) / board.width, (top - bottom) / board.length)
    corner = ((left + right - scale * board.width) / 2, (bottom + top - scale * board.length) / 2)
    return Group(shapes, corner, scale=scale)


def kind_shapes(kind: Kind, theme: Theme, side: Side | None = None) -> tuple[Shape, ...]:
    """A square sample of the kind about the origin, for an icon."""
    if kind is Kind.TRENCH:
        trench = trench_shapes(Trench("", ((0, -60), (0, 60)), 48), (), theme)
        return (Group(trench, clip=[box(-40, -40, 40, 40)]),)
    if kind.traits.emplacement:
        return (emplacement(kind, theme, side or Side.IMPERIAL),)
    ground = rectangle((-20, -20, 20, 20), Style(theme.ground))
    if kind is Kind.PICTURE:
        return ground, *landscape(theme)
    if kind is Kind.DEPLOYMENT_ZONE:
        zone = markings.deployment_zone((SIDE, SIDE), side, "", 0, theme).shapes[:-1]
        return ground, *zone, Group(markings.emblem(side, theme.side(side)), scale=11)
    return ground, *_art(Piece("", kind, (0, 0), side=side, text="Aa"), _Look(), theme)


def token_shapes(piece: Piece, theme: Theme) -> Group:
    """An emplacement with its number and its arc, at true size about the origin."""
    colour, scale = accent(piece.kind, theme, piece.owner), min(piece.size) / SIDE
    shapes: list[Shape] = [emplacement(piece.kind, theme, piece.owner)]
    if piece.size[0] != piece.size[1]:
        shapes.insert(0, markings.plinth((piece.size[0] / scale, piece.size[1] / scale), colour, theme))
    if piece.arc and piece.arc < 360:
        shapes.append(Group([arc_fan(piece.arc, SIDE, colour, theme)], clip=[box(-20, -20, 20, 20)]))
    if number := re.fullmatch(rf"{piece.kind.traits.id_stem}-([0-9]+)", piece.id):
        size = fitted_size(number[1], 5.6, 6, bold=True)
        shapes.append(Text(number[1], (17.6, -17.4), size, colour, True, Align.RIGHT))
    return Group(shapes, scale=scale)


def _clearings(scenario: Scenario, theme: Theme) -> list[Shape]:
    """Bare paper round what stands on the surface, which would be lost among the panels' outlines."""
    pieces = (
        []
        if theme.solid or scenario.board.background
        else scenario.pieces(Kind.POWER_STATION, Kind.SURFACE_TURRET)
    )
    style = Style(theme.ground, PENCIL, 0.3)
    return [Circle(piece.center, math.hypot(*piece.size) / 2 + 14, style) for piece in pieces]


def _caption(scenario: Scenario, piece: Piece) -> str:
    """The words on or under it: its own name, the groups that deploy in it, or what it is."""
    if piece.kind is Kind.DEPLOYMENT_ZONE:
        groups = ", ".join(group.label for group in scenario.groups if group.zone == piece.id)
        usual = _("Imperial deployment") if piece.side is Side.IMPERIAL else _("Rebel deployment")
        return piece.name or groups or usual
    if piece.kind is Kind.ENTRY_AREA and piece.side:
        only = _("{name}: Rebels only") if piece.side is Side.REBEL else _("{name}: Empire only")
        return only.format(name=piece.name or piece.kind.label)
    if piece.kind is Kind.AREA:
        return display_name(piece)
    return piece.name or ("" if piece.kind.traits.solid else piece.kind.label)


@lru_cache(maxsize=4096)
def _piece_shapes(piece: Piece, look: _Look, theme: Theme) -> tuple[Shape, ...]:
    art = Group(_art(piece, look, theme), piece.center, piece.angle)
    if not (look.caption and piece.kind.traits.solid):
        return (art,)
    tab = markings.name_tab(look.caption, (3 * SIDE, SIDE), 13, theme.ink, theme)
    return art, Group([tab], (piece.center[0], piece.footprint.bounds[1] - 4 - tab.bounds[3]))


def _art(piece: Piece, look: _Look, theme: Theme) -> list[Shape]:
    """About the origin, at angle 0."""
    size, caption, course = piece.size, look.caption.upper(), look.course
    match piece.kind:
        case Kind.DEPLOYMENT_ZONE:
            turn = _upright(piece, 90 if size[1] > size[0] else 0)
            return [markings.deployment_zone(size, piece.side, caption, turn, theme)]
        case Kind.ENTRY_AREA:
            return [markings.entry_area(size, caption, course, _upright(piece, course), theme, piece.side)]
        case Kind.FIRING_POSITION:
            return [markings.firing_position(size, caption, _upright(piece, 0), theme)]
        case Kind.AREA:
            return [markings.named_area(size, caption, _upright(piece, 0), look.name_place, theme)]
        case Kind.OBSTACLE:
            return [markings.obstacle(size, theme)]
        case Kind.LABEL:
            return [markings.label(size, piece.text, theme)]
        case Kind.EXHAUST_PORT | Kind.TRENCH_TURRET | Kind.SURFACE_TURRET | Kind.POWER_STATION | Kind.TARGET:
            return _standing(piece, theme)
        case Kind.PICTURE | Kind.TRENCH:  # These are drawn from more than a piece holds.
            return []
        case _:
            assert_never(piece.kind)


def _standing(piece: Piece, theme: Theme) -> list[Shape]:
    """An emplacement's token, with what surrounds it on the map."""
    token = token_shapes(piece, theme)
    beneath: list[Shape] = [halo(piece.kind, theme)] if theme.solid else []
    if piece.arc and piece.arc < 360:
        beneath.append(arc_fan(piece.arc, 1.6 * SIDE, accent(piece.kind, theme), theme))
    if piece.shielded_by:
        beneath.append(
            Group([shield_ring(theme)], scale=math.hypot(*piece.size) / token.scale / math.hypot(SIDE, SIDE))
        )
    return [Group([*beneath, *token.shapes], scale=token.scale)]


def _upright(piece: Piece, turn: float) -> float:
    """`turn`, or its opposite if that keeps words from standing on their heads."""
    return (turn + 180) % 360 if 90 < (piece.angle + turn) % 360 <= 270 else turn


def _course(scenario: Scenario, entry: Piece) -> float:
    """The quarter turn that points an entry area's arrows along its trench, towards its port."""
    if not scenario.trenches or _is_maze(scenario):
        return 0
    trench = nearest_course(scenario.trenches, entry.center)
    path, here = shapely.LineString(trench.path), distance_along(trench, entry.center)
    port = min(scenario.pieces(Kind.EXHAUST_PORT), key=lambda one: path.distance(one.footprint), default=None)
    goal = path.project(port.footprint.centroid) if port else path.length
    behind, ahead = (path.interpolate(max(0, here + step)) for step in (-1, 1))
    heading = bearing((behind.x, behind.y), (ahead.x, ahead.y)) + (-90 if goal >= here else 90)
    return round((heading - entry.angle) / 90) % 4 * 90


def _clear_place(scenario: Scenario, area: Piece) -> markings.NamePlace:
    """The lowest place where no piece is in the way of its name; failing that, where nothing stands on it."""
    angle, (across, along) = area.angle + _upright(area, 0), area.size
    marked = [one.footprint for one in scenario.pieces() if one.kind.traits.in_play]
    solid = [one.footprint for one in scenario.pieces() if one.kind.traits.solid]
    room, (x, y) = min(_NAME_ROOM, along), area.center
    lifts = [lift for step in range(_MOST_NAME_PLACES) if (lift := step * room / 2) + room <= along]
    for things, share in [(marked, _NAME_SHARES[0]), *((solid, share) for share in _NAME_SHARES)]:
        for lift in lifts:
            middle = rotated((x, y + lift + (room - along) / 2), angle, area.center)
            tab = footprints.rectangle(middle, (share * across, room), angle)
            if not (things and shapely.intersects(tab, things).any()):
                return markings.NamePlace(lift, share)
    return markings.NamePlace()


def _is_maze(scenario: Scenario) -> bool:
    trenches = scenario.trenches
    return (
        len(trenches) > _MOST_TRENCHES
        or sum(len(trench.path) for trench in trenches) > _MOST_TRENCH_POINTS
        or sum(math.dist(*leg) + trench.width for trench in trenches for leg in pairwise(trench.path))
        > _LONGEST_TRENCHES
    )
