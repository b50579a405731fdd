"""More changed habits. No weight, plan or template was adjusted with these in view.

One that anything is adjusted to belongs in `tricks.py` from then on.
"""

from math import copysign

from tricks import Dawdler, Finisher, Phalanx, Trick, nearest_dial, taking

from trenchrun.cards.squad import Side
from trenchrun.game import requests
from trenchrun.game.mission.port import torpedoes
from trenchrun.game.state.acts import Act
from trenchrun.geometry.maneuvers import Bearing, Colour
from trenchrun.scenario.elements import Kind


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

    def instead(self, request, answer):
        if not isinstance(request, requests.Deploy):
            return answer
        wanted = request.ship.base.at(*answer)
        turn = -15 * toward_the_port(request.table, wanted)
        places = (wanted.moved(beside, -5.0, turn).pose for beside in (0, 6, -6, 12, -12))
        return next(filter(request.allows, places), answer)


class Redialler(Trick):
    """It looks over each dial that the quick player has set."""

    def instead(self, request, answer):
        if not isinstance(request, requests.Plan):
            return answer
        return tuple(self.dial(request, *pair) for pair in zip(request.ships, answer, strict=True))


class Calm(Redialler):
    """It flies a hard turn toward the port in place of any red maneuver on the surface."""

    def dial(self, request, ship, dial):
        if ship.in_trench or dial.maneuver.colour is not Colour.RED:
            return dial
        turn = Bearing.TURN_RIGHT if toward_the_port(request.table, ship.base) > 0 else Bearing.TURN_LEFT
        return nearest_dial(request, ship, turn, 1, dial)


class Speeder(Redialler):
    """In the trench, each of its straights is the fastest."""

    def dial(self, request, ship, dial):
        straight = ship.in_trench and dial.maneuver.bearing is Bearing.STRAIGHT
        return nearest_dial(request, ship, Bearing.STRAIGHT, 5, dial) if straight else dial


class Wingman(Redialler):
    """For two rounds, its ships without torpedoes fly straight along with the others."""

    def dial(self, request, ship, dial):
        follows = request.table.round <= 2 and not torpedoes(ship)
        return nearest_dial(request, ship, Bearing.STRAIGHT, 4, dial) if follows else dial


class Veerer(Redialler):
    """Its first maneuver is a fast bank toward the port."""

    def dial(self, request, ship, dial):
        if request.table.round != request.table.rules.setup.lone_rounds + 1 or ship.in_trench:
            return dial
        bank = Bearing.BANK_RIGHT if toward_the_port(request.table, ship.base) > 0 else Bearing.BANK_LEFT
        return nearest_dial(request, ship, bank, 3, dial)


class Strider(Dawdler):
    """Its first maneuver is the straight nearest to speed 4."""

    speed = 4


class Duellist(Finisher):
    """It fires its primary weapon at the best pilot."""

    def rank(self, table, ship):
        return -ship.loadout.skill


class Wrecker(Trick):
    """It fires at a turret or a station whenever one is in its sights, unless it has a shot at a port."""

    def instead(self, request, answer):
        by_id = request.table.by_id
        if not (isinstance(request, requests.ChooseShot) and answer and by_id[answer.target].side):
            return answer
        plain = (one for one in request.options if one and not one.weapon)
        return next((one for one in plain if not by_id[one.target].side), answer)


class Stander(Trick):
    """It focuses in place of any barrel roll in the trench, and evades in place of one on the surface."""

    def instead(self, request, answer):
        if isinstance(request, requests.ChooseAction) and answer and answer.act is Act.BARREL_ROLL:
            return taking(Act.FOCUS if request.ship.in_trench else Act.EVADE, request, answer)
        return answer


class Stayer(Trick):
    """Once in the trench, it never takes the action to leave."""

    def instead(self, request, answer):
        if isinstance(request, requests.ChooseAction) and answer and answer.act is Act.LEAVE:
            return taking(Act.FOCUS, request, answer)
        return answer


_EITHER_SIDE = Wedge, Picket, Slanter, Calm, Speeder, Duellist
HELD_OUT = {
    Side.REBEL: (*_EITHER_SIDE, Wingman, Wrecker),
    Side.IMPERIAL: (*_EITHER_SIDE, Veerer, Strider, Stander, Stayer),
}
