"""An attack under way, and its two pools of dice."""

from dataclasses import dataclass, field

from trenchrun.game.state.choices import Gun
from trenchrun.game.state.dice import GREEN, RED, Faces
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.terms import DamageCard, Roll

RED_ROLL, GREEN_ROLL = Roll.ATTACK, Roll.DEFENCE
"""In Python 3.11, to read an enum's member takes longer than two calls, so busy code keeps such names."""


@dataclass(slots=True, eq=False)
class Pool:
    """The dice of one colour. It knows its own die, so a reroll cannot take the wrong one."""

    die: Faces
    faces: Faces = ()
    rerolled: tuple[int, ...] = ()
    """The dice that cannot be rerolled again."""
    used: tuple[tuple[str, str], ...] = ()
    """Each ship that has changed these dice, with the card or token that it used."""
    rerolls: int = 0
    """How many dice have been rerolled."""
    fixed: tuple[int, ...] = ()
    """The dice that cannot be changed again, though they can be cancelled."""
    extra: int = 0
    """The dice that abilities have added to the roll to come, or taken from it. No replay needs it."""

    def change(self, faces: Faces, rerolled: tuple[int, ...], fixed: tuple[int, ...] = ()) -> None:
        if len(faces) < len(self.faces):
            # Some were cancelled, so the others have moved up.
            left = iter(enumerate(self.faces))
            origins = [next((at for at, old in left if old is face), -1) for face in faces]
            self.rerolled = tuple(now for now, at in enumerate(origins) if at in self.rerolled)
            self.fixed = tuple(now for now, at in enumerate(origins) if at in self.fixed)
        self.faces, self.rerolled, self.fixed = faces, self.rerolled + rerolled + fixed, self.fixed + fixed


def _unrolled() -> dict[Roll, Pool]:
    return {RED_ROLL: Pool(RED), GREEN_ROLL: Pool(GREEN)}


UNROLLED = _unrolled()
"""Shared by the attacks that are only being considered, whose pools nothing changes."""


@dataclass(slots=True, eq=False)
class Attack:
    """Queries also make one for a shot that is only being considered."""

    attacker: Ship
    defender: Ship
    weapon: str
    """The upgrade's id; empty for the attacker's own weapon."""
    range: int
    obstructed: bool
    gun: Gun = Gun()
    pools: dict[Roll, Pool] = field(default_factory=_unrolled)
    spent_locks: tuple[str, ...] = ()
    """The ships that have spent a target lock in it."""
    triggered: tuple[tuple[str, str], ...] = ()
    """Each ship that has used a once-an-attack ability, with its key."""
    over: bool = False
    """The dice have been compared."""
    hit: bool = False
    # Events leave the rest alone: it is the rules' own working, which no replay needs.
    hits: int = 0
    criticals: int = 0
    """With `hits`, what the defender is about to suffer."""
    shields_lost: int = 0
    dealt_face_down: int = 0
    dealt_face_up: tuple[DamageCard, ...] = ()
    under_way: bool = False
    earlier: "Attack | None" = None
    """The attack just before it, where one shot makes two."""

    @property
    def red(self) -> Faces:
        return self.pools[RED_ROLL].faces

    @property
    def green(self) -> Faces:
        return self.pools[GREEN_ROLL].faces

    def roller(self, roll: Roll) -> Ship:
        return self.attacker if roll is RED_ROLL else self.defender

    def opponent_of(self, ship: Ship) -> Ship:
        return self.attacker if ship is self.defender else self.defender
