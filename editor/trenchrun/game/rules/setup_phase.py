"""Setting up, and bringing ships onto the table."""

from collections.abc import Callable

from trenchrun.cards.catalogue import find_pilot
from trenchrun.cards.loadout import Loadout, loadouts
from trenchrun.cards.side_legality import side_points
from trenchrun.cards.squad import Side, Squad
from trenchrun.game.mechanism.clauses import Moment
from trenchrun.game.mechanism.moments import ABOUT_TO_DEPLOY, ALL_DEPLOYED, DEPLOYED, MUSTERED, PLACING_FORCES
from trenchrun.game.mechanism.values import DEPLOYS_THERE
from trenchrun.game.queries.gaps import gaps
from trenchrun.game.queries.stats import skill
from trenchrun.game.requests import ChooseInitiative, Deploy
from trenchrun.game.rules.hearing import ask, hear, hear_rules
from trenchrun.game.rules.naming import told
from trenchrun.game.state.events import Deployed, InitiativeGiven, Joined, KeptWaiting
from trenchrun.game.state.progress import Step
from trenchrun.game.state.referee import Referee, Steps
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.terms import Phase
from trenchrun.geometry.blocks import base_at
from trenchrun.scenario.elements import Stats
from trenchrun.scenario.model import Scenario
from trenchrun.scenario.remembering import remembered


def muster(referee: Referee) -> Steps[None]:
    """Opens the game with both sides' squads and groups, but for the reserves."""
    referee.begin(Phase.SETUP)
    scenario = referee.table.scenario
    for side in Side:
        join_squad(referee, side, scenario.squad(side))
        for group in scenario.groups_of(side):
            if not group.reserve:
                join_squad(referee, side, group.squad, group.id)
    yield from hear_rules(referee, MUSTERED, None)
    referee.set_checkpoint()


def setup_phase(referee: Referee) -> Steps[None]:
    """The mission says who deploys when."""
    table, scenario = referee.table, referee.table.scenario
    if not referee.times_done(Step.INITIATIVE):
        fixed = table.rules.setup.initiative.side
        chooser = fixed or _cheaper(scenario)
        side = fixed or (yield from ask(ChooseInitiative(table, chooser, (chooser, chooser.opponent))))
        referee.emit(InitiativeGiven(chooser, side))
        referee.finish(Step.INITIATIVE)
    yield from hear_rules(referee, PLACING_FORCES, None)


@remembered
def _cheaper(scenario: Scenario) -> Side:
    rebel, imperial = (
        side_points(scenario.squads(side, reserves=False), scenario.squad_rules(side)) for side in Side
    )
    return Side.REBEL if rebel < imperial else Side.IMPERIAL


def join_squad(referee: Referee, side: Side, squad: Squad, group: str = "") -> None:
    everyone = [one.pilot for other in referee.table.scenario.squads(side) for one in loadouts(other)]
    for loadout in loadouts(squad):
        join(referee, side, loadout, numbered=sum(one is loadout.pilot for one in everyone) > 1, group=group)


def join(
    referee: Referee,
    side: Side,
    loadout: Loadout,
    numbered: bool = False,
    replaces: str = "",
    group: str = "",
) -> None:
    table, pilot = referee.table, loadout.pilot
    earlier = [ship.pilot for ship in table.by_id.values()].count(pilot.id)
    name = f"{pilot.name} {earlier + 1}" if numbered or earlier else pilot.name
    stats = Stats(loadout.agility, loadout.hull, loadout.shields, loadout.attack, loadout.skill)
    cards = tuple(card.id for card in loadout.upgrades)
    ship, new, inert = loadout.ship, table.free_id(side), tuple(dict.fromkeys(gaps(table.rulebook, loadout)))
    faction = "" if find_pilot(pilot.id, ship.id, side) == pilot else pilot.faction
    referee.emit(
        Joined(new, side, name, pilot.id, ship.id, cards, ship.base, stats, replaces, inert, group, faction)
    )


def deploy(referee: Referee, side: Side, only: Callable[[Ship], bool] = lambda ship: True) -> Steps[None]:
    """In rising skill. A ship that finds no room waits for a later chance."""
    table = referee.table
    if not table.waiting and ALL_DEPLOYED not in table.roster.by_cards:
        return

    def due() -> list[Ship]:
        return [one for one in table.waiting if one.side is side and only(one)]

    for ship in due() if ABOUT_TO_DEPLOY in table.roster.by_cards else ():
        yield from _hear_once(referee, ABOUT_TO_DEPLOY, ship)
    for ship in sorted(due(), key=lambda one: skill(table, one)):
        if not referee.times_done(Step.DEPLOY, ship.id):
            request = Deploy(table, side, ship)
            if request.has_room():
                pose = yield request
                if request.needs_a_card(pose):
                    told(referee, DEPLOYS_THERE, ship, False, base_at(pose, ship.size))
                referee.emit(Deployed(ship.id, pose, bool(request.level(pose))))
                yield from hear(referee, DEPLOYED, ship, None)
            else:
                referee.emit(KeptWaiting(ship.id))
            referee.finish(Step.DEPLOY, ship.id)
    for ship in table.squad(side):
        if ALL_DEPLOYED in ship.heard and referee.times_done(Step.DEPLOY, ship.id):
            yield from _hear_once(referee, ALL_DEPLOYED, ship)


def _hear_once(referee: Referee, moment: Moment[None], ship: Ship) -> Steps[None]:
    if moment in ship.heard and not referee.times_done(Step.MOMENT, ship.id, moment.name):
        yield from hear(referee, moment, ship, None)
        referee.finish(Step.MOMENT, ship.id, target=moment.name)
