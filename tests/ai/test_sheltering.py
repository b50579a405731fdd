"""A ship that can draw the fire meant for its friends flies with the runners until it has done so."""

from itertools import product

from tests.ai.test_weighing import round_of, ship
from tests.stage import ACADEMY, MIDDLE, ROOKIE, At, staged
from trenchrun.game.state import events as e
from trenchrun.game.state.terms import Span
from trenchrun.geometry.ranges import attack_range

STARTS = list(product((60, 90), (-15, 0, 15), (-1, 1)))
"""Millimetres beside the runner; degrees from its heading; and the flank that the enemy is on."""


def beside_the_runner(pilot, enemy_gap, then=()):
    """The games in which the escort ends a round at Range 1 of the runner, short of the way in."""
    games = []
    for beside, turn, flank in STARTS:
        rebels = [At(ROOKIE, MIDDLE, 40), At(ship(pilot), MIDDLE + beside * flank, 40, turn * flank)]
        empire = [At(ACADEMY, MIDDLE + enemy_gap * flank, y, 90 * flank) for y in (170, 230)]
        game = staged(rebels, empire, then=then)
        runner, escort = game.table.ships[:2]
        round_of(game, {"imperial-1": 2, "imperial-2": 2})
        games += [game] * (attack_range(escort.base, runner.base) == 1)
    return games


def test_it_stays_with_the_runner_while_another_escort_makes_for_the_enemy():
    assert len(beside_the_runner("biggsdarklighter", 480)) >= 0.75 * len(STARTS)
    assert len(beside_the_runner("garvendreis", 480)) <= len(STARTS) / 3


def test_once_it_has_drawn_the_fire_it_is_an_escort_like_any_other():
    used = e.CardUsed("rebel-2", "biggsdarklighter", span=Span.GAME)
    assert len(beside_the_runner("biggsdarklighter", 480, [used])) <= len(STARTS) / 3


def test_the_enemy_then_fires_at_it_and_not_at_the_runner():
    events = [one for game in beside_the_runner("biggsdarklighter", 400) for one in game.events]
    targets = [one.target for one in events if isinstance(one, e.AttackDeclared)]
    assert targets.count("rebel-2") >= len(STARTS) and "rebel-1" not in targets
