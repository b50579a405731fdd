"""Flight and pursuit on the surface: the room that a quarry has, and where its hunter makes for."""

from trenchrun.ai.core.compiling import inner, routine
from trenchrun.ai.core.fire import is_runner
from trenchrun.ai.core.ground import length, place_of, shifted, spot
from trenchrun.ai.core.records import COURSE, KEPT, WAIT, Piece, Place, Scene

_NOSE = 90.0
"""A fleeing ship measures its room from this far ahead of itself, so that facing away counts too."""
_CRUISE = 0.75
"""The share of its fastest move that a ship is expected to make."""
_LONGEST_CHASE = 12
"""Rounds."""
_COMING, _ON_ITS_WAY = 0.7, 0.9
"""The cosines at which a quarry is taken to be flying at its hunter, and at its refuge."""


@routine
def head_start(scene: Scene, own: Piece, at: Place) -> float:
    """Rounds of its own flight from the nearest enemy on the surface, were that one to hold its course."""
    nose, room = shifted(at, 0.0, _NOSE), scene.layout[0].width + scene.layout[0].length
    for number in range(scene.layout[0].pieces):
        other = scene.pieces[number]
        if other.flies and other.side != own.side and not other.in_trench:
            there = shifted(place_of(other), 0.0, 0.0 if other.moved else _CRUISE * other.pace)
            room = min(room, length(there.x - nose.x, there.y - nose.y))
    return room / own.pace


@inner
def _faces(piece: Piece, x: float, y: float, cosine: float) -> bool:
    dx, dy = x - piece.x, y - piece.y
    return dy * piece.cos - dx * piece.sin > cosine * length(dx, dy)


@inner
def place_to_hunt(scene: Scene, own: Piece, quarry: int) -> tuple[float, float]:
    """A little ahead of a fighter; just behind where a runner will be; across the way of one that flees."""
    other, thought = scene.pieces[quarry], scene.thoughts[own.side]
    apart = length(other.x - own.x, other.y - own.y)
    x, y = shifted(place_of(other), 0.0, min(thought.lead * other.pace, 0.6 * apart))[:2]
    if thought.short_sighted:
        return x, y
    if is_runner(other):
        for rounds in range(2, KEPT if thought.heads_off else 3):
            x, y = shifted(place_of(spot(scene, quarry, COURSE, rounds)), 0.0, -thought.gun_range)[:2]
            if length(x - own.x, y - own.y) < rounds * own.pace:
                break
    elif other.duty == WAIT and other.flees and not _faces(other, own.x, own.y, _COMING):
        dx, dy = -other.sin * apart, other.cos * apart
        if _faces(other, other.post_x, other.post_y, _ON_ITS_WAY):
            dx, dy = other.post_x - other.x, other.post_y - other.y
        for rounds in range(1, _LONGEST_CHASE):
            share = min(1.0, rounds * _CRUISE * other.pace / (length(dx, dy) + 1))
            x, y = other.x + share * dx, other.y + share * dy
            if length(x - own.x, y - own.y) < rounds * own.pace + thought.gun_range:
                break
    return x, y
