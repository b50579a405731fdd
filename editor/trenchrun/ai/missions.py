"""What all the games of one mission share, and the plans that it gives each side."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from trenchrun.ai.armoury import Armoury
from trenchrun.ai.strategy.aims import Aim, Campaign, Feat, Progress, Route
from trenchrun.ai.strategy.charts import ATLASES, Charts, bare_ground
from trenchrun.ai.strategy.plans import RANK, GamePlan, Stance
from trenchrun.cards.loadout import loadouts
from trenchrun.cards.squad import Side
from trenchrun.checks.ground import block
from trenchrun.geometry.measures import SMALL_BASE
from trenchrun.scenario.elements import TURRETS, Kind
from trenchrun.scenario.meaning.winning import deadlines, last_round, needs_a_port
from trenchrun.scenario.model import Scenario
from trenchrun.scenario.remembering import remembered

_CHARGE = 6 * SMALL_BASE
"""How far a straight 5 takes a fighter."""
_LONGEST_FLIGHT = 10
"""Rounds for which a side can hope to keep away from its hunters."""


class Mission:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.campaign, self.charts, self.armoury = Campaign(scenario), Charts(scenario), Armoury(scenario)
        timed = [one for one in deadlines(scenario) if one.way.triggers]
        limit = scenario.rules.victory.round_limit
        self.last_rounds = {
            side: min([limit, *(one.last_round for one in timed if one.way.side is not side)])
            for side in Side
        }
        """Of those that each side has, whatever the countdown does."""
        self.plans = {side: _plans(self.campaign, side) for side in Side}
        self.expected = {
            side: GamePlan.EVADE if GamePlan.SCATTER in plans else plans[0]
            for side, plans in self.plans.items()
        }
        """Of each side, by its enemy. Flight that is not foreseen cannot be cut off."""
        self.is_open = _is_open(self.campaign)
        """It is played on open ground: no way to win needs the trench.

        No entry area then draws the ships together, so one habitual opening would fly the same paths in
        every game, and the result would hang on where those happen to cross. Its fighters vary more.
        """
        self.brawlers = {
            side for side in Side if self.is_open and not _has_aims(self.campaign.routes(side, Progress()))
        }
        """The sides that have no race to run there."""
        self.stations_pay = _stations_pay(scenario)
        self.sunk_reserves = {
            side: [
                group
                for group in scenario.groups_of(side)
                if group.reserve and all(zone.in_trench for zone in scenario.deployment_zones(side, group))
            ]
            for side in Side
        }
        self.plain_turrets = {
            one.id
            for one in scenario.pieces(*TURRETS)
            if one.id not in self.campaign.elements and not one.shielded_by
        }
        """Those that no trigger or shield has to do with."""
        self._ways_in = {side: len(scenario.entry_areas(side)) for side in Side}
        self._own_door = {
            side: scenario.entry_areas(side) != scenario.entry_areas(side.opponent) for side in Side
        }

    def meets(self, side: Side, stance: Stance) -> bool:
        """Whether coming up the trench head-on is worth a chart."""
        return stance.meeting > 1 or self._ways_in[side] > 1 or self._own_door[side]


def mission_of(scenario: Scenario) -> Mission:
    return _missions_on(bare_ground(scenario))(scenario)


@lru_cache(maxsize=ATLASES)
def _missions_on(ground: Scenario) -> Callable[[Scenario], Mission]:
    """A mission holds its ground's atlas, so those on one ground are forgotten together."""
    return remembered(Mission)


@lru_cache(maxsize=16)
def plans_for(scenario: Scenario, side: Side) -> tuple[GamePlan, ...]:
    """The plans that make sense for a side. The first is the one that it takes when left to itself."""
    return _plans(Campaign(scenario), side)


def _needs_the_trench(campaign: Campaign, aims: Iterable[Aim]) -> bool:
    return any(
        aim.feat in (Feat.TORPEDO, Feat.DIVE) or (aim.feat is Feat.STRIKE and campaign.is_in_trench(aim))
        for aim in aims
    )


def _is_open(campaign: Campaign) -> bool:
    routes = (route for side in Side for route in campaign.routes(side, Progress()))
    return not any(_needs_the_trench(campaign, route.aims) for route in routes)


def _has_aims(routes: Iterable[Route]) -> bool:
    return any(route.aims for route in routes)


def _is_a_wait(route: Route) -> bool:
    """Whether time alone wins by it."""
    return bool(route.round) and not route.aims and not route.kills


def _stations_pay(scenario: Scenario) -> bool:
    """The rewards that are worth a detour are time, and a shield off the port (M12)."""
    return bool(scenario.rules.countdown.drop) or needs_a_port(scenario)


def _would_overshoot(scenario: Scenario, side: Side) -> bool:
    """Whether a charge from its zones would cross the runners' path, and not stop in it."""
    zones, doors = scenario.deployment_zones(side), scenario.entry_areas(side.opponent)
    return any(block(zone).distance_to(*door.center) < _CHARGE for zone in zones for door in doors)


def _plans(campaign: Campaign, side: Side) -> tuple[GamePlan, ...]:
    scenario = campaign.scenario
    own, theirs = (campaign.routes(one, Progress()) for one in (side, side.opponent))
    flown = [route for route in own if route.aims]
    their_aims = [aim for route in theirs for aim in route.aims]
    dives = _needs_the_trench(campaign, their_aims)
    waits = [route.round for route in own if _is_a_wait(route)]
    hunted = any(route.kills for route in theirs)
    pursues = any(route.kills for route in own) and any(map(_is_a_wait, theirs))
    is_open = _is_open(campaign)
    stakes = campaign.stakes(frozenset()).pilots
    has_quarry = bool(their_aims) or any(
        gain > 0 for (whose, _pilot), gain in stakes.items() if whose is not side
    )
    stations = scenario.rules.setup.stations or scenario.pieces(Kind.POWER_STATION)
    runs_the_trench = bool(flown) and _needs_the_trench(campaign, flown[0].aims)
    lines_up = runs_the_trench and bool(scenario.entry_areas(side))
    waylays = dives and bool(scenario.entry_areas(side.opponent))
    ships = [one.ship for squad in scenario.squads(side, reserves=False) for one in loadouts(squad)]
    screens = len(ships) > 1 and any(one.base > SMALL_BASE for one in ships)
    # The opening can matter more than the flying, and none is best on every layout.
    offered = {
        GamePlan.RUSH_ABREAST: lines_up,
        GamePlan.RUSH: bool(flown),
        GamePlan.RUSH_COLUMN: lines_up and (len(ships) > RANK or screens),
        GamePlan.ESCORT: bool(flown) and side is Side.REBEL,
        GamePlan.FLANK: bool(flown) and not runs_the_trench,
        GamePlan.STATIONS: side is Side.REBEL and bool(stations) and _stations_pay(scenario),
        GamePlan.FIGHT: side is Side.REBEL or not their_aims,
        GamePlan.OTHER_WAY: len(flown) > 1,
        GamePlan.CHARGE: waylays,
        GamePlan.AMBUSH: waylays,
        GamePlan.CHASE: dives
        and bool(scenario.entry_areas(side) or any(z.in_trench for z in scenario.zones(side))),
        GamePlan.HUNT_ABREAST: waylays,
        GamePlan.HUNT: has_quarry,
        GamePlan.ADVANCE: side is Side.IMPERIAL and bool(flown) and not has_quarry,
        GamePlan.GUARD: dives,
        GamePlan.DEFEND: bool(waits) and not dives and bool(their_aims),
        GamePlan.INTERCEPT: is_open and any(aim.feat is Feat.REACH for aim in their_aims),
        GamePlan.SWEEP: is_open and pursues,
        GamePlan.PINCER: is_open and (bool(their_aims) or pursues) and len(ships) > 1,
        GamePlan.STALL: hunted and not dives and (bool(waits) or not flown),
        GamePlan.EVADE: bool(waits) and (hunted or (side is Side.REBEL and not flown)),
        GamePlan.SCATTER: hunted and not their_aims and min(waits, default=99) <= _LONGEST_FLIGHT,
    }
    plans = [plan for plan, sensible in offered.items() if sensible]
    if waylays and _would_overshoot(scenario, side):
        plans.sort(key=lambda plan: plan is GamePlan.CHARGE)
    # A race that it would lose is no plan to start from; nor is one that it has no time for.
    rival = min((route.effort for route in theirs if route.aims), default=None)
    if (
        side is Side.IMPERIAL
        and flown
        and rival is not None
        and rival < flown[0].effort + scenario.rules.setup.lone_rounds
    ):
        plans.sort(key=lambda plan: plan.stance.all_out)
    if side is Side.REBEL and (
        not flown or min(waits, default=99) <= min(flown[0].effort, last_round(scenario.rules))
    ):
        plans.sort(key=lambda plan: plan is not GamePlan.FIGHT)
    return tuple(plans)
