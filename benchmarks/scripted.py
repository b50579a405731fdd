"""Strategies that fly by one rule of thumb, as on a first evening. None of them took part in the fit.

Each deploys as the computer does with the plan that it is given, and leaves dice and cards to the defaults.
"""

from functools import lru_cache
from math import dist

from trenchrun.ai.levels import Level, computer_player
from trenchrun.cards.catalogue import PROTON_TORPEDOES
from trenchrun.cards.squad import Side
from trenchrun.checks import ground
from trenchrun.game import requests
from trenchrun.game.mission.port import torpedoes
from trenchrun.game.queries.flying import as_flown, preview_move
from trenchrun.game.state.acts import Act
from trenchrun.geometry.maneuvers import Bearing, Colour
from trenchrun.navigation.approach import Approach, Caution
from trenchrun.scenario.elements import Kind

ASIDE = (0.0, 0.5, -0.5, 1.0, -1.0)


@lru_cache(maxsize=16)
def chart(scenario, side, dial, size):
    run = ground.torpedo_run(scenario, side)
    return Approach(ground.terrain(scenario), run, size, Caution(0.2, 0.5, 0.6)).costs(dial)


class Scripted:
    """It never looks at where the enemy may go."""

    dives = True

    def __init__(self, scenario, side, seed, plan):
        self.scenario, self.side, self.charts = scenario, side, {}
        self.setup = computer_player(Level.QUICK, scenario, side, seed, plan)

    def __call__(self, request):
        self.table = request.table
        match request:
            case requests.Plan():
                return tuple(
                    min(request.options(ship), key=lambda dial: self.dial_cost(ship, dial))
                    for ship in request.ships
                )
            case requests.Steer():
                amounts = (request.limit * share for share in ASIDE)
                return min(amounts, key=lambda amount: self.move_cost(request.ship, request.preview(amount)))
            case requests.ChooseAction():
                return max(request.options, key=lambda action: self.liking(request.ship, action))
            case requests.ChooseShot():
                return min(request.options, key=self.shot_order)
            case requests.Deploy() | requests.PlaceStation() | requests.ChooseReward():
                return self.setup(request)
        return request.default

    def dial_cost(self, ship, dial):
        maneuver, _why, slips = as_flown(self.table, ship, dial)
        if maneuver.colour is Colour.RED or slips:
            return 1e6
        steers = ship.in_trench and maneuver.bearing is Bearing.STRAIGHT
        angles = [self.table.rules.trench.straight_angle * share for share in ASIDE[: 5 if steers else 1]]
        cost = min(self.move_cost(ship, preview_move(self.table, ship, maneuver, angle)) for angle in angles)
        return cost - 0.5 * (ship.stress and maneuver.colour is Colour.GREEN)

    def move_cost(self, ship, move):
        # Ships that stand in the way now will mostly have moved on.
        end = move.start.moved(*move.template.end) if move.bumped else move.base
        doomed = not self.table.terrain.on_map(end.moved(0.0, ship.size))
        return (
            self.cost(ship, end)
            + 5000 * move.lost
            + 50 * doomed
            + 20 * bool(move.wall)
            + 0.3 * len(move.obstacles)
        )

    def rounds(self, ship, base):
        """To a shot at the port."""
        if ship not in self.charts:
            self.charts[ship] = chart(self.scenario, self.side, ship.loadout.ship.dial, ship.size)
        aloft, below = (costs(*base.pose) for costs in self.charts[ship])
        if ship.in_trench:
            return 0.0 if self.table.run_of(self.side).has_shot(base) else min(below, aloft + 2, 90)
        return min(
            90, below - 0.3 if self.table.run_of(self.side).can_enter(self.table.terrain, base) else 90, aloft
        )

    def toward(self, base, point):
        right, ahead = base.local(*point)
        apart = dist((0, 0), (right, ahead)) + 1
        return apart / 200 + 1 - ahead / apart

    def enemies(self):
        return self.table.squad(self.side.opponent)

    def liking(self, ship, action):
        if action is None:
            return 0
        if action.act is Act.TARGET_LOCK and self.table.by_id[action.target].kind is Kind.EXHAUST_PORT:
            return 9 * bool(torpedoes(ship) and action.target not in ship.locks)
        runs = self.dives and (self.side is Side.IMPERIAL or torpedoes(ship) > 0)
        if action.act in (Act.ENTER, Act.LEAVE):
            onward = runs and self.rounds(ship, ship.base) < 90 and self.charts[ship].trench(*ship.pose) < 90
            shot = torpedoes(ship) and self.table.run_of(self.side).has_shot(ship.base)
            return 8 if bool(onward or shot) == (action.act is Act.ENTER) else -1
        return 5 if action.act is Act.FOCUS else -1

    def shot_order(self, shot):
        """The port; then a carrier; then the weakest."""
        if shot is None:
            return 3, 0
        target = self.table.by_id[shot.target]
        if target.kind is Kind.EXHAUST_PORT:
            return 0, 0
        if shot.weapon == PROTON_TORPEDOES or (target.piece and target.piece.owner is self.side):
            return 4, 0
        return 2 - bool(torpedoes(target)), target.shields + target.hull_left


class Racer(Scripted):
    """Every ship takes the quickest way to the port."""

    def cost(self, ship, base):
        return self.rounds(ship, base)


class Raider(Scripted):
    """Carriers race; the rest go for the nearest station or target."""

    def cost(self, ship, base):
        prey = self.table.standing(Kind.POWER_STATION, Kind.TARGET)
        if torpedoes(ship) or not prey:
            return self.rounds(ship, base)
        return self.toward(base, min((one.pose[:2] for one in prey), key=lambda at: dist(at, ship.pose[:2])))


class Rammer(Scripted):
    """Every ship flies at the spot one move ahead of the nearest carrier."""

    def cost(self, ship, base):
        quarry = [one for one in self.enemies() if torpedoes(one)] or self.enemies() or [ship]
        nearest = min(quarry, key=lambda one: dist(one.pose[:2], ship.pose[:2]))
        return (
            self.rounds(ship, base) if ship.in_trench else self.toward(base, nearest.base.point(0.0, 200.0))
        )


class Squatter(Scripted):
    """Every ship crowds the Rebels' entry area, and stays there."""

    dives = False

    def cost(self, ship, base):
        doors = [one.center for one in self.scenario.entry_areas(Side.REBEL)] or [ship.pose[:2]]
        return dist(base.pose[:2], min(doors, key=lambda at: dist(at, ship.pose[:2]))) / 100


class Plug(Racer):
    """Every ship races into the trench, and there keeps just ahead of the nearest carrier, to block it."""

    def cost(self, ship, base):
        carriers = [one for one in self.enemies() if torpedoes(one)]
        if not (ship.in_trench and carriers):
            return self.rounds(ship, base)
        nearest = min(carriers, key=lambda one: dist(one.pose[:2], ship.pose[:2]))
        return dist(base.pose[:2], nearest.base.point(0.0, 190.0)) / 100 + (self.rounds(ship, base) >= 90)


FLYERS = {Side.REBEL: (Racer, Raider), Side.IMPERIAL: (Racer, Rammer, Squatter, Plug)}
