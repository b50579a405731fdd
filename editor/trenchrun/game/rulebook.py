"""The rulebook that a scenario is played by, and tables that are laid with it."""

from collections.abc import Iterable
from functools import cache, lru_cache, partial

from trenchrun.cards.squad import Side
from trenchrun.game.abilities.library import base_abilities
from trenchrun.game.mission.arrivals import arrival_rules
from trenchrun.game.mission.countdown import countdown_rules
from trenchrun.game.mission.emplacements import SHIELDING, emplacement_rules, enemy_rule
from trenchrun.game.mission.port import port_rules
from trenchrun.game.mission.stations import station_rules
from trenchrun.game.mission.trench import trench_rules
from trenchrun.game.mission.triggers import trigger_rules
from trenchrun.game.mission.turrets import turret_rules
from trenchrun.game.state.events import Event
from trenchrun.game.state.roster import Rulebook
from trenchrun.game.state.table import Table
from trenchrun.scenario.elements import Kind
from trenchrun.scenario.model import Scenario
from trenchrun.scenario.remembering import remembered
from trenchrun.scenario.rules import Rules

_BEFORE_TRIGGERS = (emplacement_rules, trench_rules, turret_rules, port_rules)
_AFTER_TRIGGERS = (countdown_rules, station_rules, arrival_rules)
"""Rules that hear the same moment go in this order, which for the End phase is that of `EndStep`."""


@lru_cache(maxsize=32)
def _rulebook(awaited: frozenset[type], shields: bool, rebel_pieces: bool, rules: Rules) -> Rulebook:
    abilities = [
        *base_abilities(),
        enemy_rule(rules, rebel_pieces),
        *(one for part in _BEFORE_TRIGGERS for one in part(rules)),
        *([SHIELDING] if shields else []),
        *trigger_rules(awaited),
        *(one for part in _AFTER_TRIGGERS for one in part(rules)),
    ]
    return Rulebook(abilities, partial(_rulebook, awaited, shields, rebel_pieces))


def rulebook_for(scenario: Scenario) -> Rulebook:
    awaited = frozenset(type(trigger.when) for trigger in scenario.triggers)
    shields = any(piece.shielded_by for piece in scenario.pieces())
    rebel_pieces = any(piece.owner is Side.REBEL for piece in scenario.pieces(Kind.TARGET))
    return _rulebook(awaited, shields, rebel_pieces, scenario.rules)


@cache
def standard_rulebook() -> Rulebook:
    """For looking up cards, which are the same in every mission."""
    return _rulebook(frozenset(), False, False, Rules())


@remembered
def _empty_table(scenario: Scenario) -> Table:
    return Table(scenario, rulebook_for(scenario))


def table_after(scenario: Scenario, events: Iterable[Event] = ()) -> Table:
    """The table once these have happened. To step on from there, call `event.apply(table)`."""
    table = _empty_table(scenario).copy()
    for event in events:
        event.apply(table)
    return table
