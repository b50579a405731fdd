"""Tests a verdict's range: it should hold the rate on each layout that a small move of the zones gives."""

from trenchrun.balance.games import Match
from trenchrun.balance.simulation import simulate
from trenchrun.balance.verdict.choosing import with_plans
from trenchrun.cards.squad import Side

FRESH = 2_000_000
GAMES = 400
EVERY = 12
"""Of the nudged layouts. The one as drawn makes seven."""


def layout_rates(verdict, games, workers) -> list[float]:
    """The Rebels', on fresh seeds, with the plans mixed as the verdict advises. As drawn comes first."""
    layouts = [verdict.scenario, *(one.scenario for one in verdict.layouts[::EVERY])]
    rates = []
    for number, layout in enumerate(layouts):
        rate = 0.0
        for turn, (pairing, share) in enumerate(verdict.solution.pairings.items()):
            match, seed = with_plans(Match(layout), pairing), FRESH + 100 * number + turn
            rate += share * simulate(match, round(share * games), seed, workers).win_rate(Side.REBEL).rate
        rates.append(rate)
    return rates


def coverage(verdict, games, workers) -> str:
    rates = layout_rates(verdict, games, workers)
    held = sum(verdict.rate.low <= rate <= verdict.rate.high for rate in rates)
    return f"the range holds {held} of {len(rates)} layouts: {', '.join(f'{rate:.1%}' for rate in rates)}"
