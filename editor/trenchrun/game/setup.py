"""Setting up (M2), and bringing ships onto the table."""

from functools import lru_cache

from trenchrun.cards.loadout import Loadout, loadouts, squad_points
from trenchrun.cards.squad import Side
from trenchrun.checks.room import Floor, find_placement
from trenchrun.game.events import (
    CountdownSet,
    Deployed,
    InitiativeGiven,
    Joined,
    KeptWaiting,
    PhaseBegan,
    StationPlaced,
    StationsLeftOut,
)
from trenchrun.game.hooks import Steps
from trenchrun.game.referee import Referee, ask
from trenchrun.game.requests import ChooseInitiative, Deploy, PlaceStation
from trenchrun.game.table import Table
from trenchrun.game.terms import Phase, Tick
from trenchrun.scenario.elements import Kind, Stats
from trenchrun.scenario.model import Scenario


def set_up(referee: Referee) -> Steps[None]:
    table, rules, scenario = referee.table, referee.rules, referee.table.scenario
    referee.emit(PhaseBegan(0, Phase.SETUP))
    for side in Side:
        squad = loadouts(scenario.squad(side))
        for loadout in squad:
            join(referee, side, loadout, numbered=sum(one.pilot is loadout.pilot for one in squad) > 1)
    referee.emit(CountdownSet(min(rules.countdown.start, rules.countdown.maximum), Tick.START))
    cheaper = squad_points(scenario.squad(Side.REBEL)) < squad_points(scenario.squad(Side.IMPERIAL))
    chooser = Side.REBEL if cheaper else Side.IMPERIAL
    side = yield from ask(ChooseInitiative(table, chooser, (chooser, chooser.opponent)))
    referee.emit(InitiativeGiven(chooser, side))
    yield from deploy(referee, Side.REBEL)
    yield from _place_stations(referee)
    if not rules.setup.lone_rounds:
        yield from deploy(referee, Side.IMPERIAL)


def join(referee: Referee, side: Side, loadout: Loadout, numbered: bool = False, replaces: str = "") -> None:
    table, pilot = referee.table, loadout.pilot
    earlier = sum(ship.pilot == pilot.id for ship in table.by_id.values())
    name = f"{pilot.name} {earlier + 1}" if numbered or earlier else pilot.name
    stats = Stats(loadout.agility, loadout.hull, loadout.shields, loadout.attack, loadout.skill)
    cards = tuple(card.id for card in loadout.upgrades)
    ship = loadout.ship
    referee.emit(
        Joined(table.free_id(side), side, name, pilot.id, ship.id, cards, ship.base, stats, replaces)
    )


def deploy(referee: Referee, side: Side) -> Steps[None]:
    """In rising skill. A ship that finds no room waits for a later End phase."""
    table = referee.table
    for ship in sorted((one for one in table.waiting if one.side is side), key=lambda one: one.stats.skill):
        request = Deploy(table, side, ship)
        referee.emit(Deployed(ship.id, (yield request)) if request.first_spot else KeptWaiting(ship.id))


def _place_stations(referee: Referee) -> Steps[None]:
    table, side = referee.table, referee.rules.setup.first_to_place
    floor = None
    for left in range(table.scenario.stations_to_place, 0, -1):
        floor = floor or _open_floor(table.scenario)
        if all(region.is_empty for region in floor.regions.values()):
            floor = _last_room(table)
        if floor is None:
            referee.emit(StationsLeftOut(left))
            return
        request = PlaceStation(table, side, floor, left)
        pose = yield request
        referee.emit(StationPlaced(table.free_id(Kind.POWER_STATION.traits.id_stem), side, pose))
        if left > 1:
            floor, side = floor.after(request.piece(pose)), side.opponent


@lru_cache(maxsize=8)
def _open_floor(scenario: Scenario) -> Floor:
    return Floor.of(scenario, [0.0])


def _last_room(table: Table) -> Floor | None:
    """Where one more station fits if it is turned, or uses the rule's tolerance."""
    layout = table.layout()
    layout = layout.with_setting("setup.stations", len(layout.pieces(Kind.POWER_STATION)) + 1)
    found = find_placement(layout)
    return Floor.of(layout, [found[0].angle], use_tolerance=True) if found else None
