"""Stationary ships: who may attack them (M5), and what the ion cannon turret does to them (M6)."""

from collections.abc import Iterator
from typing import Any

from trenchrun.cards.squad import IMPERIAL
from trenchrun.game.abilities.words.cards import SHIPS, rule
from trenchrun.game.mechanism.cue import Cue
from trenchrun.game.mechanism.moments import ABOUT_TO_SUFFER, DEALING, Blow, Deal
from trenchrun.game.mechanism.values import (
    ENEMIES,
    HITS_ANYWAY,
    INSTEAD,
    MOST_TOKENS,
    PROTECTED,
    READS_DAMAGE_CARDS,
)
from trenchrun.game.mechanism.writing import at
from trenchrun.game.queries.stats import around
from trenchrun.game.state.attack import Attack
from trenchrun.game.state.choices import Instead
from trenchrun.game.state.referee import Referee
from trenchrun.game.state.roster import Ability
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.game.state.tokens import Token
from trenchrun.language import N_
from trenchrun.scenario.elements import TURRETS, Kind
from trenchrun.scenario.rules import Rules

ION_CANNON_TURRET = "ioncannonturret"
_STATIONARY = tuple(kind for kind in Kind if kind.traits.emplacement)
_NEVER_HELD = (Token.FOCUS, Token.EVADE, Token.STRESS, Token.ION, Token.TRACTOR)


def enemy_rule(rules: Rules, rebels_own_any: bool) -> Ability:
    enemies = at(ENEMIES)
    if rules.emplacements.only_rebels_attack and not rebels_own_any:
        enemies = enemies.only_for(lambda ship: ship.side is not IMPERIAL)
    return rule("M5 enemies", enemies.change(_with_emplacements), of=SHIPS)


def emplacement_rules(rules: Rules) -> Iterator[Ability]:
    yield rule(
        "M5",
        at(MOST_TOKENS, lambda cue: cue.it in _NEVER_HELD).set(0),
        None if rules.ion.must_hit else at(HITS_ANYWAY, _by_ion_turret).allow(),
        of=_STATIONARY,
    )
    if not rules.emplacements.damage_card_text:
        silent = tuple(kind for kind in _STATIONARY if kind not in TURRETS)
        yield rule("M5 damage", at(READS_DAMAGE_CARDS).forbid(), of=silent)
    ion = rules.ion
    yield rule("M6.1", at(INSTEAD, _by_ion_turret).set(Instead(ion.station_damage)), of=(Kind.POWER_STATION,))
    offline = Instead(ion.turret_damage, Token.OFFLINE, ion.offline_attacks)
    yield rule("M6.2", at(INSTEAD, _by_ion_turret).set(offline), of=TURRETS)


def _by_ion_turret(cue: Cue[Attack]) -> bool:
    return cue.it.weapon == ION_CANNON_TURRET


def is_shielded(table: Table, ship: Ship) -> bool:
    """Whether one of the stationary ships that it is `shielded_by` still stands."""
    if ship.piece is None or not ship.piece.shielded_by:
        return False
    return any(name in table.by_id and table.by_id[name].in_play for name in ship.piece.shielded_by)


def _shielded(cue: Cue[Any]) -> bool:
    return is_shielded(cue.table, cue.me)


def _shrug_off(referee: Referee, cue: Cue[Blow]) -> None:
    cue.it.hits = cue.it.criticals = 0


def refuse_card(referee: Referee, cue: Cue[Deal]) -> None:
    cue.it.discarded = True


def _with_emplacements(cue: Cue[float], enemies: list[Ship]) -> list[Ship]:
    table, ship = cue.table, cue.me
    if ship.side is IMPERIAL and not table.rules.emplacements.only_rebels_attack:
        near = around(ship, table.emplacements, cue.it, None)
        return enemies + [one for one in near if one.kind is not Kind.EXHAUST_PORT]
    return enemies + around(ship, table.emplacements, cue.it, ship.side)


SHIELDING = rule(
    "shielded",
    at(PROTECTED, _shielded).set(N_("{target} cannot be attacked while what shields it stands.")),
    at(ABOUT_TO_SUFFER, _shielded).do(_shrug_off),
    at(DEALING, _shielded).do(refuse_card),
    of=_STATIONARY,
)
