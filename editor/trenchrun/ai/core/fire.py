"""The fire that a ship would give and take in some place, against where the others are expected."""

from trenchrun.ai.core.compiling import inner
from trenchrun.ai.core.ground import depth, length, place_of, spot, stand_of
from trenchrun.ai.core.records import (
    COURSE,
    FREE,
    GUESS,
    NONE,
    OUTCOME,
    REACH,
    STRIKE,
    WAIT,
    Piece,
    Place,
    Scene,
)
from trenchrun.geometry.measures import MAX_RANGE, RANGE_BAND, SMALL_BASE

_GIVEN, _TAKEN = 0, 1
_AHEAD, _BEHIND, _ELSEWHERE = range(3)
_ACTS_IN_TIME = 0.7
"""What a shot is worth that needs this round's action for its lock or its focus token."""
_DEAREST = 4.0
"""The most points of its own health that a sheltering ship gives for one of a runner's."""


@inner
def is_runner(piece: Piece) -> bool:
    return piece.duty != FREE and piece.duty != WAIT


@inner
def _note_reach(scene: Scene, row: int, which: int, attacker: int, defender: int, side: int) -> None:
    """Fills in the points that one piece takes from another, in each arc and at each range."""
    own, other, thought = scene.pieces[attacker], scene.pieces[defender], scene.thoughts[side]
    reach, kills = scene.reaches, scene.kills
    for arc in range(3):
        for band in range(MAX_RANGE):
            reach[row, which, arc, band] = 0.0
    if not other.open or other.port:
        return
    health = max(1, other.health)
    counted, focus = min(health, kills.shape[3] - 1), int(which == _GIVEN)
    aside = which == _GIVEN and own.duty == STRIKE and (other.flies or other.appeal <= 0)
    for number in range(own.first_gun, own.first_gun + own.guns):
        gun, likely, price = scene.guns[number], 1.0, 0.0
        if gun.needs_lock and own.lock != defender:
            if not own.locks or (other.flies and other.order > own.order):
                continue
            likely = _ACTS_IN_TIME
        if gun.needs_focus and not own.focus:
            if own.moved:
                continue
            likely = _ACTS_IN_TIME
        if gun.one_shot:
            price = own.price if gun.for_port else thought.missile
        for band in range(gun.nearest - 1, min(gun.farthest, MAX_RANGE)):
            red = min(gun.dice + (gun.primary and band == 0), kills.shape[1] - 1)
            green = min(other.agility + (gun.primary and band == MAX_RANGE - 1), kills.shape[2] - 1)
            points = other.worth * kills[focus, red, green, counted] * counted / health
            if gun.ion:
                points = other.worth * (
                    1.0 if other.ion_damage >= health else 0.8 * other.ion_damage / health
                )
                if other.flies:
                    points += thought.ion_on_runner if is_runner(other) else thought.ion
                points *= kills[focus, red, green, 0]
            points = (points - price) * likely * (thought.runners_fight if aside else 1.0)
            for arc in range(3):
                if arc == _AHEAD or gun.all_round or (gun.rear and arc == _BEHIND):
                    reach[row, which, arc, band] = max(reach[row, which, arc, band], points)


@inner
def _add(scene: Scene, count: int, at: Place, other: Piece, chance: float, blur: float, reach: int) -> int:
    one = scene.contacts[count]
    one.x, one.y, one.heading, one.cos, one.sin = at
    one.half, one.arc_sin, one.arc_cos = other.half, other.arc_sin, other.arc_cos
    one.chance, one.blur, one.reach, one.block, one.bump = chance, blur, reach, 0.0, 0.0
    one.ward = 0.0
    return count + 1


@inner
def _is_held(scene: Scene, me: int, enemy: Piece, at: Place) -> bool:
    """Whether a friend has moved, or is set to move, into an enemy's way there. One ship in it is enough."""
    for number in range(scene.layout[0].pieces):
        friend, is_set = scene.pieces[number], scene.minds[number].stands == 1
        if friend.flies and friend.side != enemy.side and number != me and (friend.moved or is_set):
            (there, zone), half = stand_of(scene, number), friend.half
            if zone == enemy.in_trench and depth(there, half, half, at, enemy.half, enemy.half) > 0:
                return True
    return False


@inner
def gather(scene: Scene, me: int, in_trench: bool, roam: float, later: bool, count: int) -> int:
    """Lists, from row `count` on, the contacts in one zone of a ship that will go no farther than `roam`.

    `later` is for the round after this one. It returns the row after the last.
    """
    own = scene.pieces[me]
    thought = scene.thoughts[own.side]
    x, y = own.x - own.sin * roam / 2, own.y + own.cos * roam / 2
    limit = roam / 2 + MAX_RANGE * RANGE_BAND + 3 * own.half
    bulk = thought.bulk * (2 * own.half > SMALL_BASE)
    for number in range(scene.layout[0].pieces):
        other, mind = scene.pieces[number], scene.minds[number]
        to_move = other.flies and not other.moved
        if other.side == own.side:
            if to_move and number != me and not (later or thought.short_sighted) and mind.stands == 0:
                count = _add_friend(scene, count, number, in_trench)
            if own.shelters and is_runner(other) and not (is_runner(own) or thought.short_sighted):
                count = _add_ward(scene, count, own, number, in_trench, later)
            continue
        guessed = to_move and not thought.short_sighted
        noted = False
        for which in range(mind.guesses if guessed and not later else 1):
            at, zone, chance, blur = place_of(other), other.in_trench, 1.0, 0.0
            guess = spot(scene, number, COURSE, 2) if later else spot(scene, number, GUESS, which)
            if guessed:
                at, zone, chance, blur = place_of(guess), guess.in_trench, guess.chance, guess.blur
            if length(at.x - x, at.y - y) > limit + other.half:
                continue
            sure, second = chance / (1 + blur), other.order > own.order
            if zone == in_trench and not other.port:
                if not noted:
                    _note_reach(scene, number, _GIVEN, me, number, own.side)
                    _note_reach(scene, number, _TAKEN, number, me, own.side)
                    noted = True
                count = _add(scene, count, at, other, chance, blur, number)
                if guessed and not later and not second:
                    scene.contacts[count - 1].bump = sure
                elif guessed and not (later or guess.entering or _is_held(scene, me, other, at)):
                    gain = thought.block_runner if is_runner(other) else thought.block
                    gain += bulk + thought.hold_up * other.drive * (other.duty == REACH)
                    scene.contacts[count - 1].block = sure * (
                        thought.shut_out if guess.needs_action else gain
                    )
            elif guessed and second and guess.entering and not (later or in_trench):
                if _is_held(scene, me, other, at):
                    continue
                # A ship that bumps has no action to enter with (M8.3).
                count = _add(scene, count, at, other, chance, blur, NONE)
                scene.contacts[count - 1].block = sure * (
                    thought.shut_out if is_runner(other) else thought.block + bulk
                )
    return count


@inner
def _add_friend(scene: Scene, count: int, number: int, in_trench: bool) -> int:
    """A friend that has yet to move must be left its landing place."""
    friend, planned = scene.pieces[number], scene.minds[number].planned
    if friend.in_trench != in_trench or not (planned or is_runner(friend)):
        return count
    at = place_of(spot(scene, number, OUTCOME, 0) if planned else spot(scene, number, COURSE, 1))
    count = _add(scene, count, at, friend, 1.0, 0.0, NONE)
    scene.contacts[count - 1].block = -scene.thoughts[friend.side].friend_bumps * (1 + is_runner(friend))
    return count


@inner
def _add_ward(scene: Scene, count: int, own: Piece, number: int, in_trench: bool, later: bool) -> int:
    """A runner that this ship can shelter, where it will be when the enemy fires."""
    ward = scene.pieces[number]
    at, zone = place_of(ward), ward.in_trench
    if later or not ward.moved:
        planned = scene.minds[number].planned and not later
        there = spot(scene, number, OUTCOME, 0) if planned else spot(scene, number, COURSE, 1 + later)
        at, zone = place_of(there), there.in_trench
    if zone != in_trench:
        return count
    count = _add(scene, count, at, ward, 1.0, 0.0, NONE)
    dearer = ward.worth / max(1, ward.health) * max(1, own.health) / own.worth
    scene.contacts[count - 1].ward = scene.thoughts[own.side].shelter * max(0.0, min(dearer, _DEAREST) - 1)
    return count


@inner
def _share(value: float) -> float:
    return min(1.0, max(0.0, value + 0.5))


@inner
def exchange(scene: Scene, own: Piece, at: Place, first: int, last: int) -> tuple[float, float, float, float]:
    """The points given and taken there, those for standing in others' way, and the chance of a bump."""
    thought, reaches = scene.thoughts[own.side], scene.reaches
    best = total = one = taken = block = bump = warded = drawn = 0.0
    for number in range(first, last):
        other = scene.contacts[number]
        dx, dy, bases = other.x - at.x, other.y - at.y, 1.12 * (own.half + other.half)
        gap, soft = length(dx, dy) - bases, 20 + 40 * other.blur
        touching = False
        if gap < 0.3 * bases and (other.block or other.bump):
            touching = depth(at, own.half, own.half, place_of(other), other.half, other.half) > 0
        if touching:
            block += other.block
            bump += other.bump
        if other.ward:
            warded += other.ward * _share((RANGE_BAND - gap) / soft)
        if other.reach != NONE and gap < MAX_RANGE * RANGE_BAND + soft / 2 and (other.blur or not touching):
            sharp, gives, takes = (
                1 / (14 + 45 * other.blur),
                reaches[other.reach, _GIVEN],
                reaches[other.reach, _TAKEN],
            )
            ahead, aside = dy * at.cos - dx * at.sin, abs(dx * at.cos + dy * at.sin) * own.arc_cos
            front = _share((ahead * own.arc_sin - aside + 1.12 * other.half) * sharp)
            rear = _share((-ahead * own.arc_sin - aside + 1.12 * other.half) * sharp)
            ahead, aside = (
                dx * other.sin - dy * other.cos,
                abs(dx * other.cos + dy * other.sin) * other.arc_cos,
            )
            their_front = _share((ahead * other.arc_sin - aside + 1.12 * own.half) * sharp)
            their_rear = _share((-ahead * other.arc_sin - aside + 1.12 * own.half) * sharp)
            nearer = 0.0
            for band in range(MAX_RANGE):
                within = _share(((band + 1) * RANGE_BAND - gap) / soft)
                weight, nearer = (within - nearer) * other.chance, within
                if weight:
                    flank = gives[_ELSEWHERE, band]
                    one += weight * (
                        flank + front * (gives[_AHEAD, band] - flank) + rear * (gives[_BEHIND, band] - flank)
                    )
                    flank = takes[_ELSEWHERE, band]
                    taken += weight * (
                        flank
                        + their_front * (takes[_AHEAD, band] - flank)
                        + their_rear * (takes[_BEHIND, band] - flank)
                    )
            drawn += nearer * other.chance * their_front * takes[_AHEAD, 1]
        if number + 1 == last or scene.contacts[number + 1].reach != other.reach:
            total, best, one = total + one, max(best, one), 0.0
    # It fires once, but a second target makes a shot surer.
    given = best + thought.second_target * min(best, total - best)
    return given, taken * thought.aimed_at_me, block + warded * drawn, min(1.0, bump)
