"""A ship's roll of the dice, and the cards that change it as it falls."""

from collections.abc import Iterable
from typing import Any

from trenchrun.game.mechanism.cue import Cue, listeners
from trenchrun.game.mechanism.moments import ABOUT_TO_ROLL, ROLLED, Throw
from trenchrun.game.mechanism.values import MAY_CHANGE_DICE, MODIFIABLE, Proposal
from trenchrun.game.rules.hearing import hear
from trenchrun.game.state.attack import Attack
from trenchrun.game.state.dice import Faces
from trenchrun.game.state.events import DiceChanged, RollChanged
from trenchrun.game.state.referee import Referee, Steps
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import Roll


def roll_dice(
    referee: Referee, ship: Ship, die: Faces, count: int, purpose: Roll, card: str = ""
) -> Steps[Faces]:
    table = referee.table
    if not count or not (listeners(ABOUT_TO_ROLL, table, ship) or listeners(ROLLED, table, ship)):
        return referee.roll(ship, die, count, purpose, card)
    throw = Throw(die, count, purpose, card)
    yield from hear(referee, ABOUT_TO_ROLL, ship, throw)
    throw.faces = referee.roll(ship, die, count, purpose, card)
    yield from hear(referee, ROLLED, ship, throw)
    return throw.faces


def announce_reroll(referee: Referee, attack: Attack, roll: Roll, count: int) -> Iterable[Any]:
    pool = attack.pools[roll]
    throw = Throw(pool.die, count, roll, faces=pool.faces, again=True, fixed=pool.fixed)
    return hear(referee, ROLLED, attack.roller(roll), throw)


def may_modify(table: Table, attack: Attack, roll: Roll, source: str) -> bool:
    """Whether the ship that rolled these dice may have them changed by this card."""
    ship = attack.roller(roll)
    proposal = Proposal(attack, roll, source)
    return MAY_CHANGE_DICE.of(table, ship, True, attack) and MODIFIABLE.of(table, ship, True, proposal)


def may_alter(cue: Cue[Throw]) -> bool:
    attack, purpose = cue.ongoing, cue.it.purpose
    return not attack or purpose not in attack.pools or may_modify(cue.table, attack, purpose, cue.key)


def alter(referee: Referee, cue: Cue[Throw], faces: Faces, fixed: tuple[int, ...] = ()) -> None:
    """The dice that have just been rolled now show these results."""
    throw = cue.it
    throw.faces, throw.fixed = faces, throw.fixed + fixed
    if throw.purpose in (Roll.ATTACK, Roll.DEFENCE):
        referee.emit(DiceChanged(cue.ship.id, cue.key, faces, fixed=fixed))
    else:
        referee.emit(RollChanged(cue.ship.id, cue.key, faces))
