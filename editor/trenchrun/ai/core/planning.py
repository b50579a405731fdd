"""The core's three questions: a side's dials, one ship's best way, and the worth of a place."""

from math import exp

from trenchrun.ai.core.compiling import entry, inner, routine
from trenchrun.ai.core.errands import share_out_errands, take_up_duty
from trenchrun.ai.core.ground import length, place_of, put, shifted, spot
from trenchrun.ai.core.records import COURSE, DEPTHS, GUESS, KEPT, NONE, OUTCOME, RUN, Place, Scene, Spot
from trenchrun.ai.core.scoring import best_reposition, flown, hope, look, opening, standing

_RULED_OUT = -1e9
_UNLIKELY = 0.04
_SAME_SPOT = 2.0
_REPOSITION_DOUBT = 0.3
_WORD = 0xFFFFFFFF


@inner
def _copy(source: Spot, copy: Spot) -> None:
    put(copy, place_of(source), source.in_trench)
    copy.entering, copy.needs_action = source.entering, source.needs_action
    copy.way, copy.score, copy.chance, copy.blur = source.way, source.score, source.chance, source.blur


@inner
def _whim(scene: Scene, me: int, way: int) -> float:
    """From 0 to 1, by chance alone, and the same whenever it is asked in one round of one game."""
    mixed = (scene.layout[0].seed * 7919 + me * 257 + way) * 0x45D9F3B & _WORD
    mixed = (mixed ^ mixed >> 16) * 0x45D9F3B & _WORD
    return (mixed ^ mixed >> 16) / _WORD


@routine
def _choose(scene: Scene, me: int, first: int, count: int, keep: int, further: bool) -> None:
    """Leaves a ship's best few outcomes among these ways, the best first.

    Every way is scored as if nothing were in its path. Only the leaders are then flown.
    """
    own, mind, hopes = scene.pieces[me], scene.minds[me], scene.hopes
    thought, start = scene.thoughts[own.side], place_of(own)
    sight = look(scene, me, own.pace + 40, False)
    for number in range(count):
        way = scene.ways[first + number]
        hopes[number] = _RULED_OUT
        if count == 1 or ((own.in_trench or not way.steered) and not (own.stress and way.stress > 0)):
            hopes[number] = hope(scene, sight, start, own.in_trench, own.stress, way).points
            hopes[number] += thought.whim * _whim(scene, me, number)
    found = 0
    while True:
        best = 0
        for number in range(count):
            if hopes[number] > hopes[best]:
                best = number
        if found and hopes[best] <= (
            spot(scene, me, OUTCOME, found - 1).score if found == keep else _RULED_OUT
        ):
            break
        result, end = flown(scene, sight, scene.ways[first + best])
        points, hopes[best] = result.points + thought.whim * _whim(scene, me, best), _RULED_OUT
        rank = found
        while rank and spot(scene, me, OUTCOME, rank - 1).score < points:
            if rank < keep:
                _copy(spot(scene, me, OUTCOME, rank - 1), spot(scene, me, OUTCOME, rank))
            rank -= 1
        if rank < keep:
            one = spot(scene, me, OUTCOME, rank)
            put(one, end, result.in_trench)
            one.entering, one.needs_action = result.in_trench and not own.in_trench, result.needs_action
            one.way, one.score, found = first + best, points, min(keep, found + 1)
    mind.outcomes = found
    for rank in range(found if thought.repositions and further else 0):
        one = spot(scene, me, OUTCOME, rank)
        if one.in_trench == own.in_trench and own.stress + scene.ways[one.way].stress <= 0:
            shifted_to = best_reposition(scene, sight, place_of(one), one.in_trench)[0]
            one.score = max(one.score, min(shifted_to - _REPOSITION_DOUBT, one.score + 3.0))


@routine
def _look_further(scene: Scene, me: int) -> None:
    """Credits each outcome with the best exchange of fire that it sets up, and puts the best first."""
    own, best = scene.pieces[me], 0
    sight = look(scene, me, 2 * own.pace + 80, True)
    for rank in range(scene.minds[me].outcomes):
        one, prospect = spot(scene, me, OUTCOME, rank), _RULED_OUT
        stress = max(0, own.stress + scene.ways[one.way].stress)
        for number in range(own.first_way, own.first_way + own.ways):
            way = scene.ways[number]
            if not (way.sideslip or (stress and way.stress > 0)) and (
                not way.steered or (one.in_trench and own.duty == RUN)
            ):
                prospect = max(prospect, hope(scene, sight, place_of(one), one.in_trench, stress, way).points)
        one.score += scene.thoughts[own.side].next_round * max(prospect, -100.0)
        if one.score > spot(scene, me, OUTCOME, best).score:
            best = rank
    _copy(spot(scene, me, OUTCOME, best), spot(scene, me, OUTCOME, 0))


@inner
def _settle(scene: Scene) -> None:
    for number in range(scene.layout[0].pieces):
        scene.minds[number].stands = 0


@inner
def _next_to_move(scene: Scene) -> int:
    first = NONE
    for number in range(scene.layout[0].pieces):
        other = scene.pieces[number]
        waiting = other.flies and scene.minds[number].stands == 0
        if waiting and (first == NONE or other.order < scene.pieces[first].order):
            first = number
    return first


@routine
def _plan_side(scene: Scene, side: int, keep: int, further: bool) -> None:
    """Each ship keeps clear of the best outcomes of the friends that move before it."""
    count, thought = scene.layout[0].pieces, scene.thoughts[side]
    room = thought.room
    for number in range(count):
        own = scene.pieces[number]
        room -= own.flies and own.side == side and own.in_trench
    while True:
        me = _next_to_move(scene)
        if me == NONE:
            break
        own, mind = scene.pieces[me], scene.minds[me]
        if own.side == side:
            mind.may_enter = mind.wants_trench and room > 0
            # A runner's chart already looks all the way to its goal.
            looks = further and own.duty != RUN
            _choose(scene, me, own.first_way, own.ways, keep, looks)
            if looks:
                _look_further(scene, me)
            room -= int(spot(scene, me, OUTCOME, 0).in_trench) - int(own.in_trench)
            mind.planned = True
        mind.stands = 1 if own.side == side and not thought.short_sighted else NONE
    _settle(scene)


@routine
def _expect(scene: Scene, side: int, doubt: float) -> None:
    """Takes what a side would choose as the guesses at it, each as likely as it looks good."""
    for me in range(scene.layout[0].pieces):
        own, mind = scene.pieces[me], scene.minds[me]
        if own.side != side or not own.flies:
            continue
        top, total = spot(scene, me, OUTCOME, 0).score, 0.0
        for rank in range(mind.outcomes):
            one = spot(scene, me, OUTCOME, rank)
            one.chance = exp(min(0.0, one.score - top) / (doubt * (1 + mind.urgency / 2))) * (
                1 if rank else 2
            )
            total += one.chance
        mind.guesses, mind.planned = 0, False
        for rank in range(mind.outcomes):
            one = spot(scene, me, OUTCOME, rank)
            one.chance, one.blur = one.chance / total, 0.0
            if one.chance > _UNLIKELY:
                _copy(one, spot(scene, me, GUESS, mind.guesses))
                mind.guesses += 1
        guess, later = spot(scene, me, GUESS, 0), spot(scene, me, COURSE, 2)
        if own.duty != RUN:
            put(later, shifted(place_of(guess), 0.0, own.pace * 0.65), guess.in_trench)


@inner
def _guess_by_course(scene: Scene) -> None:
    for me in range(scene.layout[0].pieces):
        if scene.pieces[me].flies:
            scene.minds[me].guesses = 1
            _copy(spot(scene, me, COURSE, 1), spot(scene, me, GUESS, 0))


@routine
def _think_as_enemy(scene: Scene, side: int, turns: int) -> None:
    """Each turn of thought answers the one before, and the last is the enemy's: it gives the guesses."""
    thought = scene.thoughts[side]
    _guess_by_course(scene)
    for left in range(turns, 0, -1):
        whose = 1 - side if left % 2 else side
        _plan_side(scene, whose, thought.guesses, False)
        _expect(scene, whose, thought.enemy_doubt)


@inner
def _hunch(scene: Scene, piece: int, number: int) -> Spot:
    return scene.hunches[piece * DEPTHS * KEPT + number]


@inner
def _note_hunches(scene: Scene, me: int, turns: int) -> None:
    for which in range(KEPT):
        hunch = _hunch(scene, me, (turns - 1) * KEPT + which)
        _copy(spot(scene, me, GUESS, which), hunch)
        hunch.chance *= which < scene.minds[me].guesses


@inner
def _blend_hunches(scene: Scene, me: int, depths: int) -> None:
    """The guesses at a ship become those of every depth, each as likely as the depth is trusted."""
    count = 0
    for number in range(depths * KEPT):
        hunch = _hunch(scene, me, number)
        chance, which = hunch.chance * scene.trust[number // KEPT], 0
        while which < count and not _is_alike(hunch, spot(scene, me, GUESS, which)):
            which += 1
        if which < count:
            spot(scene, me, GUESS, which).chance += chance
        elif chance > _UNLIKELY / 2 and count < KEPT:
            _copy(hunch, spot(scene, me, GUESS, count))
            spot(scene, me, GUESS, count).chance = chance
            count += 1
    scene.minds[me].guesses = count


@inner
def _is_alike(one: Spot, other: Spot) -> bool:
    near = length(one.x - other.x, one.y - other.y) < _SAME_SPOT
    return near and one.way == other.way and one.in_trench == other.in_trench


@routine
def _foresee(scene: Scene, side: int) -> None:
    depths = scene.thoughts[side].depths
    share_out_errands(scene, 1 - side)
    for turns in range(1, depths + 1):
        _think_as_enemy(scene, side, turns)
        for me in range(scene.layout[0].pieces):
            if depths > 1 and scene.pieces[me].flies and scene.pieces[me].side != side:
                _note_hunches(scene, me, turns)
                if turns == depths:
                    _blend_hunches(scene, me, depths)


@entry
def plan(scene: Scene, side: int, set_dials: bool) -> None:
    """Gives every ship its task and a guess at each enemy; with `set_dials`, the side's outcomes too."""
    thought = scene.thoughts[side]
    for me in range(scene.layout[0].pieces):
        if scene.pieces[me].flies:
            take_up_duty(scene, me)
    _guess_by_course(scene)
    _settle(scene)
    share_out_errands(scene, side)
    if set_dials:
        if thought.depths:
            _foresee(scene, side)
        _plan_side(scene, side, thought.candidates, thought.candidates > 1)


@entry
def steer(scene: Scene, me: int, first: int, count: int) -> None:
    """Leaves the best of these ways as the outcome of a ship that is about to move."""
    _choose(scene, me, first, count, 1, False)


@entry
def weigh(
    scene: Scene,
    me: int,
    x: float,
    y: float,
    heading: float,
    cos: float,
    sin: float,
    in_trench: bool,
    repositioning: bool,
    ahead: bool,
) -> tuple[float, float, float, float, int, float, float]:
    """A moved ship's standing in a place, and the fire given and taken there.

    If it is `repositioning`: the gain and number of a roll or a boost, and the gain of leaving the trench.
    Last, if it looks `ahead` to a move, the `opening` that an action would give it there.
    """
    at = Place(x, y, heading, cos, sin)
    sight = look(scene, me, 0.0, False)
    found = standing(scene, sight, at, in_trench)
    best, which = best_reposition(scene, sight, at, in_trench) if repositioning else (found.points, NONE)
    above = standing(scene, sight, at, False).points if repositioning and in_trench else found.points
    opens = opening(scene, sight, at, found) if ahead else 0.0
    return found.points, found.given, found.taken, best - found.points, which, above - found.points, opens
