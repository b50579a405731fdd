"""Fits the computer players' weights by self-play, and judges them on layouts that the fit never saw.

    pip install -e ".[fit]"
    python scripts/fit_weights.py [--missions] [--generations 15] [--seed 1] [--judge 2000] [--write]

The optimiser is separable CMA-ES, on the logarithms of the weights. One game says very little, so a
generation is large and each candidate plays only a few games, each against another candidate. Every
generation meets new layouts and squads. With `--missions` it meets designers' missions instead, and fits
the weights that only those use.
"""

import argparse
import dataclasses
import math
import re
import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from trenchrun.ai import weights as home
from trenchrun.ai.levels import Level, computer_player
from trenchrun.ai.missions import plans_for
from trenchrun.ai.strategy.plans import GamePlan
from trenchrun.balance.statistics import wilson
from trenchrun.balance.workers import Workers, all_cores
from trenchrun.cards.building import pilots_on_offer
from trenchrun.cards.card import Slot
from trenchrun.cards.loadout import squad_points
from trenchrun.cards.squad import Side, Squad, SquadShip
from trenchrun.cards.squad_rules import SquadRules
from trenchrun.design.surprise import random_scenario
from trenchrun.game.game import play_game

sys.path.insert(0, str(Path(__file__).parents[1] / "benchmarks"))
from designed import KINDS, designed_mission, evened

NOT_FITTED = {"irreplaceable", "next_round", "enemy_doubt", "shelter", "bulk", "run"}
"""Those that quick players seldom or never use on a generated layout; and `run`, which sets the scale."""
FOR_MISSIONS = [
    *("victory", "objective", "striker", "strike", "strike_late", "reach", "reach_late", "leisure"),
    *("intercept", "pursue", "corner", "flee", "shun", "stand", "hold_up"),
]
"""For targets, areas and heroes, which the standard mission does not have."""
FOR_CARDS = {
    "escort",
    "missile",
    "spare_torpedo",
    "token",
    "aimed_at_me",
    "focus",
    "focus_both",
    "evade",
    "reposition_doubt",
}
"""Cards are priced against these. The fit's squads have few cards, and it would price them out of use."""
SHARES = {"slipped", "lock"}
FOR_THE_RUN = [
    one.name
    for one in dataclasses.fields(home.Weights)
    if one.name not in {*NOT_FITTED, *FOR_CARDS, *FOR_MISSIONS}
]
SIGMA = 0.45
FIRST_FITTED, FIRST_JUDGED = 1_000, 500_000
"""Seeds of layouts. The benchmarks use those below 1,000."""
FLEETS = {
    Side.REBEL: ("xwing", "xwing", "ywing", "bwing", "awing"),
    Side.IMPERIAL: ("tiefighter", "tiefighter", "tiefighter", "tieadvanced", "tieinterceptor", "tiebomber"),
}
ARMS = {Slot.TORPEDO: "protontorpedoes", Slot.MISSILE: "concussionmissiles"}
SIDE_SHOWS = (GamePlan.STATIONS, GamePlan.FIGHT)
"""To a side that has better, these lose whatever the weights, and so teach nothing."""


class Course(NamedTuple):
    """What is fitted, and where. In a generation, each candidate plays each side once on each layout."""

    names: list[str]
    layout: Callable
    candidates: int
    layouts: int


def random_squad(side, points, dice):
    ships = []
    for _try in range(30):
        ship = dice.choice(FLEETS[side][: 3 if side is Side.REBEL and len(ships) < 2 else None])
        pilot = dice.choice([one for one in pilots_on_offer(ship, side, SquadRules()) if not one.unique])
        cards = tuple((slot.value, card) for slot, card in ARMS.items() if slot in pilot.slots)[:1]
        more = [*ships, SquadShip(pilot.id, ship, cards)]
        if squad_points(Squad(side.value, tuple(more))) <= points:
            ships = more
    return Squad(side.value, tuple(ships))


def rebels_win(scenario, seed, rebel, imperial):
    dice, players = Random(f"plans {seed}"), []
    for side, weights in zip(Side, (rebel, imperial), strict=True):
        first, *others = plans_for(scenario, side)
        plan = dice.choice([first, first, *(plan for plan in others if plan not in SIDE_SHOWS)])
        players.append(computer_player(Level.QUICK, scenario, side, seed, plan, weights))
    return play_game(scenario, seed, *players).result.winner is Side.REBEL


def wins_of_ten(scenario):
    return sum(rebels_win(scenario, -game, home.FITTED, home.FITTED) for game in range(1, 11))


def even_layout(seed):
    """Half have squads of their own. The port's shields are set so that either side can win."""
    scenario, dice = random_scenario(seed), Random(f"squads {seed}")
    for side, points in zip(Side, (150, 100), strict=True) if seed % 2 else ():
        scenario = scenario.with_squad(side, random_squad(side, points, dice))
    for _trial in range(3):
        wins = wins_of_ten(scenario)
        shields = scenario.rules.exhaust_port.shields + (wins > 7) - (wins < 3)
        if shields in (-1, scenario.rules.exhaust_port.shields):
            break
        scenario = scenario.with_setting("exhaust_port.shields", shields)
    return scenario


def even_mission(seed):
    return evened(designed_mission(seed), lambda scenario: wins_of_ten(scenario) / 10, 0.25)


THE_RUN, MISSIONS = (
    Course(FOR_THE_RUN, even_layout, 200, 3),
    Course(FOR_MISSIONS, even_mission, 60, len(KINDS)),
)


def play_layout(task):
    layout, seed, pairs = task
    scenario = layout(seed)
    return [rebels_win(scenario, 1000 * seed + game, *pair) for game, pair in enumerate(pairs)]


def weights_at(names, point):
    figures = {name: getattr(home.FITTED, name) * math.exp(x) for name, x in zip(names, point, strict=True)}
    rounded = {name: float(f"{min(x, 0.95) if name in SHARES else x:.3g}") for name, x in figures.items()}
    return dataclasses.replace(home.FITTED, **rounded)


def fit(course, generations, seed, workers):
    from cmaes import SepCMA

    names, layout, candidates, layouts = course
    optimiser, dice = SepCMA(np.zeros(len(names)), SIGMA, seed=seed, population_size=candidates), Random(seed)
    for generation in range(generations):
        points = [optimiser.ask() for _candidate in range(candidates)]
        players, losses = [weights_at(names, point) for point in points], np.zeros(candidates)
        draws = [dice.sample(range(candidates), candidates) for _layout in range(layouts)]
        tasks = [
            (
                layout,
                FIRST_FITTED * seed + layouts * generation + number,
                [(one, players[other]) for one, other in zip(players, draw, strict=True)],
            )
            for number, draw in enumerate(draws)
        ]
        for draw, results in zip(draws, workers.results(play_layout, tasks), strict=True):
            losses -= results
            losses[draw] += results
        # Ties are many, and would otherwise go to the first asked.
        optimiser.tell([(x, loss + dice.random() / 2) for x, loss in zip(points, losses, strict=True)])
        found = weights_at(names, optimiser.mean)
        print(
            f"generation {generation + 1}:", *(f"{name}={getattr(found, name)}" for name in names), flush=True
        )
    return found


def judge(course, found, games, workers):
    """Against the weights that it started from, with the sides swapped."""
    pairs = [(found, home.FITTED), (home.FITTED, found)] * 50
    tasks = [(course.layout, FIRST_JUDGED + number, pairs) for number in range(games // len(pairs))]
    wins = sum(
        won == (game % 2 == 0)
        for results in workers.results(play_layout, tasks)
        for game, won in enumerate(results)
    )
    games = len(tasks) * len(pairs)
    rate, low, high = wilson(wins, games)
    print(f"On {len(tasks)} unseen layouts it wins {rate:.1%} ({low:.1%} to {high:.1%}) of {games} games.")


def write(names, found):
    path = Path(home.__file__)
    text = path.read_text("utf-8")
    for name in names:
        text = re.sub(rf"(?m)^(    {name}: float = ).*$", rf"\g<1>{getattr(found, name)}", text)
    path.write_text(text, "utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--missions", action="store_true", help="fit the weights for designers' missions")
    parser.add_argument("--generations", type=int, default=15, help="of 650 to 1,000 games each")
    parser.add_argument("--seed", type=int, default=1, help="from 1 to 400; each meets layouts of its own")
    parser.add_argument("--judge", type=int, default=2000, metavar="GAMES")
    parser.add_argument("--jobs", type=int, default=all_cores())
    parser.add_argument("--write", action="store_true", help="put the result into ai/weights.py")
    flags = parser.parse_args()
    course = MISSIONS if flags.missions else THE_RUN
    with Workers(flags.jobs if flags.jobs > 1 else 0) as workers:
        found = fit(course, flags.generations, flags.seed, workers)
        if flags.judge:
            judge(course, found, flags.judge, workers)
    if flags.write:
        write(course.names, found)


if __name__ == "__main__":
    main()
