"""The quick player with one habit changed, as a person might try. None of these took part in the fit."""

from math import copysign, dist

from trenchrun.ai.levels import Level, computer_player
from trenchrun.cards.squad import Side
from trenchrun.game import requests
from trenchrun.game.mission.port import torpedoes
from trenchrun.game.state.acts import Act
from trenchrun.game.state.tokens import Token
from trenchrun.geometry.maneuvers import Bearing, Colour
from trenchrun.scenario.elements import Kind
from trenchrun.scenario.mission import Prize


class Trick:
    """The quick player, but for one habit of its own."""

    def __init__(self, scenario, side, seed, plan):
        self.player = computer_player(Level.QUICK, scenario, side, seed, plan)

    def __call__(self, request):
        return self.instead(request, self.player(request))


def taking(act, request, answer):
    """That action; or the answer as it was, if the ship cannot take it."""
    return next((one for one in request.options if one and one.act is act), answer)


def nearest_dial(request, ship, bearing, speed, otherwise):
    """The one of that bearing that is nearest to the speed, and neither red nor a sideslip."""
    dials = (one for one in request.options(ship) if one.maneuver.bearing is bearing and not one.sideslip)
    easy = (one for one in dials if one.maneuver.colour is not Colour.RED)
    return min(easy, key=lambda one: abs(one.maneuver.speed - speed), default=otherwise)


def primary_shots(request, answer):
    """Each with the enemy ship that it is at. None, unless the answer is a shot at a ship."""
    by_id = request.table.by_id
    if not (isinstance(request, requests.ChooseShot) and answer and by_id[answer.target].side):
        return {}
    shots = {one: by_id[one.target] for one in request.options if one and not one.weapon}
    return {one: ship for one, ship in shots.items() if ship.side is request.side.opponent}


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
            return taking(Act.FOCUS, request, answer)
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
        shots = primary_shots(request, answer)
        return min(shots, key=lambda shot: (shot.range, shot != answer), default=answer)


class Dodger(Trick):
    """It evades, if it can, whenever the quick player would focus."""

    def instead(self, request, answer):
        if isinstance(request, requests.ChooseAction) and answer and answer.act is Act.FOCUS:
            return taking(Act.EVADE, request, answer)
        return answer


class Stoic(Trick):
    """It focuses whenever the quick player would evade, roll, boost or lock a ship."""

    def instead(self, request, answer):
        if not (isinstance(request, requests.ChooseAction) and answer):
            return answer
        locks_a_ship = answer.act is Act.TARGET_LOCK and request.table.by_id[answer.target].side
        if locks_a_ship or answer.act in (Act.EVADE, Act.BARREL_ROLL, Act.BOOST):
            return taking(Act.FOCUS, request, answer)
        return answer


class Dawdler(Trick):
    """Its first maneuver is the slowest straight, to upset the enemy's timing."""

    speed, begun = 0, False

    def instead(self, request, answer):
        if self.begun or not (isinstance(request, requests.Plan) and request.ships):
            return answer
        self.begun = True
        return tuple(
            nearest_dial(request, ship, Bearing.STRAIGHT, self.speed, dial)
            for ship, dial in zip(request.ships, answer, strict=True)
        )


class Sprinter(Dawdler):
    """The same with the fastest."""

    speed = 5


class Lurker(Trick):
    """It deploys each ship a base length behind where the quick player would."""

    bases = 1.0

    def instead(self, request, answer):
        if not isinstance(request, requests.Deploy):
            return answer
        wanted, back = request.ship.base.at(*answer), self.bases * request.ship.size
        places = (wanted.moved(beside * 44, -back).pose for beside in (0, 1, -1, 2, -2, 3, -3))
        return next(filter(request.allows, places), answer)


class Cruiser(Dawdler):
    """Its first maneuver is the straight nearest to speed 3."""

    speed = 3


class Sidler(Trick):
    """It deploys each ship two bases to the side of where the quick player would, away from the enemy."""

    away = 1

    def instead(self, request, answer):
        zones = request.table.scenario.zones(request.side.opponent)
        if not (isinstance(request, requests.Deploy) and zones):
            return answer
        wanted = request.ship.base.at(*answer)
        step = -self.away * copysign(request.ship.size + 2, wanted.local(*zones[0].center)[0])
        places = (wanted.moved(step * count, 0.0).pose for count in (2, 3, 4, 1))
        return next(filter(request.allows, places), answer)


class Crowder(Sidler):
    """The same, toward the enemy."""

    away = -1


class Finisher(Trick):
    """It fires its primary weapon at whichever ship has the least left."""

    def rank(self, table, ship):
        return ship.shields + ship.hull_left

    def instead(self, request, answer):
        table, shots = request.table, primary_shots(request, answer)
        alive = (one for one, ship in shots.items() if ship.hull_left > 0)
        return min(alive, key=lambda one: (self.rank(table, shots[one]), one.range), default=answer)


class Headhunter(Finisher):
    """The same, at the carrier that is nearest to a port."""

    def rank(self, table, ship):
        ports = table.standing(Kind.EXHAUST_PORT)
        return not torpedoes(ship), min((dist(one.pose[:2], ship.pose[:2]) for one in ports), default=0)


class Spender(Trick):
    """It spends each token as soon as it would change a die."""

    def instead(self, request, answer):
        return request.default if isinstance(request, requests.ChangeDice) else answer


class Miser(Trick):
    """It keeps its focus token for defence, unless it is firing at a port."""

    def instead(self, request, answer):
        if not (isinstance(request, requests.ChangeDice) and answer and answer.source == Token.FOCUS):
            return answer
        return answer if request.defending or request.attack.defender.kind is Kind.EXHAUST_PORT else None


class Sapper(Trick):
    """As a station's reward it takes anything but time."""

    def instead(self, request, answer):
        if not isinstance(request, requests.ChooseReward):
            return answer
        return next((one for one in request.options if one.prize is not Prize.COUNTDOWN), answer)


class Gunner(Trick):
    """It always fires the trench turrets."""

    def instead(self, request, answer):
        return isinstance(request, requests.FireVolley) or answer


class Diver(Trick):
    """It enters the trench whenever it can."""

    def instead(self, request, answer):
        return taking(Act.ENTER, request, answer) if isinstance(request, requests.ChooseAction) else answer


def toward_the_port(table, base):
    """1 if it lies to the right, and -1 if to the left."""
    ports = table.standing(Kind.EXHAUST_PORT)
    return copysign(1, base.local(*ports[0].pose[:2])[0]) if ports else 1


class Wedge(Phalanx):
    """It deploys in an arrowhead that points at the way in."""

    places = tuple((beside, -abs(beside) / 2) for beside, _ahead in Phalanx.places) + Phalanx.places


class Picket(Phalanx):
    """It deploys in a loose row, with half a base between ships."""

    places = tuple((1.5 * beside, 0) for beside, _ahead in Phalanx.places)


class Slanter(Trick):
    """It deploys about where the quick player would, but turned 15 degrees toward the port."""

    degrees = 15

    def instead(self, request, answer):
        if not isinstance(request, requests.Deploy):
            return answer
        wanted = request.ship.base.at(*answer)
        turn = -self.degrees * toward_the_port(request.table, wanted)
        places = (wanted.moved(beside, -5.0, turn).pose for beside in (0, 6, -6, 12, -12))
        return next(filter(request.allows, places), answer)


def rounds_flown(request):
    """By this side, before the round that is being planned."""
    waited = request.table.rules.setup.lone_rounds if request.side is Side.IMPERIAL else 0
    return request.table.round - 1 - waited


class Redialler(Trick):
    """It looks over each dial that the quick player has set."""

    def instead(self, request, answer):
        if not isinstance(request, requests.Plan):
            return answer
        return tuple(self.dial(request, *pair) for pair in zip(request.ships, answer, strict=True))


class Wingman(Redialler):
    """For two rounds, its ships without torpedoes fly straight along with the others."""

    def dial(self, request, ship, dial):
        follows = request.table.round <= 2 and not torpedoes(ship)
        return nearest_dial(request, ship, Bearing.STRAIGHT, 4, dial) if follows else dial


class Veerer(Redialler):
    """Its first maneuver is a fast bank toward the port."""

    def dial(self, request, ship, dial):
        if rounds_flown(request) or ship.in_trench:
            return dial
        bank = Bearing.BANK_RIGHT if toward_the_port(request.table, ship.base) > 0 else Bearing.BANK_LEFT
        return nearest_dial(request, ship, bank, 3, dial)


class Strider(Dawdler):
    """Its first maneuver is the straight nearest to speed 4."""

    speed = 4


_EITHER_SIDE = (
    *(Parade, Phalanx, Column, Echelon, Lurker, Sidler, Crowder, Dawdler, Cruiser, Sprinter),
    *(Wedge, Picket, Slanter, Brawler, Finisher, Stoic, Miser),
)
TRICKS = {
    Side.REBEL: (*_EITHER_SIDE, Slipper, Pacifist, Pairs, Spender, Sapper, Wingman),
    Side.IMPERIAL: (*_EITHER_SIDE, Sniper, Dodger, Headhunter, Gunner, Diver, Veerer, Strider),
}
