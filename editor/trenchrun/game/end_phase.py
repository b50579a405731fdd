"""The End phase: the Empire's arrival, its two ways to win, reinforcements (M7) and clean-up."""

from trenchrun.cards.loadout import Loadout
from trenchrun.cards.squad import Side
from trenchrun.game.events import CleanedUp, CountdownSet
from trenchrun.game.hooks import Steps, effects_of
from trenchrun.game.progress import Step
from trenchrun.game.referee import Referee, ask
from trenchrun.game.reinforcements import is_reinforced, replacement_pilots
from trenchrun.game.requests import ChoosePilot
from trenchrun.game.setup import deploy, join
from trenchrun.game.table import Ship
from trenchrun.game.terms import Ending, Tick
from trenchrun.game.weapons import torpedoes


def end_phase(referee: Referee) -> Steps[None]:
    table, rules = referee.table, referee.rules
    if table.round == rules.setup.lone_rounds:
        yield from deploy(referee, Side.IMPERIAL)
    if not referee.times_done(Step.COUNTDOWN):
        _count_down(referee)
        referee.finish(Step.COUNTDOWN)

    for side in (table.initiative, table.initiative.opponent):
        for ship in table.fallen if is_reinforced(rules, side) else ():
            if ship.side is side and not referee.times_done(Step.REINFORCE, ship.id):
                yield from _replace(referee, ship, side)
                referee.finish(Step.REINFORCE, ship.id)
        if side is Side.REBEL or table.round > rules.setup.lone_rounds:
            yield from deploy(referee, side)

    for ship in table.ships:
        hooks = [effect.end_phase for effect in effects_of(ship) if effect.end_phase]
        if hooks and not referee.times_done(Step.CARDS, ship.id):
            for hook in hooks:
                yield from hook(referee, ship) or ()
            referee.finish(Step.CARDS, ship.id)
    referee.emit(CleanedUp())


def _count_down(referee: Referee) -> None:
    table, rules = referee.table, referee.rules
    rebels = [ship for ship in table.ships + table.waiting if ship.side is Side.REBEL]
    if rules.victory.needs_torpedoes and not any(map(torpedoes, rebels)):
        referee.end_game(Ending.NO_TORPEDOES)
    if table.round >= rules.countdown.first_drop_round and rules.countdown.drop:
        referee.emit(CountdownSet(table.countdown - rules.countdown.drop, Tick.ROUND))
    if table.countdown < rules.countdown.lowest:
        referee.end_game(Ending.COUNTDOWN)
    if table.round >= rules.victory.round_limit:
        referee.end_game(Ending.ROUND_LIMIT)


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
