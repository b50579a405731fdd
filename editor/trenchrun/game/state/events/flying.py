"""Moves and actions."""

from trenchrun.game.state.acts import Act
from trenchrun.game.state.choices import Dial
from trenchrun.game.state.events.base import Event, event
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import Flown, Hindrance
from trenchrun.geometry.blocks import base_at
from trenchrun.geometry.laying import Lay
from trenchrun.geometry.maneuver_templates import template_for
from trenchrun.geometry.maneuvers import Maneuver
from trenchrun.geometry.movement import Move
from trenchrun.geometry.pose import Pose
from trenchrun.geometry.walls import WallHit

_BESIDES_THE_DIAL = Flown.CARD, Flown.SLAM


@event
class Moved(Event):
    """`maneuver` is as flown, so a sideslip's speed is already reduced. `pose` is where it ended."""

    ship: str
    maneuver: Maneuver
    start: Pose
    pose: Pose
    travel: float
    in_trench: bool = False
    flown: Flown = Flown.DIAL
    sideslip: bool = False
    angle: float = 0.0
    shift: float = 0.0
    bumped: bool = False
    touching: tuple[str, ...] = ()
    obstacles: tuple[str, ...] = ()
    wall: WallHit | None = None
    displaced: bool = False
    forward: float = 0.0
    """How far ahead of its template's end a Tallon roll finished."""

    def apply(self, table: Table) -> None:
        ship = table.by_id[self.ship]
        ship.flew_in_trench |= ship.in_trench
        _set_down(table, self)
        ship.speed = self.maneuver.speed
        if self.flown not in _BESIDES_THE_DIAL:
            ship.moved, ship.seen_dial = True, None
        ship.sideslipped |= self.sideslip

    def route(self, size: float, steps: int = 12) -> list[Pose]:
        """The poses that a base of this size passed through."""
        template = template_for(self.maneuver, size, self.angle, self.shift)
        start, end = base_at(self.start, size), base_at(self.pose, size)
        return Move(start, template, min(max(self.travel, 0), template.travel), end, False, False).route(
            steps
        )


@event
class Repositioned(Event):
    """By a barrel roll, a boost, or entering or leaving the trench."""

    ship: str
    act: Act
    pose: Pose
    in_trench: bool = False
    displaced: bool = False
    touching: tuple[str, ...] = ()
    curved: bool = False
    """It is a barrel roll along a curved template."""
    card: str = ""
    """The token that moved it along `lay`, where no action did."""
    lay: Lay | None = None

    def apply(self, table: Table) -> None:
        _set_down(table, self)


@event
class TurnedRound(Event):
    """On the spot, so it still touches what it did."""

    ship: str

    def apply(self, table: Table) -> None:
        ship = table.by_id[self.ship]
        ship.base = ship.base.moved(0.0, 0.0, 180.0)


@event
class DialSeen(Event):
    """`ship` looks at an enemy's dial. Its owner knows it already, so it is then no secret from anyone."""

    ship: str
    target: str
    dial: Dial
    guess: Maneuver | None = None

    def apply(self, table: Table) -> None:
        table.by_id[self.target].seen_dial = self.dial


@event
class DialChanged(Event):
    """A card makes another maneuver of the one that was revealed."""

    ship: str
    old: Maneuver
    new: Maneuver


@event
class ActionTaken(Event):
    ship: str
    act: Act
    card: str = ""
    target: str = ""
    free: bool = False
    bare: bool = False
    """The action's token comes in an event of its own, if at all."""

    def apply(self, table: Table) -> None:
        ship = table.by_id[self.ship]
        ship.done += (self.card or self.act,)
        if (token := self.act.token) and not self.bare:
            ship.add_tokens(token, 1)


@event
class ActionSkipped(Event):
    ship: str
    reason: Hindrance


def _set_down(table: Table, event: Moved | Repositioned) -> None:
    ship = table.by_id[event.ship]
    ship.base, ship.in_trench = ship.base.at(*event.pose), event.in_trench
    ship.displaced |= event.displaced
    if ship.touching:
        table.part(ship)
    ship.touching = event.touching
    for name in event.touching:
        table.by_id[name].touching += (ship.id,)
