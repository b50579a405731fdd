"""Plays a series of games and reports on them, or plays two versions on the same seeds."""

import pickle
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from typing import Any, NamedTuple

from trenchrun.balance.games import Match, tally_game
from trenchrun.balance.seeds import game_seed
from trenchrun.balance.statistics import Estimate, paired_change, wilson
from trenchrun.balance.tally import Tally
from trenchrun.balance.workers import WorkerLost, Workers, dismissed
from trenchrun.cards.squad import Side
from trenchrun.errors import Cancelled, TrenchRunError
from trenchrun.game.state.terms import Ending
from trenchrun.language import _
from trenchrun.scenario.model import Scenario
from trenchrun.scenario.references import without_pictures
from trenchrun.scenario.remembering import VERSIONS, remembered

_BATCH = 5


class Series(NamedTuple):
    """Some of the games of a seed."""

    match: Match
    seed: int
    numbers: Sequence[int]
    maps: bool = False
    """The ships' routes are counted too."""


@dataclass(frozen=True)
class Report:
    match: Match
    seed: int
    planned: int
    tally: Tally = field(default_factory=Tally)
    """Always of the series' first games, so a run that was cut short equals a shorter run."""
    other: "Report | None" = None
    """Another version of the scenario, played on the same seeds."""
    interruption: TrenchRunError | None = field(default=None, compare=False)

    def win_rate(self, side: Side) -> Estimate:
        return wilson(self.tally.wins(side), self.tally.games)

    def example_seed(self, ending: Ending) -> int | None:
        """Played alone, this seed gives the series' first game that ended so."""
        number = self.tally.first(ending)
        return None if number is None else game_seed(self.seed, number)

    def swings(self) -> tuple[int, int]:
        """The games that the Rebels win only in the other version, and only in this one."""
        assert self.other
        pairs = Counter(zip(self.tally.winners(), self.other.tally.winners(), strict=True))
        return pairs[Side.IMPERIAL, Side.REBEL], pairs[Side.REBEL, Side.IMPERIAL]

    def change(self) -> Estimate:
        """In the Rebels' win rate, from this version to the other."""
        return paired_change(*self.swings(), self.tally.games)


def simulate(
    match: Match,
    games: int = 1000,
    seed: int = 1,
    workers: Workers | None = None,
    *,
    compare: Scenario | None = None,
    progress: Callable[[Report], None] | None = None,
) -> Report:
    """The result is the same whatever the workers. An interruption is returned with what was finished."""
    other = Report(replace(match, scenario=compare), seed, games) if compare else None
    report = Report(match, seed, games, other=other)
    matches = [match, other.match] if other else [match]
    # The two versions take turns, so that a run that is cut short has played both alike.
    series = (
        Series(one, seed, range(start, min(games, start + _BATCH)), True)
        for start in range(0, games, _BATCH)
        for one in matches
    )
    first = Tally()
    try:
        for number, tally in played(series, workers or Workers()):
            if other and number % 2 == 0:
                first = tally
                continue
            if other:
                other, tally = replace(other, tally=other.tally + tally), first
            report = replace(report, tally=report.tally + tally, other=other)
            if progress:
                progress(report)
    except KeyboardInterrupt:
        return replace(report, interruption=Cancelled(_("Stopped.")))
    except (Cancelled, WorkerLost) as error:
        return replace(report, interruption=error)
    return report


def played(series: Iterable[Series], workers: Workers) -> Iterator[tuple[int, Tally]]:
    """Each batch of games in order, with the number of its series."""
    return workers.results(_play_batch, _batches(series))


class _Batch(NamedTuple):
    number: int
    scenario: bytes
    match: tuple[Any, ...]
    """Its other fields."""
    seeds: list[int]
    maps: bool


def _batches(series: Iterable[Series]) -> Iterator[_Batch]:
    for number, (match, seed, numbers, maps) in enumerate(series):
        rest = tuple(getattr(match, one.name) for one in fields(match))[1:]
        for start in range(0, len(numbers), _BATCH):
            seeds = [game_seed(seed, game) for game in numbers[start : start + _BATCH]]
            yield _Batch(number, _packed(match.scenario), rest, seeds, maps)


def _play_batch(batch: _Batch) -> tuple[int, Tally]:
    match = Match(_unpacked(batch.scenario), *batch.match)
    games = (tally_game(match, seed, batch.maps) for seed in batch.seeds if not dismissed())
    return batch.number, sum(games, Tally())


@remembered
def _packed(scenario: Scenario) -> bytes:
    return pickle.dumps(without_pictures(scenario))


@lru_cache(maxsize=VERSIONS)
def _unpacked(packed: bytes) -> Scenario:
    """Each batch gets the very same scenario object, and with it all that was worked out from it before."""
    scenario: Scenario = pickle.loads(packed)
    return scenario
