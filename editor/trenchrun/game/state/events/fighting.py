"""An attack and its dice."""

from trenchrun.game.state.attack import GREEN_ROLL, RED_ROLL, Attack
from trenchrun.game.state.dice import Faces
from trenchrun.game.state.events.base import Event, event
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import Hindrance, Roll
from trenchrun.game.state.tokens import Token


@event
class AttackDeclared(Event):
    ship: str
    target: str
    range: int
    weapon: str = ""
    obstructed: bool = False

    def apply(self, table: Table) -> None:
        attacker, defender = table.by_id[self.ship], table.by_id[self.target]
        table.attack = Attack(attacker, defender, self.weapon, self.range, self.obstructed)


@event
class AttackSkipped(Event):
    ship: str
    reason: Hindrance


@event
class DiceRolled(Event):
    ship: str
    roll: Roll
    faces: Faces
    card: str = ""

    def apply(self, table: Table) -> None:
        if table.attack and self.roll in table.attack.pools:
            table.attack.pools[self.roll].faces = self.faces


@event
class DiceChanged(Event):
    """`source` is an ability's key, `target_lock`, or the kind of token that this spends."""

    ship: str
    source: str
    faces: Faces
    """All the dice of that colour, after the change."""
    rerolled: tuple[int, ...] = ()
    opposing: bool = False
    """The ship changes its opponent's dice."""
    pinned: tuple[int, ...] = ()
    """The dice that cannot be rerolled from now on, though they were not rerolled."""
    fixed: tuple[int, ...] = ()
    """The dice that cannot be changed at all from now on."""

    def apply(self, table: Table) -> None:
        ship, attack = table.by_id[self.ship], table.attack
        if self.source in ship.tokens:
            ship.add_tokens(Token(self.source), -1)
        if attack:
            red = (ship is attack.attacker) != self.opposing
            pool = attack.pools[RED_ROLL if red else GREEN_ROLL]
            pool.change(self.faces, self.rerolled + self.pinned, self.fixed)
            pool.rerolls += len(self.rerolled)
            pool.used += ((ship.id, self.source),)


@event
class RollChanged(Event):
    """A card changes dice that were rolled for something other than an attack."""

    ship: str
    card: str
    faces: Faces


@event
class ResultsNamed(Event):
    """Before a roll, a card's player names a result, or guesses how many there will be."""

    ship: str
    card: str
    faces: Faces


@event
class DiceCompared(Event):
    """What the defence left uncancelled."""

    hits: int
    criticals: int
    hits_anyway: bool = False

    def apply(self, table: Table) -> None:
        if attack := table.attack:
            attack.over, attack.hits, attack.criticals = True, self.hits, self.criticals
            attack.hit = bool(self.hits or self.criticals or self.hits_anyway)
