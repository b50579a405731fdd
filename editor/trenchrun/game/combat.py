"""The Combat phase: the order of fire, simultaneous fire, and the turrets (M14)."""

from trenchrun.cards.squad import Side
from trenchrun.game.attacking import fire, harm_from
from trenchrun.game.choices import Shot
from trenchrun.game.damage import destroy
from trenchrun.game.events import AttackSkipped, Doomed, TokensChanged, VolleyDecided
from trenchrun.game.hooks import Steps, effects_of
from trenchrun.game.progress import Step
from trenchrun.game.referee import Referee, ask
from trenchrun.game.requests import ChooseNext, ChooseShot, FireVolley
from trenchrun.game.stats import player_of, skill
from trenchrun.game.table import Ship, Table
from trenchrun.game.terms import Hindrance, Token
from trenchrun.game.weapons import on_obstacle, shots
from trenchrun.scenario.elements import TURRETS, Kind


def combat_phase(referee: Referee) -> Steps[None]:
    table = referee.table
    # In a game that is taken up again, a card dealt since the firing began waits for the next round.
    if all(done.step is Step.CARDS for done in referee.checkpoint.finished):
        yield from _opening_effects(referee)
    by_skill: dict[int, list[Ship]] = {}

    def queue(ships: list[Ship]) -> None:
        for ship in ships:
            if not referee.times_done(Step.COMBAT, ship.id):
                by_skill.setdefault(_fires_at(table, ship), []).append(ship)

    queue(_fighters(table))
    while by_skill:
        equals = by_skill.pop(level := max(by_skill))
        for side in (table.initiative, table.initiative.opponent):
            mine = [one for one in equals if player_of(one) is side and one.kind is not Kind.TRENCH_TURRET]
            if mine:
                yield from _take_turns(referee, side, mine, level)
        if turrets := [one for one in equals if one.kind is Kind.TRENCH_TURRET]:
            yield from _trench_fire(referee, turrets)
        for ship in _fighters(table):
            if ship.doomed_by:
                attacker = table.by_id[ship.doomed_by]
                yield from destroy(referee, ship, harm_from(attacker), attacker)
        referee.set_checkpoint()
        queue(equals)  # A damage card may have lowered a skill before its pilot could fire.


def _fires_at(table: Table, ship: Ship) -> int:
    """Its skill; or, if an equal has destroyed it, the skill that it had then."""
    return max(skill(ship), skill(table.by_id[ship.doomed_by])) if ship.doomed_by else skill(ship)


def _fighters(table: Table) -> list[Ship]:
    return table.ships + table.standing(*TURRETS)


def _opening_effects(referee: Referee) -> Steps[None]:
    """The side with initiative first, and then by falling skill, so that a lent skill can be lent on."""
    table = referee.table
    holders = [one for one in table.ships + table.emplacements if one.side or one.face_up]
    holders = [one for one in holders if any(effect.combat_start for effect in effects_of(one))]
    while waiting := [one for one in holders if not referee.times_done(Step.CARDS, one.id)]:
        ship = min(waiting, key=lambda one: (one.side is not table.initiative, -skill(one)))
        for effect in effects_of(ship):
            if effect.combat_start and ship.in_play:
                yield from effect.combat_start(referee, ship) or ()
        referee.finish(Step.CARDS, ship.id)


def _take_turns(referee: Referee, side: Side, ships: list[Ship], level: int) -> Steps[None]:
    table = referee.table

    def is_due(ship: Ship) -> bool:
        return _fires_at(table, ship) >= level

    def has_turn(ship: Ship) -> bool:
        turns = referee.rules.surface_turret.attacks if ship.kind else 1
        return ship.in_play and referee.times_done(Step.ATTACK, ship.id) < turns and is_due(ship)

    for ship in ships:
        while ship.offline and has_turn(ship):
            _stay_offline(referee, ship)
            referee.finish(Step.ATTACK, ship.id)
    while ready := {ship.id: found for ship in ships if has_turn(ship) and (found := shots(table, ship))}:
        ship = table.by_id[(yield from ask(ChooseNext(table, side, list(ready))))]
        yield from _take_turn(referee, ship, ready[ship.id])
        referee.finish(Step.ATTACK, ship.id)
    if done := [ship.id for ship in ships if is_due(ship)]:
        referee.finish(Step.COMBAT, *done)


def _take_turn(referee: Referee, ship: Ship, options: list[Shot]) -> Steps[None]:
    table, shot, reason = referee.table, None, Hindrance.DECLINED
    if ship.disarmed:
        reason = Hindrance.DISARMED
    elif on_obstacle(table, ship):
        reason = Hindrance.OBSTACLE
    else:
        options.sort(key=lambda option: table.by_id[option.target].hull_left <= 0)
        shot = yield from ask(ChooseShot(table, player_of(ship), [*options, None], ship))
    if shot:
        yield from _fire(referee, ship, shot)
    else:
        referee.emit(AttackSkipped(ship.id, reason))


def _trench_fire(referee: Referee, turrets: list[Ship]) -> Steps[None]:
    """M14.2."""
    table = referee.table
    for turret in turrets:
        if turret.in_play and turret.offline:
            _stay_offline(referee, turret)
        elif turret.in_play and shots(table, turret) and (yield from _is_ordered_to_fire(referee, turret)):
            for shot in shots(table, turret):
                if not referee.times_done(Step.ATTACK, turret.id, shot.target):
                    yield from _fire(referee, turret, shot)
                    referee.finish(Step.ATTACK, turret.id, target=shot.target)
        referee.finish(Step.COMBAT, turret.id)


def _is_ordered_to_fire(referee: Referee, turret: Ship) -> Steps[bool]:
    """One order covers all that have yet to fire, even those of another skill."""
    table = referee.table
    if not any(referee.times_done(order, turret.id) for order in (Step.ORDERED_TO_FIRE, Step.HELD_FIRE)):
        battery = table.standing(Kind.TRENCH_TURRET) if table.rules.trench_turret.all_or_none else [turret]
        able = [one for one in battery if not one.offline and not referee.times_done(Step.COMBAT, one.id)]
        attacks = [(one, table.by_id[shot.target]) for one in able for shot in shots(table, one)]
        fired = yield from ask(FireVolley(table, Side.IMPERIAL, (True, False), attacks))
        referee.emit(VolleyDecided(fired))
        referee.finish(Step.ORDERED_TO_FIRE if fired else Step.HELD_FIRE, *(one.id for one in able))
    return referee.times_done(Step.ORDERED_TO_FIRE, turret.id) > 0


def _stay_offline(referee: Referee, turret: Ship) -> None:
    """M6.2: it misses this turn to fire, and loses a token."""
    referee.emit(AttackSkipped(turret.id, Hindrance.OFFLINE))
    referee.emit(TokensChanged(turret.id, Token.OFFLINE, -1))


def _fire(referee: Referee, ship: Ship, shot: Shot) -> Steps[None]:
    """All of one skill get to fire before any of them is removed."""
    target = referee.table.by_id[shot.target]
    simultaneous = (target.kind is None or target.kind in TURRETS) and skill(target) == skill(ship)
    yield from fire(referee, ship, shot)
    if target.hull_left > 0 or target.doomed_by:
        return
    if simultaneous:
        referee.emit(Doomed(target.id, ship.id))
    else:
        yield from destroy(referee, target, harm_from(ship), ship)
