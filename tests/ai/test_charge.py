"""The Empire's first move when it charges. A TIE fighter's fastest straight is 5, and takes it 240 mm."""

import pytest

from tests.stage import ACADEMY, MIDDLE, ROOKIE, At, dial, staged
from trenchrun.ai.levels import Level, computer_player
from trenchrun.ai.strategy.plans import GamePlan
from trenchrun.cards.squad import Side
from trenchrun.game.game import Game

RUNNER = At(ROOKIE, MIDDLE, 100)


def chosen(tie, plan=GamePlan.CHARGE, lone_rounds=2):
    """The TIE fighter's request and dial in round 3."""
    game = staged((RUNNER,), (tie,))
    game = Game(game.scenario.with_setting("setup.lone_rounds", lone_rounds), 1, game.events)
    while game.request.side is not Side.IMPERIAL:
        game.answer(game.request.default)
    return game.request, computer_player(Level.QUICK, game.scenario, Side.IMPERIAL, 1, plan)(game.request)[0]


@pytest.mark.parametrize(
    ("plan", "lone_rounds", "charges"),
    [(GamePlan.CHARGE, 2, True), (GamePlan.CHARGE, 1, False), (GamePlan.AMBUSH, 2, False)],
)
def test_only_a_charges_first_move_is_flat_out(plan, lone_rounds, charges):
    """It faces away from the runner, so any other move is a turn."""
    request, first = chosen(At(ACADEMY, 400, 300, 0), plan, lone_rounds)
    assert (first == dial(request, 5)) is charges


def test_a_charge_leaves_room_to_turn_before_the_maps_edge():
    """Its front is 310 mm from it. A straight 3 leaves 150 mm, and a 4 leaves 110, under three bases."""
    request, first = chosen(At(ACADEMY, 330, 1000, 90))
    assert first == dial(request, 3)
