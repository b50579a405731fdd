"""Plants one fault at a time in fair templates, and sees whether the tuner names its lever and mends it.

python benchmarks/faults.py [TEMPLATE ...] [--jobs 2]
"""

import argparse
from collections import Counter
from dataclasses import replace

from trenchrun.balance.games import Match
from trenchrun.balance.tuning.changes import Lever
from trenchrun.balance.tuning.levers import ladders
from trenchrun.balance.tuning.search import tune
from trenchrun.balance.tuning.trials import Goal
from trenchrun.balance.workers import Workers
from trenchrun.cards.squad import Side
from trenchrun.scenario.elements import Kind
from trenchrun.scenario.meaning.winning import needs_a_port
from trenchrun.scenario.settings import SETTINGS
from trenchrun.scenario.templates import load_template

TEMPLATES = ["fork", "gauntlet", "original-2018", "reactor"]


def faults(scenario):
    """Each with a name, and the lever that would take it back."""

    def moved(by, *keys):
        changed = scenario
        for key in keys:
            changed = changed.with_setting(key, SETTINGS[key].value_in(scenario.rules) + by)
        return changed

    yield "countdown -2", Lever.COUNTDOWN, moved(-2, "countdown.start", "countdown.maximum")
    yield "six rounds", Lever.ROUND_LIMIT, scenario.with_setting("victory.round_limit", 6)
    yield "lone rounds +2", Lever.ARRIVALS, moved(2, "setup.lone_rounds")
    yield "turrets' attack +5", Lever.SETTINGS, moved(5, "surface_turret.attack")
    more = next(one for one in ladders(scenario, Lever.SHIPS, Side.IMPERIAL)[0] if one.steps == 3)
    yield "Imperial ships +3", Lever.SHIPS, more.scenario
    if needs_a_port(scenario):
        yield "port's shields +4", Lever.SHIELDS, moved(4, "exhaust_port.shields")
        yield "port's agility +6", Lever.SETTINGS, moved(6, "exhaust_port.agility")
    for target in scenario.pieces(Kind.TARGET):
        shielded = replace(target, stats=replace(target.stats, shields=20))
        yield f"{target.id}'s shields 20", Lever.TARGETS, scenario.with_elements(shielded)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("templates", nargs="*", default=TEMPLATES)
    parser.add_argument("--jobs", type=int, default=2)
    flags, counts = parser.parse_args(), Counter()
    with Workers(flags.jobs if flags.jobs > 1 else 0) as workers:
        for name in flags.templates:
            for fault, lever, scenario in faults(load_template(name)):
                found = tune(Match(scenario), Goal(), 1, workers)
                print(f"{name}, {fault}: {found.baseline.estimate.rate:.0%}; {found.games} games", flush=True)
                if found.already_met:
                    counts["still fair"] += 1
                    continue
                offer = found.pick()
                print(f"  {found.diagnosis.text}\n  {offer.description if offer else 'No offer.'}")
                counts["unfair"] += 1
                counts["its lever is said to bear on the cause"] += lever in found.diagnosis.levers
                counts["games"] += found.games
                counts["an offer"] += bool(offer)
                counts["steps in the offers"] += offer.steps if offer else 0
                counts["which pulls that lever"] += bool(offer) and lever in {c.lever for c in offer.changes}
    print(*(f"{what}: {count}" for what, count in counts.items()), sep="\n")


if __name__ == "__main__":
    main()
