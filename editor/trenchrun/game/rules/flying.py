"""Executing one maneuver: the move, stress and obstacles."""

from collections.abc import Sequence

from shapely import Polygon

from trenchrun.game.mechanism.moments import (
    AFTER_MANEUVER,
    CHECKING_STRESS,
    MOVED,
    REPOSITIONED,
    STRESS_CHECKED,
    StressCheck,
)
from trenchrun.game.mechanism.values import IGNORES_OBSTACLES, SLIDES_OVER_OBSTACLES, Flight
from trenchrun.game.queries.flying import ends_of, preview_move, steering_limit, trouble
from trenchrun.game.queries.stats import player_of
from trenchrun.game.requests import ChooseEnd, ChoosePlace, Steer
from trenchrun.game.rules.bombs import cross_mines
from trenchrun.game.rules.damage import destroy, hit_obstacles
from trenchrun.game.rules.hearing import ask, hear
from trenchrun.game.rules.naming import told
from trenchrun.game.rules.tokens import give_tokens, remove_tokens
from trenchrun.game.state.acts import Act
from trenchrun.game.state.events import Moved, Repositioned
from trenchrun.game.state.referee import Referee, Steps
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import Flown, Harm
from trenchrun.game.state.tokens import Token
from trenchrun.geometry.blocks import Block, touch
from trenchrun.geometry.laying import ground_under
from trenchrun.geometry.maneuver_templates import leading
from trenchrun.geometry.maneuvers import Bearing, Colour, Maneuver
from trenchrun.geometry.repositioning import Slide

_RED, _GREEN, _IONISED, _STOP = Colour.RED, Colour.GREEN, Flown.IONISED, Bearing.STOP


def execute(
    referee: Referee, ship: Ship, maneuver: Maneuver, flown: Flown = Flown.DIAL, sideslip: bool = False
) -> Steps[Flight]:
    table, was_in_trench = referee.table, ship.in_trench
    limit = steering_limit(table, ship, maneuver, sideslip)
    amount = (yield Steer(table, player_of(ship), ship, maneuver, sideslip, limit, flown)) if limit else 0.0
    angle, shift = (0.0, amount) if sideslip else (amount, 0.0)
    ends = ends_of(table, ship, maneuver)
    forward = ends[0] if len(ends) == 1 else (yield from _choose_end(table, ship, maneuver, ends))
    move = preview_move(table, ship, maneuver, angle, shift, forward)

    end, obstacles = move.base, move.obstacles
    if len(move.places) > 1:
        end = yield from choose_place(referee, ship, move.places)
        below = tuple(
            name for name in obstacles if name not in table.terrain.obstacles_under(move.base, False)
        )
        obstacles = below + table.terrain.obstacles_under(end, False)
    touching: tuple[str, ...] = ()
    if move.bumped and move.in_trench is was_in_trench:
        others = table.in_the_way(ship, was_in_trench)
        touching = tuple([others[index].id for index in move.bumped])
    elif maneuver.bearing is _STOP:
        touching = ship.touching
    elif move.places:
        touching = now_touching(referee, ship, end, False)
    moved = Moved(
        ship.id, maneuver, ship.base.pose, end.pose, move.travel, move.in_trench, flown, sideslip,
        angle, shift, bool(move.bumped), touching, obstacles and unignored(referee, ship, obstacles),
        move.wall, bool(move.places), forward,
    )  # fmt: skip
    referee.emit(moved)
    flight = Flight(moved, was_in_trench)
    if move.lost:
        yield from destroy(referee, ship, Harm.WALL if move.crashed else Harm.MAP_EDGE)
        return flight
    yield from hear(referee, MOVED, ship, flight)
    if table.bombs:
        way = Slide(leading(move.start, move.template), move.template, end)
        yield from cross_mines(referee, ship, ground_under(way, move.travel - ship.size), was_in_trench)
        if ship.in_trench is not was_in_trench:
            yield from cross_mines(referee, ship, ground_under(way, 0), ship.in_trench)
    if flown is _IONISED:
        yield from remove_tokens(referee, ship, Token.ION, ship.ion)
    check = StressCheck(moved)
    yield from hear(referee, CHECKING_STRESS, ship, check)
    if not check.postponed:
        yield from check_stress(referee, ship, maneuver.colour)
    if ship.in_play:
        yield from hear(referee, AFTER_MANEUVER, ship, flight)
    if moved.obstacles:
        yield from hit_obstacles(referee, ship, moved.obstacles)
    return flight


def _choose_end(table: Table, ship: Ship, maneuver: Maneuver, ends: list[float]) -> Steps[float]:
    moves = {forward: preview_move(table, ship, maneuver, forward=forward) for forward in ends}
    ends.sort(key=lambda forward: trouble(moves[forward]))
    return (yield from ask(ChooseEnd(table, player_of(ship), ends, ship, maneuver)))


def check_stress(referee: Referee, ship: Ship, colour: Colour) -> Steps[None]:
    if colour is _RED:
        yield from give_tokens(referee, ship, Token.STRESS)
    elif colour is _GREEN and ship.in_play and ship.stress:
        yield from remove_tokens(referee, ship, Token.STRESS)
    yield from hear(referee, STRESS_CHECKED, ship, None)


def unignored(referee: Referee, ship: Ship, obstacles: tuple[str, ...]) -> tuple[str, ...]:
    ignores = bool(obstacles) and told(referee, IGNORES_OBSTACLES, ship, False, None)
    return () if ignores else obstacles


def slide_to(referee: Referee, ship: Ship, act: Act, slide: Slide) -> Steps[None]:
    """A barrel roll or a boost."""
    curved = act is Act.BARREL_ROLL and bool(slide.template.bend)
    yield from move_along(
        referee, Repositioned(ship.id, act, slide.end.pose, ship.in_trench, curved=curved), slide
    )


def move_along(referee: Referee, move: Repositioned, slide: Slide) -> Steps[None]:
    ship = referee.table.by_id[move.ship]
    crossed = unignored(referee, ship, slide.obstacles(referee.table.terrain, ship.in_trench))
    if crossed and move.card != Token.TRACTOR:
        told(referee, SLIDES_OVER_OBSTACLES, ship, False, None)
    yield from reposition(referee, move, slide)
    yield from hit_obstacles(referee, ship, crossed)


def reposition(referee: Referee, move: Repositioned, slide: Slide | None = None) -> Steps[None]:
    """A move that is not a maneuver."""
    ship = referee.table.by_id[move.ship]
    referee.emit(move)
    if referee.table.bombs:
        crossed = ground_under(slide) if slide else Polygon(ship.base.corners)
        yield from cross_mines(referee, ship, crossed, ship.in_trench)
    yield from hear(referee, REPOSITIONED, ship, move)


def choose_place(referee: Referee, ship: Ship, places: Sequence[Block], boost: bool = False) -> Steps[Block]:
    poses = [place.pose for place in places]
    pose = yield from ask(ChoosePlace(referee.table, player_of(ship), poses, ship, boost))
    return places[poses.index(pose)]


def now_touching(referee: Referee, ship: Ship, base: Block, in_trench: bool) -> tuple[str, ...]:
    """A displaced ship ends base to base with another, as after a bump (M9.1)."""
    return tuple(other.id for other in referee.table.in_the_way(ship, in_trench) if touch(base, other.base))
