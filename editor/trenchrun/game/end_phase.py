"""The End phase: the Empire's arrival, its two ways to win, reinforcements (M7) and clean-up."""

from trenchrun.cards.card import Pilot
from trenchrun.cards.catalogue import pilots_of
from trenchrun.cards.loadout import Loadout
from trenchrun.cards.squad import Side
from trenchrun.game.events import CleanedUp, CountdownSet, PhaseBegan
from trenchrun.game.hooks import Steps, effects_of
from trenchrun.game.referee import Referee, ask
from trenchrun.game.requests import ChoosePilot
from trenchrun.game.setup import deploy, join
from trenchrun.game.table import Ship
from trenchrun.game.terms import Ending, Phase, Tick
from trenchrun.game.weapons import torpedoes
from trenchrun.scenario.rules import Rules
from trenchrun.scenario.settings import SETTINGS


def end_phase(referee: Referee) -> Steps[None]:
    table, rules = referee.table, referee.rules
    referee.emit(PhaseBegan(table.round, Phase.END))
    if table.round == rules.setup.lone_rounds:
        yield from deploy(referee, Side.IMPERIAL)

    rebels = [ship for ship in table.ships + table.waiting if ship.side is Side.REBEL]
    if rules.victory.needs_torpedoes and not any(map(torpedoes, rebels)):
        referee.end_game(Ending.NO_TORPEDOES)
    if table.round >= rules.countdown.first_drop_round and rules.countdown.drop:
        referee.emit(CountdownSet(table.countdown - rules.countdown.drop, Tick.ROUND))
    if table.countdown < rules.countdown.lowest:
        referee.end_game(Ending.COUNTDOWN)
    if table.round >= rules.victory.round_limit:
        referee.end_game(Ending.ROUND_LIMIT)

    for side in (table.initiative, table.initiative.opponent):
        for ship in table.fallen if is_reinforced(rules, side) else ():
            if ship.side is side:
                yield from _replace(referee, ship, side)
        if side is Side.REBEL or table.round > rules.setup.lone_rounds:
            yield from deploy(referee, side)

    for ship in table.ships:
        for effect in effects_of(ship):
            if effect.end_phase:
                yield from effect.end_phase(referee, ship) or ()
    referee.emit(CleanedUp())


def is_reinforced(rules: Rules, side: Side) -> bool:
    return rules.reinforcements.rebel if side is Side.REBEL else rules.reinforcements.imperial


def replacement_pilots(rules: Rules, side: Side, fallen: Pilot) -> list[Pilot]:
    """M7.2 and M7.3. A ship that has only unique pilots comes back with its own."""
    known = pilots_of(fallen.ship.id, fallen.faction)
    for setting in _PILOT_LISTS if side is Side.IMPERIAL else ():
        names = setting.value_in(rules)
        if setting.ship == fallen.ship.id and isinstance(names, tuple):
            listed = [pilot for name in dict.fromkeys(names) for pilot in known if pilot.id == name]
            if listed:
                return listed
    generic = [pilot for pilot in known if not pilot.unique]
    return (generic[:1] if rules.reinforcements.cheapest_pilot else generic) or [fallen]


_PILOT_LISTS = [setting for setting in SETTINGS.values() if setting.ship]


def _replace(referee: Referee, ship: Ship, side: Side) -> Steps[None]:
    table, old = referee.table, ship.loadout
    assert old
    flying = {other.pilot for other in table.ships + table.waiting}
    listed = replacement_pilots(referee.rules, side, old.pilot)
    pilots = {pilot.id: pilot for pilot in listed if not (pilot.unique and pilot.id in flying)}
    pilots = pilots or {old.pilot.id: old.pilot}
    pilot = pilots[(yield from ask(ChoosePilot(table, side, list(pilots), ship)))]
    upgrades = old.upgrades if referee.rules.reinforcements.keep_upgrades else ()
    join(referee, side, Loadout(pilot, upgrades), replaces=ship.id)
