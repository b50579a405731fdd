"""More changed habits. No weight, plan or template was adjusted with these in view.

One that anything is adjusted to belongs in `tricks.py` from then on.
"""

from tricks import Finisher, Redialler, Trick, nearest_dial, taking, toward_the_port

from trenchrun.cards.squad import Side
from trenchrun.game import requests
from trenchrun.game.state.acts import Act
from trenchrun.geometry.maneuvers import Bearing, Colour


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


_EITHER_SIDE = Calm, Speeder, Duellist
HELD_OUT = {
    Side.REBEL: (*_EITHER_SIDE, Wrecker),
    Side.IMPERIAL: (*_EITHER_SIDE, Stander, Stayer),
}
