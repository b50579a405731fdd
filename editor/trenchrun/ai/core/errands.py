"""What each ship sets out to do this round, and where it would go if it were left alone."""

from trenchrun.ai.core.compiling import inner, routine
from trenchrun.ai.core.fire import is_runner
from trenchrun.ai.core.ground import (
    after,
    between_walls,
    can_enter,
    cell_at,
    charted,
    has_shot,
    is_calm,
    length,
    on_mark,
    place_of,
    put,
    rounds_from,
    shifted,
    spot,
)
from trenchrun.ai.core.pursuit import head_start, place_to_hunt
from trenchrun.ai.core.records import (
    COURSE,
    ENTRY,
    FAR,
    FREE,
    KEPT,
    NONE,
    REACH,
    RUN,
    STRIKE,
    WAIT,
    Mind,
    Piece,
    Place,
    Scene,
    Way,
)

_HUNT, _GUARD, _CHASE, _MEET = range(4)
"""Errands: attack on the surface, wait at the way in, follow down the trench, or come up it head-on."""
_LAST_LEG = 1.3
"""With fewer rounds than this to fly, one maneuver may bring the shot."""
_HOME_STRAIGHT = 1.9
"""Rounds from the shot, within which a chaser steers by eye."""
_IN_TOUCH = 350.0
"""A ship in the trench keeps after a quarry this near, whatever the chart says."""
_SAFE = 700.0
"""An enemy this far away is no threat."""


@inner
def task_cost(scene: Scene, own: Piece, mind: Mind, at: Place, in_trench: bool) -> float:
    """The points lost by ending a move there."""
    extra = mind.below if in_trench else mind.aloft
    if mind.chart != NONE:
        rounds = charted(scene, mind.chart, in_trench, at)
        if in_trench and rounds >= FAR:
            rounds, extra = charted(scene, mind.chart, False, at) + 1.5, mind.aloft
        rounds -= mind.station
        return mind.drive * (rounds if rounds > 0 else -0.6 * rounds) + extra
    thought, x, y = scene.thoughts[own.side], mind.aim_x, mind.aim_y
    if own.duty == REACH:
        area = scene.marks[own.aim]
        if on_mark(at, own.half, area):
            return 0.0
        right = min(area.across, max(-area.across, (at.x - area.x) * area.cos + (at.y - area.y) * area.sin))
        ahead = min(area.along, max(-area.along, (at.y - area.y) * area.cos - (at.x - area.x) * area.sin))
        x, y = shifted(place_of(area), right, ahead)[:2]
    elif own.duty == WAIT and own.flees:
        extra -= thought.shun * head_start(scene, own, at)
    dx, dy = x - at.x, y - at.y
    apart = length(dx, dy) + 1.0
    flying = (apart - mind.standoff) / own.pace
    turning = thought.turn_round / 2 * (1 - (dy * at.cos - dx * at.sin) / apart)
    return mind.drive * ((flying if flying > 0 else -thought.overrun * flying) + turning) + extra


@inner
def swerve_cost(scene: Scene, own: Piece, mind: Mind, way: Way, in_trench: bool) -> float:
    """On a near tie a runner holds its line, and so keeps out of its wingmen's."""
    return scene.thoughts[own.side].swerve * mind.urgency if way.turn and not in_trench else 0.0


@inner
def _steer_by_eye(mind: Mind, x: float, y: float, standoff: float, drive: float, in_trench: bool) -> None:
    mind.chart, mind.aim_x, mind.aim_y, mind.standoff, mind.drive = NONE, x, y, standoff, drive
    mind.wants_trench, mind.aloft, mind.below = in_trench, 1.0 * in_trench, 1.0 - in_trench


@inner
def _steer_by_chart(mind: Mind, chart: int, station: float, drive: float) -> None:
    mind.chart, mind.station, mind.drive = chart, station, drive
    mind.wants_trench, mind.aloft, mind.below = True, 0.0, 0.0


@routine
def _step(scene: Scene, own: Piece, mind: Mind, at: Place, in_trench: bool) -> tuple[Place, bool, bool]:
    """Where a round of its task takes it on an empty table; whether in the trench; whether with a shot."""
    last_leg = in_trench and own.duty == RUN and charted(scene, mind.chart, True, at) < _LAST_LEG
    least, best, below = 1e9, shifted(at, 0.0, own.pace), in_trench
    for number in range(own.first_way + own.ways - 1, own.first_way - 1, -1):
        way = scene.ways[number]
        if is_calm(way) and (in_trench or not way.steered):
            end = after(at, way)
            if last_leg and has_shot(scene, own, end, True) and between_walls(scene, end, own.half):
                return end, True, True
            zone = in_trench and mind.wants_trench
            cost = task_cost(scene, own, mind, end, zone)
            if mind.wants_trench and not in_trench and cell_at(scene, True, end) >= 0:
                inside = task_cost(scene, own, mind, end, True) - scene.thoughts[own.side].dive * mind.drive
                if inside < min(cost, least) and can_enter(scene, own, end):
                    cost, zone = inside, True
            cost += swerve_cost(scene, own, mind, way, in_trench)
            if cost < least:
                least, best, below = cost, end, zone
    return best, below, False


@routine
def take_up_duty(scene: Scene, me: int) -> None:
    """Starts a ship's thinking afresh, with the task that its duty gives it and the course that follows."""
    own, mind = scene.pieces[me], scene.minds[me]
    thought, at, zone = scene.thoughts[own.side], place_of(own), own.in_trench
    mind.planned, mind.stands, mind.urgency, mind.eta = False, 0, 0.0, FAR
    _steer_by_eye(mind, scene.layout[0].width / 2, scene.layout[0].length / 2, 0.0, thought.hunt, False)
    if own.duty == RUN:
        _steer_by_chart(mind, own.chart, 0.0, thought.run)
        mind.urgency, mind.eta = thought.run, rounds_from(scene, own.chart, zone, at)
    elif own.duty == REACH:
        _steer_by_eye(mind, 0.0, 0.0, 0.0, own.drive, False)
    elif own.duty == STRIKE:
        target = scene.pieces[own.aim]
        _steer_by_eye(mind, target.x, target.y, thought.gun_range + target.half, own.drive, False)
    put(spot(scene, me, COURSE, 0), at, zone)
    for number in range(1, KEPT):
        before, fires, point = zone, False, spot(scene, me, COURSE, number)
        if is_runner(own):
            at, zone, fires = _step(scene, own, mind, at, zone)
        else:
            at = shifted(at, 0.0, own.pace * (0.8 if zone else 0.65))
        put(point, at, zone)
        point.entering, point.needs_action = zone and not before, fires and own.lock == NONE
        point.chance, point.blur = 1.0, 1.0 if is_runner(own) else 2.0


@inner
def _way_in(scene: Scene, quarry: int) -> int:
    """The round of its course in which a runner enters the trench; 0 if there is none."""
    for number in range(1, KEPT):
        if spot(scene, quarry, COURSE, number).entering:
            return number
    return 0


@routine
def _meeting_round(scene: Scene, me: int, quarry: int) -> int:
    """The round in which a ship that comes up the trench would have a runner in its sights, or 0."""
    own, mind = scene.pieces[me], scene.minds[me]
    _steer_by_chart(mind, own.against, 0.0, 1.0)
    at, zone = place_of(own), own.in_trench
    for number in range(1, min(KEPT, int(scene.minds[quarry].eta + 1.7))):
        at, zone, _fires = _step(scene, own, mind, at, zone)
        there = spot(scene, quarry, COURSE, number)
        dx, dy = there.x - at.x, there.y - at.y
        if zone and there.in_trench and length(dx, dy) < _IN_TOUCH and dy * at.cos - dx * at.sin > 0:
            return number
    return 0


@inner
def _menace(scene: Scene, side: int, enemy: Piece) -> float:
    """From 0 to 1: how closely it threatens a ship of this side on which the mission hangs."""
    most = 0.0
    for number in range(scene.layout[0].pieces):
        friend = scene.pieces[number]
        if friend.side == side and friend.duty != FREE:
            most = max(most, 1 - length(friend.x - enemy.x, friend.y - enemy.y) / _SAFE)
    return most


@routine
def _best_errand(scene: Scene, me: int, trench_open: bool) -> tuple[float, int, int]:
    """The most points for the time taken, the kind of errand that offers them, and its quarry."""
    own = scene.pieces[me]
    thought, best = scene.thoughts[own.side], (0.0, _HUNT, NONE)
    for number in range(scene.layout[0].pieces):
        other = scene.pieces[number]
        if other.side == own.side or other.appeal <= 0:
            continue
        dx, dy = other.x - own.x, other.y - own.y
        apart = length(dx, dy) + 1.0
        closing = own.pace + 0.7 * other.pace * (dx * other.sin - dy * other.cos) / apart
        turning = 0.5 * (1 + (dx * own.sin - dy * own.cos) / apart)
        rounds = max(0.0, apart - 300) / max(40.0, closing) + turning
        prize, running = other.appeal / (thought.toughness + other.health), other.duty == RUN
        if other.flies:
            prize *= 1 + thought.for_covering * _menace(scene, own.side, other)
        if thought.short_sighted:
            prize = 1.0
        hunt = guard = chase = meet = 0.0
        way_in = _way_in(scene, number) if running else 0
        if not other.in_trench and not 0 < way_in <= min(3, int(rounds + 1.5)):
            hunt = prize * thought.for_hunting / (1.0 + rounds + own.in_trench)
        if way_in and not own.in_trench:
            door = spot(scene, number, COURSE, way_in)
            late = length(door.x - own.x, door.y - own.y) / own.pace + turning - way_in
            if late < 0.5:
                guard = prize * thought.for_guarding / (1.0 + 0.3 * way_in + 0.5 * (own.order > other.order))
        if trench_open and (other.in_trench or 0 < way_in <= 2):
            if other.in_trench and own.in_trench and apart < _IN_TOUCH:
                chase = prize * thought.for_chasing / (1.0 + rounds)
            elif own.chart != NONE:
                theirs = rounds_from(scene, own.chart, other.in_trench, place_of(other))
                behind = rounds_from(scene, own.chart, own.in_trench, place_of(own)) - theirs
                if theirs < FAR and behind < thought.hopeless and (behind > -1.5 or not own.in_trench):
                    chase = prize * thought.for_chasing / (1.3 + max(0.0, behind - 0.7) - 0.3 * own.in_trench)
        if trench_open and running and own.against != NONE and prize * thought.for_meeting > best[0]:
            meeting = _meeting_round(scene, me, number)
            if meeting:
                meet = prize * thought.for_meeting / (1.0 + 0.3 * meeting)
        for kind, promise in enumerate((hunt, guard, chase, meet)):
            if promise > best[0]:
                best = promise, kind, number
    return best


@routine
def _set_errand(scene: Scene, me: int, kind: int, quarry: int) -> None:
    own, mind, other = scene.pieces[me], scene.minds[me], scene.pieces[quarry]
    thought, next_place = scene.thoughts[own.side], spot(scene, quarry, COURSE, 1)
    apart = length(other.x - own.x, other.y - own.y)
    if kind == _HUNT:
        x, y = place_to_hunt(scene, own, quarry)
        _steer_by_eye(mind, x, y, thought.gun_range, other.draw, False)
    elif kind == _GUARD:
        way_in = _way_in(scene, quarry)
        door = spot(scene, quarry, COURSE, way_in)
        _steer_by_eye(mind, door.x, door.y, (way_in - 1) * 0.6 * own.pace, thought.chase, False)
    elif kind == _MEET and not (own.in_trench and apart < 2 * _IN_TOUCH):
        _steer_by_chart(mind, own.against, 0.0, thought.chase)
        mind.aloft = 0.5 * thought.chase
    else:
        there = place_of(next_place) if other.duty == RUN else place_of(other)
        left = FAR if own.chart == NONE else charted(scene, own.chart, True, place_of(other))
        if (
            kind == _MEET
            or own.chart == NONE
            or (own.in_trench and other.in_trench and not _HOME_STRAIGHT < left < FAR)
        ):
            # A chart shows only the way to its goal, and has nothing to say of the ground past it.
            _steer_by_eye(mind, there.x, there.y, thought.gun_range, thought.hunt, True)
            return
        zone = next_place.in_trench or other.duty != RUN
        here = rounds_from(scene, own.chart, other.in_trench, place_of(other))
        station = min(here - 0.3, rounds_from(scene, own.chart, zone, there)) - 0.4 * (other.duty != RUN)
        _steer_by_chart(mind, own.chart, station + thought.tail, thought.chase)
        mind.aloft, mind.below = 0.5 * thought.chase * zone, 0.1 * thought.chase * (not zone)


@routine
def _wait(scene: Scene, me: int) -> None:
    """With nothing to attack: by the enemy's way in, which any later run must take."""
    own = scene.pieces[me]
    thought = scene.thoughts[own.side]
    x, y = scene.layout[0].width / 2, scene.layout[0].length / 2
    for number in range(len(scene.marks) - 1, -1, -1):
        if scene.marks[number].kind == ENTRY and scene.marks[number].side != own.side:
            x, y = scene.marks[number].x, scene.marks[number].y
    _steer_by_eye(scene.minds[me], x, y, thought.gun_range, thought.hunt, False)


@routine
def _fly_with_runners(scene: Scene, me: int) -> bool:
    """Keeps pace with those that will be on the surface when enemy ships next fire. False if none will."""
    own, fire = scene.pieces[me], 2
    for number in range(scene.layout[0].pieces):
        if scene.pieces[number].flies and scene.pieces[number].side != own.side:
            fire = 1
    x, y, count = 0.0, 0.0, 0
    for number in range(scene.layout[0].pieces):
        friend = scene.pieces[number]
        if friend.side == own.side and is_runner(friend) and not spot(scene, number, COURSE, fire).in_trench:
            ahead = shifted(place_of(spot(scene, number, COURSE, 1)), 0.0, own.pace)
            x, y, count = x + ahead.x, y + ahead.y, count + 1
    if count:
        _steer_by_eye(scene.minds[me], x / count, y / count, own.pace, scene.thoughts[own.side].chase, False)
    return count > 0


@inner
def _last_runner(scene: Scene, side: int) -> int:
    """Of those on a run, the one that has longest to fly; or NONE."""
    last = NONE
    for number in range(scene.layout[0].pieces):
        runs = scene.pieces[number].side == side and scene.pieces[number].duty == RUN
        if runs and (last == NONE or scene.minds[number].eta > scene.minds[last].eta):
            last = number
    return last


@routine
def share_out_errands(scene: Scene, side: int) -> None:
    """M8.2: the room in the trench goes to runners, to those already there, then to those best placed."""
    room, count = scene.thoughts[side].room, scene.layout[0].pieces
    convoy = scene.thoughts[side].convoy
    followed = _last_runner(scene, side) if convoy else NONE
    for number in range(count):
        own, mind = scene.pieces[number], scene.minds[number]
        mind.claim = 0.0
        if own.side == side and own.flies:
            room -= own.duty == RUN
            if own.duty == WAIT:
                _steer_by_eye(mind, own.post_x, own.post_y, own.standoff, own.drive, False)
            elif own.duty == FREE and not ((convoy or own.shelters) and _fly_with_runners(scene, number)):
                promise, kind, quarry = 1.0, _CHASE, followed
                if followed == NONE:
                    promise, kind, quarry = _best_errand(scene, number, scene.thoughts[side].room > 0)
                if quarry == NONE:
                    _wait(scene, number)
                else:
                    _set_errand(scene, number, kind, quarry)
                if mind.wants_trench:
                    mind.claim = promise + 1000 * own.in_trench
    for number in range(count):
        claim, ahead = scene.minds[number].claim, 0
        for other in range(count if claim else 0):
            ahead += scene.minds[other].claim > claim or (
                scene.minds[other].claim == claim and other < number
            )
        if claim and ahead >= room:
            _promise, kind, quarry = _best_errand(scene, number, False)
            if quarry == NONE:
                _wait(scene, number)
            else:
                _set_errand(scene, number, kind, quarry)
