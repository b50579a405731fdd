"""Sets ships down on the straight test layout, in the middle of a game."""

from typing import NamedTuple

from tests.layouts import straight
from trenchrun.ai.levels import Level, computer_player
from trenchrun.cards.squad import Side, Squad, SquadShip
from trenchrun.game.game import Game
from trenchrun.game.state import events
from trenchrun.game.state.acts import Act
from trenchrun.game.state.terms import Phase
from trenchrun.geometry.maneuvers import Bearing
from trenchrun.geometry.pose import Pose

MIDDLE = 609.6
"""The trench runs up it from y = 300, 130 mm wide. The entry area ends at 700; the port is at 1660."""
TORPEDO = ("torpedo", "protontorpedoes")
ROOKIE = SquadShip("rookiepilot", "xwing", (TORPEDO,))
ACADEMY = SquadShip("academypilot", "tiefighter")


class At(NamedTuple):
    ship: SquadShip
    x: float
    y: float
    heading: float = 0.0
    in_trench: bool = False


FAR_REBEL, FAR_TIE = At(ROOKIE, 100, 100), At(ACADEMY, 1100, 1750, 180)


def mission(rebels=(ROOKIE,), empire=(ACADEMY,), **layout):
    scenario = straight(**{"turrets": False, **layout}).with_squad(Side.REBEL, Squad("rebel", tuple(rebels)))
    return scenario.with_squad(Side.IMPERIAL, Squad("imperial", tuple(empire)))


def staged(rebels=(FAR_REBEL,), empire=(FAR_TIE,), *, phase=Phase.PLANNING, then=(), seed=1, design=None):
    """Round 3. The ships are rebel-1, rebel-2, imperial-1 and so on; the events in `then` have happened."""
    scenario = mission([one.ship for one in rebels], [one.ship for one in empire])
    scenario = design(scenario) if design else scenario
    history = list(Game(scenario).events)
    joined = [event.ship for event in history if isinstance(event, events.Joined)]
    for name, one in zip(joined, (*rebels, *empire), strict=True):
        history.append(events.Deployed(name, pose := Pose(one.x, one.y, one.heading)))
        if one.in_trench:
            history.append(events.Repositioned(name, Act.ENTER, pose, True))
    return Game(scenario, seed, [*history, *then, events.PhaseBegan(3, phase)])


def flown(game, rebel_plan=None, rounds=1, level=Level.QUICK, imperial_plan=None, seed=1):
    """The table, once the computer has played both sides for so many rounds."""
    plans, stop = {Side.REBEL: rebel_plan, Side.IMPERIAL: imperial_plan}, game.table.round + rounds
    players = {side: computer_player(level, game.scenario, side, seed, plans.get(side)) for side in Side}
    while game.request and game.table.round < stop:
        game.answer(players[game.request.side](game.request))
    return game.table


def dial(request, speed, bearing=Bearing.STRAIGHT, sideslip=False, ship=0):
    options = request.options(request.ships[ship])
    return next(one for one in options if (*one.maneuver[:2], one.sideslip) == (speed, bearing, sideslip))
