"""Where a small move of a side's zones changes the Rebels' rate, and the rule that makes the step."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import sqrt
from typing import NamedTuple

from trenchrun.balance.statistics import Estimate, difference
from trenchrun.balance.tally import Deed, Tally
from trenchrun.balance.verdict.nudges import NUDGE, Layout
from trenchrun.cards.squad import Side
from trenchrun.game.state.terms import Ending, Harm
from trenchrun.language import N_

_STEP_Z = 2.8
"""Twelve differences are looked at, so each must be this clear for one false alarm in twenty verdicts."""
_CUTS = (-NUDGE / 2, 0.0, NUDGE / 2)
"""The layouts on one side of a cut lie, on average, one nudge from those on the other."""


class Cause(NamedTuple):
    rule: str
    text: str


class Slope(NamedTuple):
    """What it does to move one side's zones by one nudge."""

    side: Side
    way: tuple[int, int]
    """To the right, and up the board."""
    change: Estimate
    """In the Rebels' win rate."""
    cause: Cause | None
    """Only if the change is more than luck."""


def slopes(played: Sequence[tuple[Layout, Tally]]) -> list[Slope]:
    """One for each side, across the board and along it. The largest first."""
    found = []
    for side, axis in product(played[0][0].moves if played else (), (0, 1)):
        if cuts := list(_cuts(played, side, axis)):
            sign, here, there = max(cuts, key=lambda cut: _sureness(*cut[1:]))
            counts = here.wins(Side.REBEL), here.games, there.wins(Side.REBEL), there.games
            _rate, low, high = difference(*counts, _STEP_Z)
            cause = _cause(here, there) if low > 0 or high < 0 else None
            found.append(Slope(side, (0, sign) if axis else (sign, 0), difference(*counts), cause))
    return sorted(found, key=lambda slope: -abs(slope.change.rate))


def _cuts(
    played: Sequence[tuple[Layout, Tally]], side: Side, axis: int
) -> Iterator[tuple[int, Tally, Tally]]:
    """The way from the zones' own place over each cut, the games on this side of it, and those beyond."""
    for cut in _CUTS:
        below = sum((tally for layout, tally in played if layout.moves[side][axis] < cut), Tally())
        above = sum((tally for layout, tally in played if layout.moves[side][axis] >= cut), Tally())
        if below.games and above.games:
            yield (1, below, above) if cut >= 0 else (-1, above, below)


def _sureness(one: Tally, other: Tally) -> float:
    change = other.wins(Side.REBEL) / other.games - one.wins(Side.REBEL) / one.games
    return abs(change) / sqrt(1 / one.games + 1 / other.games)


def _cause(one: Tally, other: Tally) -> Cause:
    """The rule whose count of events differs most surely between the two."""

    def counts(tally: Tally) -> dict[Cause, int]:
        return {
            Cause(
                "M8.3", N_("whether the Empire's ships reach an entry area in time to follow the run")
            ): tally.deeds[Deed.IMPERIAL_TRENCH_ENTRIES],
            Cause(
                "M8.3", N_("whether the Rebels end a move in the entry area with their action")
            ): tally.deeds[Deed.REBEL_TRENCH_ENTRIES],
            Cause("M1.3", N_("whether the run takes one round more than there is time for")): tally.ended(
                Ending.COUNTDOWN
            )
            + tally.ended(Ending.ROUND_LIMIT),
            Cause("M2.5", N_("how soon after they deploy the Empire's ships are in range")): sum(
                tally.losses[Side.REBEL, harm] for harm in Harm
            ),
        }

    before, after = counts(one), counts(other)

    def sureness(cause: Cause) -> float:
        change = after[cause] / other.games - before[cause] / one.games
        return abs(change) / sqrt(before[cause] + after[cause] + 1)

    return max(before, key=sureness)
