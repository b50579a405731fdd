"""Executing one maneuver: the move, stress, walls and obstacles."""

from collections.abc import Sequence

from trenchrun.game.damage import collide, destroy
from trenchrun.game.events import Moved, TokensChanged
from trenchrun.game.hooks import Steps, effects_of
from trenchrun.game.locks import after_changing_zone
from trenchrun.game.options import preview_move, steering_limit
from trenchrun.game.referee import Referee, ask
from trenchrun.game.requests import ChoosePlace, Steer
from trenchrun.game.stats import player_of
from trenchrun.game.table import Ship
from trenchrun.game.terms import Flown, Harm, Token
from trenchrun.geometry.blocks import Block, touch
from trenchrun.geometry.maneuvers import Bearing, Colour, Maneuver


def execute(
    referee: Referee, ship: Ship, maneuver: Maneuver, flown: Flown = Flown.DIAL, sideslip: bool = False
) -> Steps[Moved]:
    table, was_in_trench = referee.table, ship.in_trench
    limit = steering_limit(table, ship, maneuver, sideslip)
    amount = (yield Steer(table, player_of(ship), ship, maneuver, sideslip, limit)) if limit else 0.0
    angle, shift = (0.0, amount) if sideslip else (amount, 0.0)
    move = preview_move(table, ship, maneuver, angle, shift)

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
    elif maneuver.bearing is Bearing.STOP:
        touching = ship.touching
    elif move.displaced:
        touching = now_touching(referee, ship, end, False)
    moved = Moved(
        ship.id, maneuver, ship.pose, end.pose, move.travel, move.in_trench, flown, sideslip, angle, shift,
        bool(move.bumped), touching, obstacles, move.wall, move.displaced,
    )  # fmt: skip
    referee.emit(moved)
    if move.lost:
        yield from destroy(referee, ship, Harm.WALL if move.crashed else Harm.MAP_EDGE)
        return moved
    if move.in_trench is not was_in_trench:
        after_changing_zone(referee, ship)

    if flown is Flown.IONISED:
        referee.emit(TokensChanged(ship.id, Token.ION, -ship.ion))
    if maneuver.colour is Colour.RED:
        referee.emit(TokensChanged(ship.id, Token.STRESS, 1))
    elif maneuver.colour is Colour.GREEN and ship.stress:
        referee.emit(TokensChanged(ship.id, Token.STRESS, -1))
    for effect in effects_of(ship):
        if effect.after_maneuver and ship.in_play:
            yield from effect.after_maneuver(referee, ship, moved) or ()
    if move.wall:
        yield from collide(referee, ship, Harm.WALL, referee.rules.walls.damage_dice)
    for _obstacle in obstacles:
        yield from collide(referee, ship, Harm.OBSTACLE)
    return moved


def choose_place(referee: Referee, ship: Ship, places: Sequence[Block], boost: bool = False) -> Steps[Block]:
    poses = [place.pose for place in places]
    pose = yield from ask(ChoosePlace(referee.table, player_of(ship), poses, ship, boost))
    return places[poses.index(pose)]


def now_touching(referee: Referee, ship: Ship, base: Block, in_trench: bool) -> tuple[str, ...]:
    """A displaced ship ends base to base with another, as after a bump (M9.1)."""
    return tuple(other.id for other in referee.table.in_the_way(ship, in_trench) if touch(base, other.base))
