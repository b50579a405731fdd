"""The Combat phase: the order of fire, and simultaneous fire."""

from operator import attrgetter

from trenchrun.game.mechanism.cue import cue_for, listeners
from trenchrun.game.mechanism.moments import (
    COMBAT_ENDS,
    COMBAT_STARTS,
    DUE_TO_FIRE,
    ENGAGING,
    EQUALS_HAVE_FIRED,
    Volley,
)
from trenchrun.game.mechanism.values import TURNS_TO_FIRE
from trenchrun.game.queries.aiming import gun_for, has_shot, holds_fire, shots
from trenchrun.game.queries.stats import player_of, skill, skills_known
from trenchrun.game.requests import ChooseNext
from trenchrun.game.rules.attacking import choose_shot, fights, fire
from trenchrun.game.rules.damage import destroy
from trenchrun.game.rules.hearing import hear, hear_all, hear_rules
from trenchrun.game.state.events import AttackSkipped
from trenchrun.game.state.progress import Step
from trenchrun.game.state.referee import Referee, Steps
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import Hindrance

_ATTACK, _COMBAT = Step.ATTACK, Step.COMBAT
_BASE, _DOOMED, _ID = map(attrgetter, ("base", "doomed_by", "id"))


def combat_phase(referee: Referee) -> Steps[None]:
    table = referee.table
    # In a game that is taken up again, a card dealt since the firing began waits for the next round.
    if referee.has_only_opened():
        yield from hear_all(referee, COMBAT_STARTS)
    turrets = [one for one in table.emplacements if fights(table, one)]
    by_skill, known = _order_of_fire(referee, turrets), skills_known(table)
    while by_skill:
        equals, before = by_skill.pop(level := max(by_skill)), len(referee.events)
        referee.firing = True
        sides: tuple[dict[Ship, int], ...] = {}, {}
        idle = []
        for ship in equals:
            if turns := _turns(table, ship):
                sides[player_of(ship) is not table.initiative][ship] = turns
            else:
                idle.append(ship.id)
        for ships in filter(None, sides):
            yield from _take_turns(referee, ships, level, known)
        yield from hear_rules(referee, EQUALS_HAVE_FIRED, Volley(equals, level))
        referee.firing = False
        for ship in filter(_DOOMED, table.ships + turrets):
            attacker = table.by_id[ship.doomed_by]
            yield from destroy(referee, ship, gun_for(table, attacker, "").harm, attacker)
        if idle and (idle := [name for name in idle if not referee.times_done(_COMBAT, name)]):
            referee.finish(_COMBAT, *idle)
        elif len(referee.events) > referee.settled:
            referee.set_checkpoint()
        if len(referee.events) > before and known != table.roster.revision:
            by_skill, known = _order_of_fire(referee, turrets), skills_known(table)
    yield from hear_all(referee, COMBAT_ENDS)


def _order_of_fire(referee: Referee, turrets: list[Ship]) -> dict[int, list[Ship]]:
    """Those that are still due, by skill. It follows from the table, so a fork has the same."""
    table, done = referee.table, referee.done_with(_COMBAT)
    by_skill: dict[int, list[Ship]] = {}
    for ship in table.ships + turrets:
        if ship.id not in done:
            if ship.in_play and (ship.kind or fights(table, ship)):
                by_skill.setdefault(_fires_at(table, ship), []).append(ship)
        elif ship.doomed_by and ship.in_play:  # Its equals may all have fired, and it has yet to be removed.
            by_skill.setdefault(_fires_at(table, ship), [])
    return by_skill


def has_turn(referee: Referee, ship: Ship) -> bool:
    return ship.in_play and referee.times_done(_ATTACK, ship.id) < _turns(referee.table, ship)


def _turns(table: Table, ship: Ship) -> int:
    return TURNS_TO_FIRE.of(table, ship, 1, None)


def _fires_at(table: Table, ship: Ship) -> int:
    """Its skill; or, if an equal has destroyed it, the skill that it had then."""
    own = skill(table, ship)
    return max(own, skill(table, table.by_id[ship.doomed_by])) if ship.doomed_by else own


def _take_turns(referee: Referee, ships: dict[Ship, int], level: int, known: int | None) -> Steps[None]:
    """One side's, each with its turns. They had that skill at the `known` revision of the roster."""
    table, due, places = referee.table, ships, None
    idle: list[Ship] = []  # Turrets with no target. They can have none until a ship comes or moves.
    for ship in ships:
        if DUE_TO_FIRE in ship.heard and _fires_at(table, ship) >= level:
            yield from hear(referee, DUE_TO_FIRE, ship, None)
    while True:
        if known != table.roster.revision:
            known = skills_known(table)
            due = {ship: _turns(table, ship) for ship in ships if _fires_at(table, ship) >= level}
        ready = []
        for ship, turns in due.items():
            if ship.in_play and referee.times_done(_ATTACK, ship.id) < turns:
                ready.append(ship)
        if len(ready) > 1:  # One alone finds out for itself whether it has anything to do.
            if places != (places := [table.roster.revision, *map(_BASE, table.ships)]):
                idle.clear()
            busy = [ship for ship in ready if ship not in idle and _has_work(table, ship)]
            idle += [ship for ship in ready if ship.kind and ship not in busy] if busy else ()
            ready = busy
        if not ready:
            break
        ship = ready[0]
        if len(ready) > 1:
            ship = table.by_id[(yield ChooseNext(table, player_of(ship), [one.id for one in ready]))]
        yield from _take_turn(referee, ship)
        referee.finish(_ATTACK, ship.id)
    if due:
        referee.finish(_COMBAT, *map(_ID, due))


def _has_work(table: Table, ship: Ship) -> bool:
    """Whether it has a shot, or an ability waits for it to become the active ship."""
    if has_shot(table, ship):
        return True
    heard = listeners(ENGAGING, table, ship)
    return bool(heard) and any(cue_for(one, table, ship, None) for one in heard)


def _take_turn(referee: Referee, ship: Ship) -> Steps[None]:
    table = referee.table
    yield from hear(referee, ENGAGING, ship, None)
    if ship.in_play and (options := shots(table, ship)):
        reason = holds_fire(table, ship)
        if not reason and (shot := (yield from choose_shot(referee, ship, options))):
            yield from fire(referee, ship, shot)
        else:
            referee.emit(AttackSkipped(ship.id, reason or Hindrance.DECLINED))
