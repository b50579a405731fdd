"""Looks for a card or an action that the computer would do better never to use.

    python benchmarks/abstaining.py [--squads tournament|random] [--first 10000] [--pairs 1500] [--jobs 2]

A game in which a side used one is played again, with the same seed, by a script that always declines it.
The worst of many reads high by luck, so each suspect is tried again on fresh seeds, and only those decide.
The tournament lists are read as `cards.py` reads them.
"""

import argparse
from collections import defaultdict
from functools import cache
from math import sqrt
from random import Random
from statistics import fmean, stdev

from cards import random_squad, tournament_missions, with_squads
from squads import armed

from trenchrun.ai.levels import Level, computer_player
from trenchrun.ai.missions import plans_for
from trenchrun.balance.statistics import Z
from trenchrun.balance.workers import Workers
from trenchrun.cards.catalogue import PROTON_TORPEDOES
from trenchrun.cards.squad import Side
from trenchrun.checks.validation import is_legal, quick_problems
from trenchrun.game import requests
from trenchrun.game.game import play_game
from trenchrun.game.state.acts import Act
from trenchrun.game.state.choices import Action
from trenchrun.scenario.templates import load_template

LAYOUTS = "classic", "dogleg", "fork", "original-2018", "narrow"
EASIER = {"exhaust_port.shields": 1, "countdown.maximum": 9, "countdown.start": 9}
"""No such squad was built for this mission."""
PLAIN = Act.FOCUS, Act.EVADE, Act.TARGET_LOCK, Act.ENTER, Act.LEAVE
PLANS = 3
"""A pair plays one game with each of the Empire's first plans."""
FEWEST = 30
SUSPECT, CLEAR = 1.0, 2.5
"""Standard errors: in the search, and then on the fresh seeds."""
RETRIALS, FRESH = 6, 1_000_000
"""Each pair that used a suspect plays with so many more seeds, this far apart."""


def use_of(request, answer):
    """The card or action that an answer uses, and the answer that does without it. None if there is none."""
    if not answer or not isinstance(request, requests.Choose) or request.table.round == 0:
        return None
    card = getattr(request, "card", "")
    if isinstance(request, requests.ChooseAction) and not card:
        focus = Action(Act.FOCUS)
        instead = focus if request.options.allows(focus) else None
        return None if answer.act in PLAIN else (answer.card or answer.act.value, instead)
    if isinstance(request, requests.ChooseShot) and not card:
        if answer.weapon in ("", PROTON_TORPEDOES):
            return None
        plain = [one for one in request.options if one and not one.weapon]
        return answer.weapon, min(plain, key=lambda one: one.target != answer.target, default=None)
    no = False if isinstance(request, requests.UseCard) else None
    # A ship that never decloaked would never fire again.
    return (card, no) if card and card != Act.CLOAK.value and no in request.options else None


def winner(scenario, seed, plan, declined=None, used=None):
    """`declined` is a side and a key. The same for all that is used is added to the set `used`."""
    plans = {Side.REBEL: None, Side.IMPERIAL: plan}
    players = {side: computer_player(Level.QUICK, scenario, side, seed, plans[side]) for side in Side}

    def player(request):
        answer = players[request.side](request)
        if use := use_of(request, answer):
            if used is not None:
                used.add((request.side, use[0]))
            if (request.side, use[0]) == declined:
                return use[1]
        return answer

    return play_game(scenario, seed, player, player).result.winner


@cache
def layout(name):
    scenario = load_template(name)
    for setting, value in EASIER.items():
        scenario = scenario.with_setting(setting, value)
    return scenario


def gains(task):
    """For each card used, of `only` these if any: the games that its side would have won more without."""
    (number, rebel, imperial), seed, only = task
    scenario = with_squads(layout(LAYOUTS[number % len(LAYOUTS)]), armed(rebel), imperial)
    found = []
    for plan in plans_for(scenario, Side.IMPERIAL)[:PLANS] if is_legal(quick_problems(scenario)) else ():
        usual = winner(scenario, seed, plan, used=(used := set()))
        for side, key in sorted(used & only if only else used):
            gain = (winner(scenario, seed, plan, (side, key)) is side) - (usual is side)
            found.append(((side, key), number, gain))
    return found


def tried(tasks, workers):
    """By side and key: the gains, and the numbers of the pairs that gave them."""
    results, users = defaultdict(list), defaultdict(set)
    for found in workers.results(gains, tasks):
        for use, number, gain in found:
            results[use].append(gain)
            users[use].add(number)
    return {use: some for use, some in results.items() if len(some) >= FEWEST}, users


def reported(results, errors):
    """Prints them all, and returns those that are better declined by so many standard errors."""
    rows = [(fmean(some), stdev(some) / sqrt(len(some)), len(some), use) for use, some in results.items()]
    for gain, error, games, (side, key) in sorted(rows, reverse=True):
        print(f"{gain:+6.1%} ± {Z * error:5.1%} in {games:>4} games, if the {side} side declines {key}")
    return [use for gain, error, _games, use in rows if gain > errors * error]


def pairs(squads, first, count):
    if squads == "tournament":
        lists = [list(map(one.squad, Side)) for one in tournament_missions(first + count)[first:]]
    else:
        lists = [[random_squad(Random(f"{side} {first + at}"), side) for side in Side] for at in range(count)]
    return [(first + at, *both) for at, both in enumerate(lists) if all(both)]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--squads", choices=("tournament", "random"), default="tournament")
    parser.add_argument("--first", type=int, default=10_000, help="earlier pairs were worked on")
    parser.add_argument("--pairs", type=int, default=1500)
    parser.add_argument("--jobs", type=int, default=2)
    flags = parser.parse_args()
    every = pairs(flags.squads, flags.first, flags.pairs)
    with Workers(flags.jobs if flags.jobs > 1 else 0) as workers:
        results, users = tried([(pair, pair[0], None) for pair in every], workers)
        suspects = reported(results, SUSPECT)
        print(f"Of {len(results)}, {len(suspects)} are tried again on fresh seeds:", flush=True)
        retrials = [
            (pair, pair[0] + FRESH * (1 + again), only)
            for pair in every
            if (only := {use for use in suspects if pair[0] in users[use]})
            for again in range(RETRIALS)
        ]
        harmful = reported(tried(retrials, workers)[0], CLEAR)
    print(f"Clearly better declined: {', '.join(f'{key} ({side})' for side, key in harmful) or 'none'}")


if __name__ == "__main__":
    main()
