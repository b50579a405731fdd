"""Small moves of the deployment zones, and the rule that makes a step where one matters."""

from math import sqrt
from typing import NamedTuple

from trenchrun.balance.statistics import Estimate, difference
from trenchrun.balance.tally import Deed, Tally
from trenchrun.cards.squad import Side
from trenchrun.game.state.terms import Ending, Harm
from trenchrun.language import N_
from trenchrun.scenario.model import Scenario

NUDGE = 20.0
"""Millimetres: as much as two people's tape measures differ."""
_STEP_Z = 2.5
"""Four differences are looked at, so each must be this clear for one false alarm in twenty verdicts."""


class Nudge(NamedTuple):
    side: Side
    dx: float
    dy: float

    def of(self, scenario: Scenario) -> Scenario:
        """A zone may then hang over the edge, which only leaves it less room."""
        zones = (zone for zone in scenario.zones(self.side) if not zone.in_trench)
        return scenario.with_elements(*(zone.moved(self.dx, self.dy) for zone in zones))


NUDGES = tuple(
    Nudge(side, way * dx, way * dy) for side in Side for dx, dy in ((NUDGE, 0), (0, NUDGE)) for way in (1, -1)
)
"""The same set on a table that is mirrored or turned: a lopsided set would change the verdict there."""
CENTRE = 3
"""The layout as it stands counts for as much as so many of the nudged ones."""


class Cause(NamedTuple):
    rule: str
    text: str


class Slope(NamedTuple):
    """What it does to move one side's zones from the opposite nudge to this one."""

    nudge: Nudge
    change: Estimate
    """In the Rebels' win rate."""
    cause: Cause | None
    """Only if the change is more than luck."""


def slopes(tallies: dict[Nudge, Tally]) -> list[Slope]:
    """The largest first."""
    found = []
    for nudge, there in tallies.items():
        back = tallies.get(Nudge(nudge.side, -nudge.dx, -nudge.dy))
        if nudge.dx + nudge.dy > 0 and back and back.games and there.games:
            counts = back.wins(Side.REBEL), back.games, there.wins(Side.REBEL), there.games
            _rate, low, high = difference(*counts, _STEP_Z)
            found.append(
                Slope(nudge, difference(*counts), _cause(back, there) if low > 0 or high < 0 else None)
            )
    return sorted(found, key=lambda slope: -abs(slope.change.rate))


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
