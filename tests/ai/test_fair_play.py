"""The computer sees only what a person at the table would."""

import gc
from types import FunctionType, ModuleType

import pytest

from tests.stage import ACADEMY, ROOKIE, At, dial, staged
from trenchrun.ai.levels import Level, computer_player
from trenchrun.cards.squad import Side
from trenchrun.game.game import Game
from trenchrun.game.requests import Plan
from trenchrun.game.state.choices import Dial
from trenchrun.game.state.deck import Deck
from trenchrun.game.state.dice import Dice
from trenchrun.game.state.progress import SetDial
from trenchrun.geometry.maneuvers import Bearing
from trenchrun.scenario.templates import load_template


@pytest.mark.parametrize("level", list(Level))
def test_the_empires_dials_depend_on_neither_the_rebels_dials_nor_the_dice_to_come(level):
    def imperial_dials(seed, *maneuver):
        game = staged([At(ROOKIE, 250, 800)], [At(ACADEMY, 250, 1100, 180)], seed=seed)
        game.answer([dial(game.request, *maneuver)])
        assert isinstance(game.request, Plan) and game.request.side is Side.IMPERIAL
        return computer_player(level, game.scenario, Side.IMPERIAL, 1)(game.request)

    assert imperial_dials(1, 4, Bearing.KOIOGRAN) == imperial_dials(2, 2, Bearing.TURN_LEFT)


def reachable(start):
    """Every value that it holds, however deep."""
    found, waiting = {}, [start]
    while waiting:
        value = waiting.pop()
        if id(value) not in found and not isinstance(value, type | ModuleType | FunctionType):
            found[id(value)] = value
            waiting += gc.get_referents(value)
    return set(map(type, found.values()))


def test_no_request_leads_to_the_dice_the_damage_deck_or_a_dial_that_is_set():
    game, asked, secrets = Game(load_template("quick"), 1), set(), {Dice, Deck, SetDial}
    players = {side: computer_player(Level.QUICK, game.scenario, side, 1) for side in Side}
    while request := game.request:
        if (type(request), request.side) not in asked:
            asked.add((type(request), request.side))
            for ship in game.table.by_id.values():
                ship.answers = {}  # It remembers the dials that it could be given.
            assert not reachable(request) & {*secrets, Dial}, request
            if game.checkpoint.dials:
                assert secrets <= reachable(game)
        game.answer(players[request.side](request))
    assert (Plan, Side.IMPERIAL) in asked and len(asked) > 10
