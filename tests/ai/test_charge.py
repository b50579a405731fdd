"""The Empire's first move when it charges. A TIE fighter's fastest straight is 5, and takes it 240 mm."""

from dataclasses import replace

import pytest

from tests.ai.test_weighing import ship
from tests.stage import ACADEMY, MIDDLE, ROOKIE, At, dial, staged
from trenchrun.ai.levels import Level, computer_player
from trenchrun.ai.strategy.plans import GamePlan
from trenchrun.cards.squad import Side
from trenchrun.game.game import Game
from trenchrun.game.state.events import TokensChanged
from trenchrun.game.state.tokens import Token
from trenchrun.scenario.elements import Kind, Piece

RUNNER = At(ROOKIE, MIDDLE, 100)


def first_round(tie, lone_rounds=2, friends=(), pieces=(), then=()):
    """Round 3, which is the Empire's first unless the Rebels fly fewer alone."""
    game = staged((RUNNER,), (tie, *friends), then=then)
    scenario = game.scenario.with_setting("setup.lone_rounds", lone_rounds)
    return Game(replace(scenario, elements=(*scenario.elements, *pieces)), 1, game.events)


def chosen(tie, plan=GamePlan.CHARGE, *more, **named):
    """The TIE fighter's request and dial."""
    game = first_round(tie, *more, **named)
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


def test_a_ship_that_may_move_on_hides_no_obstacle_from_a_charge():
    """A straight 5 would put its base from 520 to 560, on both of them. A 4 stops short."""
    rock, friend = Piece("rock", Kind.OBSTACLE, (370, 555), size=(40, 40)), At(ACADEMY, 432, 545, 0)
    request, first = chosen(At(ACADEMY, 400, 300, 0), friends=(friend,), pieces=(rock,))
    assert first == dial(request, 4)


@pytest.mark.parametrize("plan", [GamePlan.CHARGE, GamePlan.AMBUSH])
@pytest.mark.parametrize(
    ("fighter", "then", "fastest"),
    [
        (ship("shadowsquadronpilot"), [TokensChanged("imperial-1", Token.CLOAK, 1)], 4),
        (ship("imperialtrainee", "adaptiveailerons"), [], 3),
    ],
)
def test_a_decloak_or_the_ailerons_move_does_not_stop_a_charge(plan, fighter, then, fastest):
    request, first = chosen(At(fighter, 400, 300, 0), plan, then=then)
    assert (first == dial(request, fastest)) is (plan is GamePlan.CHARGE)


def test_a_card_that_can_change_its_speed_does_not_stop_a_charge():
    """It faces away from the runner, so by itself it would take the slowest straight."""
    game = first_round(At(ship("bountyhunter", "navigator"), 400, 300, 0))
    player = computer_player(Level.QUICK, game.scenario, Side.IMPERIAL, 1, GamePlan.CHARGE)
    while game.table.round == 3:
        game.answer(player(game.request) if game.request.side is Side.IMPERIAL else game.request.default)
    assert game.table.by_id["imperial-1"].speed == 4
