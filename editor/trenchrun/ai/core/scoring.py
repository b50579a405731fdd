"""One ship's opinion of the places that it could be, and of the maneuvers that lead there."""

from typing import NamedTuple

from trenchrun.ai.core.compiling import inner, routine
from trenchrun.ai.core.errands import swerve_cost, task_cost
from trenchrun.ai.core.fire import exchange, gather, is_runner
from trenchrun.ai.core.ground import (
    after,
    between_walls,
    can_enter,
    can_fly_on,
    cell_at,
    depth,
    edge_risk,
    has_shot,
    hits_wall,
    mines_met,
    moved,
    obstacles_met,
    on_map,
    on_mark,
    part_way,
    place_of,
    shifted,
    stand_of,
    stands_on,
)
from trenchrun.ai.core.records import (
    LURE,
    MINE,
    NONE,
    OBSTACLE,
    REACH,
    ROLLS,
    RUN,
    Piece,
    Place,
    Scene,
    Way,
)
from trenchrun.geometry.maneuver_templates import template_for
from trenchrun.geometry.maneuvers import Bearing, Colour, Maneuver
from trenchrun.geometry.measures import SMALL_BASE, TEMPLATE_WIDTH, TOLERANCE

LOST = 25.0
"""Added to a ship's worth when it is thrown away: nothing else should ever look worse."""
GRAZE = 0.2
"""The share of that loss which is charged for hitting a wall, beyond the damage."""
_BACKING_STEPS = 12
_BANK_RADIUS = template_for(Maneuver(1, Bearing.BANK_LEFT, Colour.WHITE), SMALL_BASE).radius
_HALF_ROOT = 0.5**0.5


class Sight(NamedTuple):
    """A ship, and the rows of its contacts: from 0 on the surface, and from `middle` in the trench."""

    me: int
    middle: int
    last: int
    task: float
    """How much its task counts."""


class Score(NamedTuple):
    points: float
    in_trench: bool
    """The zone that the ship would then choose to be in."""
    needs_action: bool
    given: float
    taken: float


@routine
def look(scene: Scene, me: int, roam: float, later: bool) -> Sight:
    own, last, middle = scene.pieces[me], 0, 0
    for zone in range(2 if own.in_trench or scene.minds[me].may_enter or not roam else 1):
        middle = last
        last = gather(scene, me, zone == 1, roam, later, last)
        middle = middle if zone else last
    return Sight(me, middle, last, 0.0 if later and not is_runner(own) else 1.0)


@inner
def lure(scene: Scene, me: int, at: Place) -> float:
    """What the triggers that a move to there would set off are worth."""
    own, points = scene.pieces[me], 0.0
    for number in range(len(scene.marks)):
        mark = scene.marks[number]
        meant = mark.kind == LURE and mark.side == own.side and (mark.piece == NONE or mark.piece == me)
        if meant and on_mark(at, own.half, mark):
            points += mark.points
    return points


@inner
def score(scene: Scene, sight: Sight, at: Place, in_trench: bool, can_act: bool, exposure: float) -> Score:
    """For ending a maneuver there. Only the differences between scores mean anything."""
    own, mind = scene.pieces[sight.me], scene.minds[sight.me]
    thought = scene.thoughts[own.side]
    races = own.duty == REACH or (own.duty == RUN and own.aim == NONE)
    keen = thought.runners_fight if races else 1.0
    cost = task_cost(scene, own, mind, at, in_trench)
    first, last = (sight.middle, sight.last) if in_trench else (0, sight.middle)
    given, taken, block, bump = exchange(scene, own, at, first, last)
    taken *= exposure
    points = keen * (given + max(0.0, block)) + min(0.0, block) - taken - sight.task * cost
    idle = points - thought.token * (keen * given + taken) - 0.05
    zone = in_trench
    needs_action = False
    if in_trench and own.duty == RUN and mind.eta < 3 and has_shot(scene, own, at, can_act):
        # A place from which it can fire again soon is a little better.
        points += 0.97 * cost + thought.shot
        needs_action = not has_shot(scene, own, at, False)
        idle = idle if needs_action else points - 0.3 * thought.shot
    elif can_act and (in_trench or (mind.may_enter and cell_at(scene, True, at) >= 0)):
        other_cost = task_cost(scene, own, mind, at, not in_trench)
        if other_cost < cost + (0.0 if in_trench else 1.5) and (in_trench or can_enter(scene, own, at)):
            first, last = (0, sight.middle) if in_trench else (sight.middle, sight.last)
            gives, takes, block, _bump = exchange(scene, own, at, first, last)
            switched = keen * gives + block - takes - thought.token * (keen * gives + takes)
            switched += -0.3 - 0.4 * mind.urgency if in_trench else thought.dive * mind.urgency
            if switched - sight.task * other_cost > points:
                points, zone = switched - sight.task * other_cost, not in_trench
    if not can_act:
        points = idle
    points += bump * (idle - thought.bump - 0.2 * mind.urgency - points) + lure(scene, sight.me, at)
    return Score(points, zone, needs_action, given, taken)


@routine
def peril(scene: Scene, me: int, at: Place, in_trench: bool) -> float:
    """Points at risk from a wall or the map's edge on the next move."""
    own = scene.pieces[me]
    if in_trench:
        return 0.0 if can_fly_on(scene, own, at) else 0.3 * (own.worth + LOST)
    risk = edge_risk(scene, own, at)
    return risk * (0.8 * (own.worth + LOST) if risk == 1 else own.worth)


@inner
def stress_cost(scene: Scene, me: int, stress: int) -> float:
    own = scene.pieces[me]
    thought = scene.thoughts[own.side]
    each = thought.stress + thought.stress_on_run * scene.minds[me].urgency
    return max(0, stress) * (each + thought.stress_in_trench * own.in_trench)


@inner
def reward(scene: Scene, me: int, way: Way) -> float:
    """For the maneuver itself, wherever it ends."""
    own = scene.pieces[me]
    return own.green * (way.stress < 0) - swerve_cost(scene, own, scene.minds[me], way, own.in_trench)


@inner
def hope(scene: Scene, sight: Sight, start: Place, in_trench: bool, stress: int, way: Way) -> Score:
    """The score for a maneuver that meets nothing on its way."""
    stress += way.stress
    exposure = scene.thoughts[scene.pieces[sight.me].side].slipped if way.sideslip else 1.0
    leaves = in_trench and way.reverses
    found = score(
        scene, sight, after(start, way), in_trench and not leaves, stress <= 0 and not leaves, exposure
    )
    points = found.points - stress_cost(scene, sight.me, stress) + reward(scene, sight.me, way)
    return Score(points, found.in_trench, found.needs_action, found.given, found.taken)


@inner
def is_taken(scene: Scene, me: int, at: Place, in_trench: bool) -> bool:
    """Whether another ship will stand there when this one moves, for all that its side knows."""
    own = scene.pieces[me]
    for number in range(scene.layout[0].pieces):
        other, stands = scene.pieces[number], scene.minds[number].stands
        if other.solid and number != me and stands != NONE:
            there, zone = stand_of(scene, number)
            near = zone == in_trench and abs(there.x - at.x) < 1.5 * (own.half + other.half)
            if near and depth(at, own.half, own.half, there, other.half, other.half) > TOLERANCE:
                return True
    return False


@routine
def flown(scene: Scene, sight: Sight, way: Way) -> tuple[Score, Place]:
    """The score for a maneuver with all that it meets, and where it ends."""
    me = sight.me
    own = scene.pieces[me]
    thought, layout = scene.thoughts[own.side], scene.layout[0]
    start, zone, stress = place_of(own), own.in_trench, own.stress + way.stress
    end = after(start, way)
    wall = zone and hits_wall(scene, start, end, own.half, way)
    loss, bumped = 0.0, False
    if wall:
        fatal = layout.walls_destroy or cell_at(scene, True, end) < 0
        loss = thought.wall + scene.minds[me].urgency + (0.6 if fatal else GRAZE) * (own.worth + LOST)
        end = part_way(start, way, 0.5)
    steps = _BACKING_STEPS
    while not wall and steps and is_taken(scene, me, end, zone):
        steps, bumped = steps - 1, True
        end = part_way(start, way, steps / _BACKING_STEPS)
    knocks = obstacles_met(scene, start, end, own.half, way, zone) + wall * layout.wall_dice
    stopped = wall or bumped or knocks > 0 or (zone and way.reverses)
    exposure = thought.slipped if way.sideslip else 1.0
    found = score(scene, sight, end, zone and not way.reverses, stress <= 0 and not stopped, exposure)
    loss += stress_cost(scene, me, stress) + thought.bump * bumped - reward(scene, me, way)
    # Each die does damage half the time, and a ship on an obstacle cannot fire.
    loss += knocks * (0.5 * own.worth / max(1, own.health) + thought.knock)
    loss += own.worth * min(1.0, mines_met(scene, start, end, own.half, way, zone) / max(1, own.health))
    if knocks and stands_on(scene, OBSTACLE, end, own.half, zone):
        loss += 0.7 * found.given
    if not on_map(scene, end, own.half):
        loss += own.worth + LOST + 100 * scene.minds[me].drive + max(0.0, lure(scene, me, end))
    elif lure(scene, me, end) < LOST:
        risk = peril(scene, me, end, found.in_trench)
        if risk and found.in_trench and stress <= 0 and not stopped:
            risk = min(risk, 1.0 + peril(scene, me, end, False))
        loss += 0.0 if thought.short_sighted and found.in_trench else risk
    return Score(found.points - loss, found.in_trench, found.needs_action, found.given, found.taken), end


@inner
def standing(scene: Scene, sight: Sight, at: Place, in_trench: bool) -> Score:
    """For standing there with its action spent."""
    found = score(scene, sight, at, in_trench, False, 1.0)
    points = found.points - peril(scene, sight.me, at, in_trench)
    return Score(points, in_trench, False, found.given, found.taken)


@routine
def opening(scene: Scene, sight: Sight, at: Place, idle: Score) -> float:
    """What an action adds to standing there, beyond a token: it may change zone, or lock a port."""
    able = score(scene, sight, at, idle.in_trench, True, 1.0)
    if able.in_trench == idle.in_trench and not able.needs_action:
        return 0.0
    token = scene.thoughts[scene.pieces[sight.me].side].token * (idle.given + idle.taken)
    return max(0.0, able.points - peril(scene, sight.me, at, able.in_trench) - idle.points - token)


@inner
def _repositioned(own: Piece, at: Place, number: int) -> Place:
    """The barrel rolls, and then the three boosts."""
    size = 2 * own.half
    if number < ROLLS:
        aside, play = (size + SMALL_BASE, size - TEMPLATE_WIDTH)
        if size > SMALL_BASE:
            aside, play = size + TEMPLATE_WIDTH, size - SMALL_BASE
        return shifted(at, aside if number % 2 else -aside, play * (number // 2 - 1))
    side = number - ROLLS - 1
    if not side:
        return shifted(at, 0.0, size + SMALL_BASE)
    right = _BANK_RADIUS * (1 - _HALF_ROOT) + own.half * _HALF_ROOT
    return moved(at, side * right, own.half + (_BANK_RADIUS + own.half) * _HALF_ROOT, -45.0 * side)


@routine
def best_reposition(scene: Scene, sight: Sight, at: Place, in_trench: bool) -> tuple[float, int]:
    """The best standing that a barrel roll or a boost from there seems to offer, and that move's number."""
    own, best, which = scene.pieces[sight.me], -1e9, NONE
    boosts = own.boosts and (not in_trench or scene.layout[0].boost_in_trench)
    for number in range(0 if own.rolls else ROLLS, ROLLS + 3 * boosts):
        there = _repositioned(own, at, number)
        if not on_map(scene, there, own.half) or (in_trench and not between_walls(scene, there, own.half)):
            continue
        points = score(scene, sight, there, in_trench, False, 1.0).points
        if points <= best or is_taken(scene, sight.me, there, in_trench):
            continue
        points -= peril(scene, sight.me, there, in_trench)
        harmful = stands_on(scene, OBSTACLE, there, own.half, in_trench) or stands_on(
            scene, MINE, there, own.half, in_trench
        )
        if points > best and not harmful:
            best, which = points, number
    return best, which
