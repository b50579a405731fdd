"""Sets up a position with loaded dice, and plays one phase of it.

Places are measured from the start of a trench 130 mm wide and 1400 mm long: x to its right, y along it.
Its entry area is from y = 200 to 500, its firing position from 1070 to 1190, and the port is at 1360.
"""

from dataclasses import dataclass, replace

import pytest

from trenchrun.cards.catalogue import pilots, upgrades
from trenchrun.cards.loadout import Loadout
from trenchrun.cards.squad import Side
from trenchrun.game import requests as r
from trenchrun.game.queries.acting import action_menu, action_options
from trenchrun.game.queries.aiming import shots
from trenchrun.game.queries.flying import dial_options, is_ionised
from trenchrun.game.rulebook import rulebook_for, table_after
from trenchrun.game.rules.activation import activation_phase, planning_phase
from trenchrun.game.rules.combat import combat_phase
from trenchrun.game.rules.end_phase import end_phase
from trenchrun.game.rules.hearing import hear_all
from trenchrun.game.rules.setup_phase import join
from trenchrun.game.state import events as e
from trenchrun.game.state.acts import Act
from trenchrun.game.state.choices import Action, DiceChange
from trenchrun.game.state.dice import RED, Dice
from trenchrun.game.state.progress import Checkpoint, SetDial, Step
from trenchrun.game.state.referee import GameOver, Referee
from trenchrun.game.state.terms import Face, Phase, Roll
from trenchrun.game.state.tokens import Token
from trenchrun.geometry.pose import Pose, rotated
from trenchrun.scenario.elements import Kind, Piece, Trench
from trenchrun.scenario.model import Board, Scenario
from trenchrun.scenario.settings import SETTINGS

ROOKIE, GOLD, ACADEMY, TEMPEST = "rookiepilot", "goldsquadronpilot", "academypilot", "tempestsquadronpilot"
TORPEDO, ION = "protontorpedoes", "ioncannonturret"
FOCUS, EVADE, ROLL = Action(Act.FOCUS), Action(Act.EVADE), Action(Act.BARREL_ROLL)
ENTER, LEAVE = Action(Act.ENTER), Action(Act.LEAVE)
SPEND_FOCUS, SPEND_EVADE = DiceChange("focus"), DiceChange("evade")
ORIGIN = (2000, 1000)

_FACES = {face.value[0]: face for face in Face}
_IDLE = {
    **dict.fromkeys([r.ChooseAction, r.ChooseShot, r.ChangeDice, r.ChooseShip]),
    **dict.fromkeys([r.UseCard, r.FireVolley], False),
}


def faces(letters):
    """h, c, f, b and e: hit, critical, focus, blank and evade."""
    return tuple(_FACES[letter] for letter in letters.replace(" ", ""))


def reroll(letters, source="target_lock"):
    return DiceChange(source, faces(letters))


def lock(target):
    return Action(Act.TARGET_LOCK, target.id)


def locked(ship):
    """The id of its one locked ship, or "" if it has no lock."""
    (name,) = ship.locks or ("",)
    return name


def card_action(card, target=None):
    return Action(Act.CARD, target.id if target else "", str(card))


@dataclass(frozen=True)
class Course:
    """The trench is the whole of a straight one, the second leg of a bent one, or a branch of another."""

    name: str
    heading: float

    def point(self, x, y):
        return rotated((ORIGIN[0] + x, ORIGIN[1] + y), self.heading, ORIGIN)

    def scenario(self):
        lead_in = [(2000, 400)] if self.name == "bent" else []
        trunk = [Trench("trunk", ((2000, 400), (2000, 3000)), 130)] if self.name == "branching" else []
        elements = (
            *trunk,
            Trench("trench", (*lead_in, ORIGIN, self.point(0, 1400)), 130),
            Piece("entry", Kind.ENTRY_AREA, self.point(0, 350), (130, 300), self.heading),
            Piece("firing", Kind.FIRING_POSITION, self.point(0, 1130), (130, 120), self.heading),
            Piece("port", Kind.EXHAUST_PORT, self.point(0, 1360), angle=self.heading),
            Piece("rebel-zone", Kind.DEPLOYMENT_ZONE, (2000, 50), (4000, 100), side=Side.REBEL),
            Piece("imperial-zone", Kind.DEPLOYMENT_ZONE, (2000, 3950), (4000, 100), side=Side.IMPERIAL),
        )
        return Scenario("A position", Board(4000, 4000), elements)


STRAIGHT, BENT, BRANCHING = Course("straight", 0), Course("bent", 315), Course("branching", 45)
in_every_trench = pytest.mark.parametrize("course", [STRAIGHT, BENT, BRANCHING], ids=lambda one: one.name)
both_zones = pytest.mark.parametrize("same_zone", [True, False], ids=["same zone", "M8.1"])


def setting(key, outcomes):
    """Runs a test with each value of a setting, the standard one first, and gives it what is `expected`."""
    assert next(iter(outcomes)) == SETTINGS[key].default and len(set(map(repr, outcomes.values()))) > 1
    cases = [pytest.param({key: value}, then, id=f"{key}={value}") for value, then in outcomes.items()]
    return pytest.mark.parametrize(("settings", "expected"), cases)


def with_settings(scenario, settings):
    for key, value in settings.items():
        scenario = scenario.with_setting(key, value)
    return scenario


class LoadedDice(Dice):
    """Rolls what it is told to, and then blanks. Cards come off the top of the deck."""

    red = green = ()

    def roll(self, die, count=1):
        colour = "red" if die is RED else "green"
        coming = (*getattr(self, colour), *[Face.BLANK] * count)
        setattr(self, colour, getattr(self, colour)[count:])
        return coming[:count]

    def below(self, count):
        return 0


class Position:
    """Round 2, with the countdown at 4 and the Empire holding the initiative."""

    def __init__(self, course, settings):
        self.course = course
        self.table = table_after(with_settings(course.scenario(), settings))
        self.table.round, self.table.countdown = 2, 4
        self.referee = Referee(self.table, [], LoadedDice(0), Checkpoint())
        self.port = self.table.by_id["port"]
        self.asked = []

    def piece(self, kind, x, y, **stats):
        scenario = self.table.scenario
        piece = scenario.new_piece(kind, self.course.point(x, y))
        piece = replace(piece, angle=self.course.heading, stats=replace(piece.stats, **stats))
        self.table.play_by(scenario.with_elements(piece))
        if kind.traits.emplacement:
            self.table.add_emplacement(piece)
        return self.table.by_id.get(piece.id)

    def amend(self, *elements, **parts):
        """Plays on by the scenario with these elements, triggers or groups."""
        table = self.table
        scenario = replace(table.scenario.with_elements(*elements), **parts)
        table.rulebook = rulebook_for(scenario)
        table.play_by(scenario)
        for piece in elements:
            if piece.id in table.by_id:
                table.by_id[piece.id].piece = piece
            elif piece.kind.traits.emplacement:
                table.add_emplacement(piece)
        return table.by_id.get(elements[0].id) if elements else None

    def start_round(self, *answers, **luck):
        self.referee.begin(Phase.PLANNING)
        self._play(planning_phase, answers, **luck)

    def ship(self, pilot, x, y, heading=0, *cards, **state):
        """`pilot` is a card or its id."""
        pilot = next(one for one in pilots() if one is pilot or one.id == pilot)
        side = Side.IMPERIAL if pilot.faction == "imperial" else Side.REBEL
        join(self.referee, side, Loadout(pilot, tuple(upgrades()[card] for card in cards)))
        ship = self.table.waiting[-1]
        pose = Pose(*self.course.point(x, y), (heading + self.course.heading) % 360)
        self.referee.emit(e.Deployed(ship.id, pose))
        for name, value in state.items():
            if name == "lock":
                ship.locks = (value,)
            elif name in ship.tokens:
                ship.set_tokens(Token(name), value)
            else:
                setattr(ship, name, value)
        return ship

    def below(self, *place, **state):
        """A ship in the trench."""
        return self.ship(*place, in_trench=True, **state)

    def place(self, ship):
        """x, y and heading, to a tenth."""
        x, y = rotated(ship.pose[:2], -self.course.heading, ORIGIN)
        heading = round(ship.pose.heading - self.course.heading, 1) % 360
        return round(x - ORIGIN[0], 1), round(y - ORIGIN[1], 1), heading

    def dials(self, ship):
        """Such as "2F", or "3F slip", each with its dial."""
        options = dial_options(self.table, ship)
        return {dial.maneuver.code[:2] + " slip" * dial.sideslip: dial for dial in options}

    def fly(self, ship, dial, *answers, **luck):
        self.fly_all({ship: dial}, *answers, **luck)

    def fly_all(self, dials, *answers, **luck):
        """The Activation phase, in which only these ships move."""
        self.referee.begin(Phase.ACTIVATION)
        flying = [ship for ship in dials if not is_ionised(ship)]
        self.referee.dials = tuple(SetDial(ship.id, self.dials(ship)[dials[ship]]) for ship in flying)
        for ship in self.table.ships:
            ship.moved = ship not in dials
            if ship.moved:
                self.referee.finish(Step.ACTIVATION, ship.id)
        self._play(activation_phase, answers, **luck)

    def fight(self, *answers, **luck):
        """The Combat phase. An answer may be an attacker and its target, and perhaps a weapon."""
        self.referee.begin(Phase.COMBAT)
        self._play(combat_phase, answers, **luck)

    def fight_on(self, *answers, **luck):
        """The same Combat phase again from its checkpoint, as when a saved game is resumed."""
        self._play(combat_phase, answers, **luck)

    def end_round(self, *answers, **luck):
        self.referee.begin(Phase.END)
        self._play(end_phase, answers, **luck)

    def hear_all(self, moment, *answers, **luck):
        """One moment of the whole table, by itself."""
        self.referee.begin(Phase.ACTIVATION)
        self._play(lambda referee: hear_all(referee, moment), answers, **luck)

    def actions(self, ship):
        return action_options(self.table, ship)

    def refusal(self, ship, action):
        return r.ChooseAction(self.table, ship.side, action_menu(self.table, ship), ship).refusal(action)

    def targets(self, ship, weapon=""):
        return {self.table.by_id[one.target] for one in shots(self.table, ship) if one.weapon == weapon}

    def events(self, kind):
        """Those of the phase last played."""
        return [event for event in self.referee.events[self._start :] if isinstance(event, kind)]

    def skipped(self):
        """Why each ship took no action."""
        return [event.reason for event in self.events(e.ActionSkipped)]

    def attacks(self):
        by_id = self.table.by_id
        return [(by_id[event.ship], by_id[event.target]) for event in self.events(e.AttackDeclared)]

    def rolled(self, purpose):
        """How many dice, each time."""
        return [len(event.faces) for event in self.events(e.DiceRolled) if event.roll is purpose]

    def dice(self):
        """How many red and green dice the one attack had."""
        return (*self.rolled(Roll.ATTACK), *self.rolled(Roll.DEFENCE))

    def offered(self, kind):
        """The options of each request of this kind."""
        return [list(request.options) for request in self.asked if isinstance(request, kind)]

    def _play(self, phase, answers, red="", green="", cards=()):
        """Each answer goes to the first request that accepts it. Other requests are declined."""
        referee, waiting, self.asked = self.referee, list(answers), []
        referee.dice.red, referee.dice.green = faces(red), faces(green)
        referee.deck.pile[:0] = cards
        self._start, steps, answer = len(referee.events), phase(referee), None
        try:
            while True:
                self.asked.append(request := steps.send(answer))
                if isinstance(request, r.ChooseAction):
                    list(request.options)  # A menu is to be read before the game goes on.
                answer = self._answer(request, waiting)
        except (StopIteration, GameOver):
            assert not waiting, f"nobody asked for {waiting}"

    def _answer(self, request, waiting):
        if waiting:
            wanted = waiting[0]
            if type(wanted) is tuple and isinstance(request, r.ChooseShot) and request.ship is wanted[0]:
                aim = (wanted[1].id, *wanted[2:], "")[:2]
                wanted = next(shot for shot in request.options if shot and shot[:2] == aim)
            if request.refusal(wanted) is None:
                del waiting[0]
                return request.accept(wanted)
        return _IDLE.get(type(request), request.default)
