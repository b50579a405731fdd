"""More changed habits. No weight, plan or template was adjusted with these in view.

One that anything is adjusted to belongs in `tricks.py` from then on.
"""

from statistics import median

from tricks import (
    Finisher,
    Lurker,
    Redialler,
    Sidler,
    Slanter,
    Trick,
    nearest_dial,
    rounds_flown,
    taking,
    toward_the_port,
)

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


class Fan(Slanter):
    """It deploys about where the quick player would, but turned 10 degrees away from the port."""

    degrees = -10


class Creeper(Lurker):
    """It deploys each ship half a base behind where the quick player would."""

    bases = 0.5


class Splitter(Sidler):
    """It deploys its ships two bases to the side of where the quick player would, left and right by turns."""

    def instead(self, request, answer):
        if isinstance(request, requests.Deploy):
            self.away = -self.away
        return super().instead(request, answer)


class Stagger(Redialler):
    """In its first round the lesser pilots fly their fastest straight, and the aces hang back at speed 3."""

    def dial(self, request, ship, dial):
        if rounds_flown(request):
            return dial
        ace = ship.loadout.skill > median(one.loadout.skill for one in request.ships)
        return nearest_dial(request, ship, Bearing.STRAIGHT, 3 if ace else 5, dial)


class Hook(Redialler):
    """On the surface, its second maneuver is a hard turn toward the port."""

    def dial(self, request, ship, dial):
        if rounds_flown(request) != 1 or ship.in_trench:
            return dial
        turn = Bearing.TURN_RIGHT if toward_the_port(request.table, ship.base) > 0 else Bearing.TURN_LEFT
        return nearest_dial(request, ship, turn, 2, dial)


_EITHER_SIDE = Calm, Speeder, Duellist, Fan, Creeper, Splitter, Stagger, Hook
HELD_OUT = {
    Side.REBEL: (*_EITHER_SIDE, Wrecker),
    Side.IMPERIAL: (*_EITHER_SIDE, Stander, Stayer),
}
