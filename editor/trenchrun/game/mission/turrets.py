"""Turbolaser turrets (M14), and going offline (M6.2)."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from trenchrun.cards.squad import REBEL, Side
from trenchrun.game.abilities.words.cards import rule, token_ability
from trenchrun.game.abilities.words.conditions import attacking
from trenchrun.game.mechanism.cue import Cue
from trenchrun.game.mechanism.moments import DUE_TO_FIRE, EQUALS_HAVE_FIRED, Volley
from trenchrun.game.mechanism.values import (
    CHOOSES_TARGETS,
    ENEMIES,
    FIGHTS,
    MAY_CHANGE_DICE,
    READS_DAMAGE_CARDS,
    TURNS_TO_FIRE,
    WEAPONS,
)
from trenchrun.game.mechanism.writing import at
from trenchrun.game.queries.aiming import has_shot, shots, targets_of
from trenchrun.game.queries.stats import primary_dice
from trenchrun.game.requests import FireVolley
from trenchrun.game.rules.attacking import fire
from trenchrun.game.rules.combat import has_turn
from trenchrun.game.rules.hearing import ask
from trenchrun.game.state.choices import Gun
from trenchrun.game.state.events import AttackSkipped, TokensChanged, VolleyDecided
from trenchrun.game.state.progress import Step
from trenchrun.game.state.referee import Referee, Steps
from trenchrun.game.state.roster import Ability
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.terms import Harm, Hindrance
from trenchrun.game.state.tokens import Token
from trenchrun.geometry.ranges import wedges
from trenchrun.language import N_
from trenchrun.scenario.elements import TURRETS, Kind
from trenchrun.scenario.rules import Rules

_TRENCH_TURRET = Kind.TRENCH_TURRET


def turret_rules(rules: Rules) -> Iterator[Ability]:
    rebels_only = at(ENEMIES).map(lambda ships: ships and [one for one in ships if one.side is REBEL])
    yield rule(
        "M14",
        at(FIGHTS).allow(),
        replace(at(WEAPONS).change(_turbolaser), steady=True),
        at(MAY_CHANGE_DICE, attacking).forbid(),
        at(READS_DAMAGE_CARDS).forbid() if rules.turrets.plain_criticals else None,
        of=TURRETS,
    )
    yield rule(
        "M14.1", rebels_only, at(TURNS_TO_FIRE).set(rules.surface_turret.attacks), of=(Kind.SURFACE_TURRET,)
    )
    yield rule(
        "M14.2",
        None if rules.trench_turret.hits_imperials else rebels_only,
        at(TURNS_TO_FIRE).set(0),
        at(CHOOSES_TARGETS).forbid(),  # So nothing can draw a volley away.
        at(EQUALS_HAVE_FIRED, _trench_turrets).do(_trench_fire),
        of=(Kind.TRENCH_TURRET,),
    )
    yield token_ability(
        Token.OFFLINE, N_("It skips an attack for each token."), at(DUE_TO_FIRE).do(_skip_turns)
    )


def _turbolaser(cue: Cue[None], guns: tuple[Gun, ...]) -> tuple[Gun, ...]:
    table, turret = cue.table, cue.me
    assert turret.piece
    arc, farthest = table.scenario.turret_arc(turret.piece), table.scenario.turret_range(turret.piece)
    return _guns(turret.kind, primary_dice(table, turret), arc, farthest)


@lru_cache(maxsize=256)
def _guns(kind: Kind | None, dice: int, arc: float, farthest: int) -> tuple[Gun, ...]:
    surface = kind is Kind.SURFACE_TURRET
    cause = Harm.SURFACE_TURRET if surface else Harm.TRENCH_TURRET
    return (Gun("", dice, 1, farthest, wedges(arc), primary=surface, harm=cause),)


def _skip_turns(referee: Referee, cue: Cue[None]) -> None:
    while cue.me.offline and has_turn(referee, cue.me):
        _stay_offline(referee, cue.me)
        referee.finish(Step.ATTACK, cue.me.id)


def _stay_offline(referee: Referee, turret: Ship) -> None:
    referee.emit(AttackSkipped(turret.id, Hindrance.OFFLINE))
    referee.emit(TokensChanged(turret.id, Token.OFFLINE, -1))


def _trench_turrets(cue: Cue[Volley]) -> list[Ship]:
    return [one for one in cue.it.ships if one.kind is _TRENCH_TURRET]


def _trench_fire(referee: Referee, cue: Cue[Volley]) -> Steps[None]:
    table = referee.table
    for turret in _trench_turrets(cue):
        if turret.in_play and turret.offline:
            _stay_offline(referee, turret)
        elif turret.in_play and has_shot(table, turret) and (yield from _is_ordered_to_fire(referee, turret)):
            for shot in shots(table, turret):
                both_stand = turret.in_play and table.by_id[shot.target].in_play
                if both_stand and not referee.times_done(Step.ATTACK, turret.id, shot.target):
                    yield from fire(referee, turret, shot)
                    referee.finish(Step.ATTACK, turret.id, target=shot.target)
        referee.finish(Step.COMBAT, turret.id)


def _is_ordered_to_fire(referee: Referee, turret: Ship) -> Steps[bool]:
    """One order covers all that have yet to fire, even those of another skill."""
    table = referee.table
    if not any(referee.times_done(order, turret.id) for order in (Step.ORDERED_TO_FIRE, Step.HELD_FIRE)):
        battery = table.standing(Kind.TRENCH_TURRET) if table.rules.trench_turret.all_or_none else [turret]
        able = [one for one in battery if not one.offline and not referee.times_done(Step.COMBAT, one.id)]
        attacks = [(one, target) for one in able for target in targets_of(table, one)]
        fired = yield from ask(FireVolley(table, Side.IMPERIAL, (True, False), attacks))
        referee.emit(VolleyDecided(fired))
        referee.finish(Step.ORDERED_TO_FIRE if fired else Step.HELD_FIRE, *(one.id for one in able))
    return referee.times_done(Step.ORDERED_TO_FIRE, turret.id) > 0
