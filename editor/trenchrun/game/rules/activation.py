"""The Planning and Activation phases."""

from collections.abc import Iterator
from itertools import filterfalse
from operator import attrgetter

from trenchrun.cards.squad import SIDES
from trenchrun.game.mechanism.moments import (
    ACTIVATING,
    ACTIVATION_ENDS,
    ACTIVATION_STARTS,
    AFTER_ACTION_STEP,
    BEFORE_REVEALING,
    PLANNING_ENDS,
    PLANNING_STARTS,
    REVEALING,
    Reveal,
)
from trenchrun.game.mechanism.values import ACTIONS_IN_STEP, FLIES_RED_WHILE_STRESSED, SKIPS_ACTION, Flight
from trenchrun.game.queries.acting import action_menu, may_act
from trenchrun.game.queries.flying import as_flown, as_it_stands, is_ionised
from trenchrun.game.queries.stats import player_of, skills_known, turn_to_move
from trenchrun.game.requests import ChooseNext, Plan
from trenchrun.game.rules.acting import offer_action
from trenchrun.game.rules.bombs import detonate_timed_bombs
from trenchrun.game.rules.flying import execute
from trenchrun.game.rules.hearing import hear, hear_all
from trenchrun.game.rules.naming import told
from trenchrun.game.state.choices import Dial
from trenchrun.game.state.events import ActionSkipped
from trenchrun.game.state.progress import SetDial, Step
from trenchrun.game.state.referee import Referee, Steps
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import Hindrance
from trenchrun.geometry.maneuvers import Colour

_ACTION, _ACTIVATION = Step.ACTION, Step.ACTIVATION
_MOVED = attrgetter("moved")


def planning_phase(referee: Referee) -> Steps[None]:
    table = referee.table
    if not referee.dials:
        yield from hear_all(referee, PLANNING_STARTS)
    for side in SIDES:
        planned = dict(referee.dials)
        if ships := [ship for ship in table.squad(side) if not is_ionised(ship) and ship.id not in planned]:
            dials = yield Plan(table, side, ships)
            referee.dials += tuple(map(SetDial, [ship.id for ship in ships], dials))
            referee.set_checkpoint()
    yield from hear_all(referee, PLANNING_ENDS)


def activation_phase(referee: Referee) -> Steps[None]:
    table = referee.table
    if not any(map(_MOVED, table.ships)):
        yield from hear_all(referee, ACTIVATION_STARTS)
    for ship in list(filter(_MOVED, table.ships)):
        yield from _action_step(referee, ship)  # The game has been taken up again, perhaps in this step.
    for group in _in_turn_to_move(table):
        ship = group[0]
        if len(group) > 1:
            ship = table.by_id[(yield ChooseNext(table, player_of(ship), [one.id for one in group]))]
        yield from _move(referee, ship)
        yield from _action_step(referee, ship)
    if table.bombs:
        yield from detonate_timed_bombs(referee)
    yield from hear_all(referee, ACTIVATION_ENDS)


def _in_turn_to_move(table: Table) -> Iterator[list[Ship]]:
    """Before each activation, the ships that may go next."""
    turns: list[list[Ship]] = []
    known = None
    while True:
        if known != table.roster.revision:
            known = skills_known(table)
            by_turn: dict[int, list[Ship]] = {}
            for ship in table.ships:
                if not ship.moved:
                    by_turn.setdefault(turn_to_move(table, ship), []).append(ship)
            turns = [by_turn[turn] for turn in sorted(by_turn, reverse=True)]
        if not turns:
            return
        if group := list(filterfalse(_MOVED, turns[-1])):
            yield group
        else:
            turns.pop()


def _move(referee: Referee, ship: Ship) -> Steps[None]:
    yield from hear(referee, ACTIVATING, ship, None)
    dial = yield from _reveal(referee, ship)
    reason = None
    if ship.in_play:
        maneuver, flown, sideslip = as_flown(referee.table, ship, dial)
        if ship.stress and maneuver.colour is Colour.RED:
            told(referee, FLIES_RED_WHILE_STRESSED, ship, False, None)
        flight = yield from execute(referee, ship, maneuver, flown, sideslip)
        reason = skips_action(referee.table, ship, flight) if ship.in_play else None
    if reason:
        referee.emit(ActionSkipped(ship.id, reason))
        yield from _finish(referee, ship)
    else:
        referee.set_checkpoint()


def _reveal(referee: Referee, ship: Ship) -> Steps[Dial | None]:
    """None for a ship that was given no dial."""
    if referee.dial_of(ship) is None:
        return None
    yield from hear(referee, BEFORE_REVEALING, ship, None)
    dial = referee.dial_of(ship)  # A card may have turned it.
    assert dial
    reveal = Reveal(as_it_stands(referee.table, ship, dial))
    referee.shown.add(ship.id)
    yield from hear(referee, REVEALING, ship, reveal)
    return reveal.dial


def _action_step(referee: Referee, ship: Ship) -> Steps[None]:
    table = referee.table
    if referee.times_done(_ACTIVATION, ship.id):
        return
    while (done := referee.times_done(_ACTION, ship.id)) < ACTIONS_IN_STEP.of(table, ship, 1, None):
        if not may_act(table, ship):
            break
        if done:
            told(referee, ACTIONS_IN_STEP, ship, 1, None)
        if not (yield from offer_action(referee, ship, action_menu(table, ship))):
            break
        referee.finish(_ACTION, ship.id)
    yield from _finish(referee, ship)


def _finish(referee: Referee, ship: Ship) -> Steps[None]:
    yield from hear(referee, AFTER_ACTION_STEP, ship, None)
    referee.finish(_ACTIVATION, ship.id)


def skips_action(table: Table, ship: Ship, flight: Flight) -> Hindrance | None:
    reason = None
    if flight.moved.bumped:
        reason = Hindrance.BUMP
    elif flight.moved.obstacles and not all(map(table.is_debris, flight.moved.obstacles)):
        reason = Hindrance.OBSTACLE
    elif ship.stress and not may_act(table, ship):
        reason = Hindrance.STRESS
    return SKIPS_ACTION.of(table, ship, reason, flight)
