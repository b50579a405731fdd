"""How a game is set up, goes from phase to phase, and ends."""

from functools import lru_cache
from typing import NamedTuple

from trenchrun.cards.catalogue import find_pilot, upgrades
from trenchrun.cards.loadout import Loadout
from trenchrun.cards.squad import Side
from trenchrun.game.state.events.base import Event, event
from trenchrun.game.state.ship import Held, Ship
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import Ending, Phase, Span
from trenchrun.game.state.tokens import Token
from trenchrun.geometry.blocks import base_at
from trenchrun.geometry.pose import Pose
from trenchrun.scenario.elements import Stats


@event
class PhaseBegan(Event):
    round: int
    phase: Phase

    def apply(self, table: Table) -> None:
        table.round, table.phase, table.attack = self.round, self.phase, None
        for ship in table.ships:
            ship.lent_skill = None
            if ship.statuses:
                ship.end_statuses(Span.ATTACK, Span.PHASE)


@event
class Joined(Event):
    """A ship is ready to deploy: one of a squad, or a reinforcement for the ship that it `replaces`."""

    ship: str
    side: Side
    name: str
    pilot: str
    ship_type: str
    upgrades: tuple[str, ...]
    size: float
    stats: Stats
    replaces: str = ""
    not_simulated: tuple[str, ...] = ()
    group: str = ""
    faction: str = ""
    """Of its pilot card, if its side has another card by that id."""

    def apply(self, table: Table) -> None:
        base = base_at(Pose(0, 0, 0), self.size)
        ship = Ship(table.roster, self.ship, self.stats, base, self.stats.shields, self.side)
        ship.title, ship.pilot, ship.ship_type = self.name, self.pilot, self.ship_type
        ship.group, ship.replaces = self.group, self.replaces
        if loadout := _loadout(self.pilot, self.ship_type, self.faction or self.side, self.upgrades):
            ship.fit(loadout)
        ship.upgrades = self.upgrades
        table.by_id[ship.id] = ship
        table.waiting.append(ship)


@lru_cache(maxsize=1024)
def _loadout(pilot: str, ship_type: str, faction: str, cards: tuple[str, ...]) -> Loadout | None:
    found = find_pilot(pilot, ship_type, faction)
    return Loadout(found, tuple(filter(None, map(upgrades().get, cards)))) if found else None


@event
class InitiativeGiven(Event):
    chooser: Side
    side: Side

    def apply(self, table: Table) -> None:
        table.initiative = self.side


@event
class Deployed(Event):
    ship: str
    pose: Pose
    in_trench: bool = False

    def apply(self, table: Table) -> None:
        ship = table.by_id[self.ship]
        ship.in_trench = self.in_trench
        table.waiting.remove(ship)
        table.ships.append(ship)
        ship.base, ship.in_play = ship.base.at(*self.pose), True
        ship.enrol()


@event
class KeptWaiting(Event):
    """Its deployment zone has no room."""

    ship: str


class Kept(NamedTuple):
    ship: str
    token: Token


def _a_round_on(held: Held) -> Held:
    return held._replace(span=Span.ROUND) if held.span is Span.NEXT_ROUND else held


@event
class CleanedUp(Event):
    """The round is over: the tokens that last a round go, but for those `kept`, with all else that does."""

    kept: tuple[Kept, ...] = ()

    def apply(self, table: Table) -> None:
        table.fallen = []
        for ship in table.ships:
            for token in ship.round_tokens():
                if (ship.id, token) not in self.kept:
                    ship.set_tokens(token, 0)
            if ship.statuses:
                ship.end_statuses(Span.ROUND)
                ship.statuses = tuple(map(_a_round_on, ship.statuses))
            ship.active = ship.done = ship.fresh_damage = ()
            ship.moved = ship.flew_in_trench = ship.sideslipped = ship.displaced = False
        for one in table.emplacements:
            one.fresh_damage = ()


@event
class GameEnded(Event):
    ending: Ending
    round: int
    side: Side | None = None
    """The winner, where a trigger names one."""

    @property
    def winner(self) -> Side:
        return self.side or self.ending.winner

    def apply(self, table: Table) -> None:
        table.ending, table.winner = self.ending, self.winner
