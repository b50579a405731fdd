"""Simple strategies that a person might try on a first evening. None of them took part in the fit.

A `Scripted` one flies by one rule of thumb. It deploys as the computer does, and leaves dice and cards to the
defaults. A `Trick` is the quick player with one habit changed. Each is given a plan to start from.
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


class Trick:
    """The quick player, but for one habit of its own."""

    def __init__(self, scenario, side, seed, plan):
        self.player = computer_player(Level.QUICK, scenario, side, seed, plan)

    def __call__(self, request):
        return self.instead(request, self.player(request))

    def focus(self, request, answer):
        """Or the answer as it was, if the ship cannot."""
        return next((one for one in request.options if one and one.act is Act.FOCUS), answer)


class Slipper(Trick):
    """Every straight in the trench is a sideslip, for its agility."""

    def instead(self, request, answer):
        if not isinstance(request, requests.Plan):
            return answer
        slips = (dial._replace(sideslip=True) for dial in answer)
        return tuple(
            slip if slip in request.options(ship) else dial
            for ship, dial, slip in zip(request.ships, answer, slips, strict=True)
        )


class Sniper(Trick):
    """It fires on the carrier that is nearest to being destroyed, and never takes an evade action."""

    def instead(self, request, answer):
        by_id = request.table.by_id
        if isinstance(request, requests.ChooseShot):
            shots = [shot for shot in request.options if shot and torpedoes(by_id[shot.target])]
            left = {shot: by_id[shot.target].shields + by_id[shot.target].hull_left for shot in shots}
            return min((shot for shot in shots if left[shot] > 0), key=left.get, default=answer)
        if isinstance(request, requests.ChooseAction) and answer and answer.act is Act.EVADE:
            return self.focus(request, answer)
        return answer


class Pacifist(Trick):
    """On the surface it shoots down no ship, since the replacement would deploy beside the way in."""

    def instead(self, request, answer):
        if isinstance(request, requests.ChooseShot) and answer and not request.ship.in_trench:
            return None if request.table.by_id[answer.target].side else answer
        return answer


class Parade(Trick):
    """It deploys where the game first offers to: in a row, from the middle of its zone's front edge."""

    def instead(self, request, answer):
        return request.default if isinstance(request, requests.Deploy) else answer


class Phalanx(Trick):
    """It deploys in a close row, as near to the Rebels' way in as it can, facing as the game first offers."""

    places = tuple((beside, 0) for beside in sorted(range(-6, 7), key=abs))

    def instead(self, request, answer):
        doors = request.table.scenario.entry_areas(Side.REBEL)
        if not (isinstance(request, requests.Deploy) and doors):
            return answer
        zone, size = request.zones[0], request.ship.size
        middle = request.ship.base.at(
            *zone.point(*zone.nearest(*doors[0].center, size / 2)), request.default[2]
        )
        row = (middle.moved(*((size + 4) * step for step in place)).pose for place in self.places)
        return next(filter(request.allows, row), answer)


class Column(Phalanx):
    """The same, but at most three abreast, with the rest behind them."""

    places = tuple((beside, -behind) for behind in range(6) for beside in (0, 1, -1))


class Pairs(Phalanx):
    """The same, two by two."""

    places = tuple((side * out, -behind) for out in (0.5, 1.5) for behind in range(6) for side in (1, -1))


class Echelon(Phalanx):
    """The same, in a slanting line."""

    places = tuple((beside, -(beside + 1) / 2) for beside in range(-1, 7)) + Phalanx.places


class Brawler(Trick):
    """It fires its primary weapon at whichever ship is nearest."""

    def instead(self, request, answer):
        by_id = request.table.by_id
        if not (isinstance(request, requests.ChooseShot) and answer and by_id[answer.target].side):
            return answer
        shots = (shot for shot in request.options if shot and not shot.weapon)
        enemy = request.side.opponent
        shots = (shot for shot in shots if by_id[shot.target].side is enemy)
        return min(shots, key=lambda shot: (shot.range, shot != answer), default=answer)


class Dodger(Trick):
    """It evades, if it can, whenever the quick player would focus."""

    def instead(self, request, answer):
        if isinstance(request, requests.ChooseAction) and answer and answer.act is Act.FOCUS:
            return next((one for one in request.options if one and one.act is Act.EVADE), answer)
        return answer


class Stoic(Trick):
    """It focuses whenever the quick player would evade, roll, boost or lock a ship."""

    def instead(self, request, answer):
        if not (isinstance(request, requests.ChooseAction) and answer):
            return answer
        locks_a_ship = answer.act is Act.TARGET_LOCK and request.table.by_id[answer.target].side
        if locks_a_ship or answer.act in (Act.EVADE, Act.BARREL_ROLL, Act.BOOST):
            return self.focus(request, answer)
        return answer


class Dawdler(Trick):
    """Its first maneuver is the slowest straight, to upset the enemy's timing."""

    pick, begun = min, False

    def instead(self, request, answer):
        if self.begun or not (isinstance(request, requests.Plan) and request.ships):
            return answer
        self.begun = True
        return tuple(map(self.straight, map(request.options, request.ships), answer))

    def straight(self, dials, otherwise):
        straights = (one for one in dials if one.maneuver.bearing is Bearing.STRAIGHT and not one.sideslip)
        easy = (one for one in straights if one.maneuver.colour is not Colour.RED)
        return self.pick(easy, key=lambda one: one.maneuver.speed, default=otherwise)


class Sprinter(Dawdler):
    """The same with the fastest."""

    pick = max


class Lurker(Trick):
    """It deploys each ship a base length behind where the quick player would."""

    def instead(self, request, answer):
        if not isinstance(request, requests.Deploy):
            return answer
        wanted = request.ship.base.at(*answer)
        places = (wanted.moved(beside * 44, -request.ship.size).pose for beside in (0, 1, -1, 2, -2, 3, -3))
        return next(filter(request.allows, places), answer)


EITHER_SIDE = Racer, Parade, Phalanx, Column, Echelon, Brawler, Stoic, Dawdler, Sprinter, Lurker
STRATEGIES = {
    Side.REBEL: (*EITHER_SIDE, Raider, Slipper, Pacifist, Pairs),
    Side.IMPERIAL: (*EITHER_SIDE, Rammer, Squatter, Plug, Sniper, Dodger),
}
