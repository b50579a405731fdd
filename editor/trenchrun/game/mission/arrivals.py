"""Who deploys when (M2), reinforcements (M7), and reserves."""

from collections.abc import Iterator

from trenchrun.cards.loadout import Loadout
from trenchrun.cards.squad import Side
from trenchrun.game.abilities.words.cards import rule
from trenchrun.game.mechanism.cue import Cue
from trenchrun.game.mechanism.moments import END_PHASE, PLACING_FORCES, PLANNING_STARTS
from trenchrun.game.mechanism.values import DEPLOYMENT_ZONES
from trenchrun.game.mechanism.writing import at
from trenchrun.game.mission.groups import is_reserve, zones_of
from trenchrun.game.mission.reinforcements import is_replaced, replacement_pilots
from trenchrun.game.mission.stations import place_stations
from trenchrun.game.requests import ChoosePilot
from trenchrun.game.rules.hearing import ask
from trenchrun.game.rules.setup_phase import deploy, join
from trenchrun.game.state.progress import Step
from trenchrun.game.state.referee import Referee, Steps
from trenchrun.game.state.roster import Ability
from trenchrun.game.state.ship import Ship
from trenchrun.scenario.rules import Rules


def arrival_rules(rules: Rules) -> Iterator[Ability]:
    yield rule(
        "M2",
        at(PLACING_FORCES).do(_set_up),
        at(DEPLOYMENT_ZONES).first().change(lambda cue, zones: zones + zones_of(cue.table, cue.me)),
        at(PLANNING_STARTS, lambda cue: cue.table.waiting).do(_deploy_reserves),
        at(END_PHASE, lambda cue: cue.table.round == rules.setup.lone_rounds)
        .first()
        .do(lambda referee, cue: deploy(referee, Side.IMPERIAL)),
    )
    yield rule("M7", at(END_PHASE).do(_reinforce))


def _set_up(referee: Referee, cue: Cue[None]) -> Steps[None]:
    yield from deploy(referee, Side.REBEL)
    if not referee.times_done(Step.STATIONS):
        yield from place_stations(referee)
        referee.finish(Step.STATIONS)
    if not referee.rules.setup.lone_rounds:
        yield from deploy(referee, Side.IMPERIAL)


def _reinforce(referee: Referee, cue: Cue[None]) -> Steps[None]:
    table, rules = referee.table, referee.rules
    for side in (table.initiative, table.initiative.opponent):
        for ship in table.fallen:
            if (
                ship.side is side
                and is_replaced(rules, ship)
                and not referee.times_done(Step.REINFORCE, ship.id)
            ):
                yield from _replace(referee, ship, side)
                referee.finish(Step.REINFORCE, ship.id)
        if side is Side.REBEL or table.round > rules.setup.lone_rounds:
            yield from deploy(referee, side)
    if table.waiting:
        yield from _deploy_reserves(referee, cue)


def _deploy_reserves(referee: Referee, cue: Cue[None]) -> Steps[None]:
    table = referee.table
    for side in (table.initiative, table.initiative.opponent):
        yield from deploy(referee, side, lambda ship: is_reserve(table, ship))


def _replace(referee: Referee, ship: Ship, side: Side) -> Steps[None]:
    table, old = referee.table, ship.loadout
    assert old
    flying = {other.pilot for other in table.ships + table.waiting}
    listed = replacement_pilots(referee.rules, side, old.pilot)
    pilots = {pilot.id: pilot for pilot in listed if not (pilot.unique and pilot.id in flying)}
    pilots = pilots or {old.pilot.id: old.pilot}
    pilot = pilots[(yield from ask(ChoosePilot(table, side, list(pilots), ship)))]
    upgrades = old.upgrades if referee.rules.reinforcements.keep_upgrades else ()
    join(referee, side, Loadout(pilot, upgrades), replaces=ship.id, group=ship.group)
