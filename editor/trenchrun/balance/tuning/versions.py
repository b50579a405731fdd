"""The versions of a mission that a search may try: how welcome each is as an offer, and its games so far."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from trenchrun.balance.tuning.changes import Change, Ladder, Lever, Recipe
from trenchrun.balance.tuning.diagnosis import Diagnosis
from trenchrun.balance.tuning.forecast import Case, Score
from trenchrun.balance.tuning.levers import ladders
from trenchrun.balance.tuning.referee import Bout
from trenchrun.balance.tuning.trials import Trial
from trenchrun.balance.verdict.equilibrium import Pairing
from trenchrun.cards.squad import Side
from trenchrun.scenario.model import Scenario

_MOST_LEVERS = 3
_TELLING = 5
"""Wins for each side. Games that one side always wins may end alike, whatever a change does."""
# What is left of a version's welcome after:
_EACH_STEP = 0.85
_EACH_LEVER = 0.8
_BESIDE_THE_POINT = 0.5
"""A lever that does not bear on the cause."""
_BACKWARD = 0.6
"""One that pulls against the last."""


@dataclass(eq=False)
class Version:
    scenario: Scenario
    changes: tuple[Change, ...] = ()
    ladders: tuple[Ladder, ...] = ()
    """That of each change."""
    aptness: float = 1.0
    """How welcome its levers are, however far they go."""
    is_to_the_point: bool = True
    """Whether they all bear on a cause."""
    bouts: list[Bout] = field(default_factory=list)
    """The games that compared its plans."""
    screenings: dict[Pairing | None, Trial] = field(default_factory=dict)
    confirmations: dict[Pairing | None, Trial] = field(default_factory=dict)

    @cached_property
    def recipe(self) -> Recipe:
        return frozenset(zip(self.ladders, (change.steps for change in self.changes), strict=True))

    @property
    def steps(self) -> int:
        return sum(change.steps for change in self.changes)

    @property
    def levers(self) -> tuple[Lever, ...]:
        return tuple(ladder.lever for ladder in self.ladders)

    @cached_property
    def welcome(self) -> float:
        return self.aptness * _EACH_STEP**self.steps

    @property
    def trials(self) -> list[Trial]:
        return [*self.screenings.values(), *self.confirmations.values()]

    def unplayed(self, seed: int, plans: Pairing | None) -> Trial:
        return Trial(self.changes, self.scenario, seed, 0, 0, plans)

    def scores(self) -> Iterator[Score]:
        for plans, wins, games in self.bouts:
            yield Score(Case(self.recipe, plans, as_drawn=False), wins, games)
        for trial in self.trials:
            for as_drawn, tally in ((True, trial.tally), (False, trial.nearby)):
                if tally.games:
                    yield Score(Case(self.recipe, trial.plans, as_drawn), tally.wins(Side.REBEL), tally.games)

    def pulls_all_of(self, other: "Version") -> bool:
        return {*other.ladders} <= {*self.ladders}

    def includes(self, other: "Version") -> bool:
        """Whether it pulls each of the other's levers at least as far."""
        own = dict(self.recipe)
        return all(own.get(ladder, 0) >= steps for ladder, steps in other.recipe)

    def plays_like(self, other: "Version") -> bool:
        """Whether each game with the same dice and plans ended alike, though both sides won some."""
        pairs = [
            (trial.tally, other.screenings[plans].tally)
            for plans, trial in self.screenings.items()
            if plans in other.screenings
        ]
        shorter = [min(pair, key=lambda tally: tally.games) for pair in pairs]
        return all(one.begins_like(two) for one, two in pairs) and all(
            sum(tally.wins(side) for tally in shorter) >= _TELLING for side in Side
        )

    def shares_ladder(self, other: "Version") -> bool:
        """Whether they differ only in how far the last lever goes."""
        differing = {ladder for ladder, _steps in self.recipe ^ other.recipe}
        return self.ladders == other.ladders and differing <= {self.ladders[-1]}

    def rivals(self, simpler: list["Version"]) -> list["Version"]:
        """Those that a designer would try first.

        They are its parts; the rung below; and its first lever alone, a rung the way that the second pulls.
        """
        by_size = sorted(simpler, key=lambda one: one.steps)
        found = [one for one in by_size if one.recipe < self.recipe]
        found += [one for one in by_size if one.ladders == self.ladders][-1:]
        if len(self.ladders) > 1:
            alone, now = [one for one in by_size if one.ladders == self.ladders[:1]], self.changes[0].steps
            if self.ladders[0].favour is self.ladders[1].favour:
                found += [one for one in alone if one.steps > now][:1]
            else:
                found += [one for one in alone if one.steps < now][-1:]
        return found

    def is_ruled_out(self, miss: "Version", short: Side) -> bool:
        """Whether it has the levers of a miss that left that side short, and does no more for it with any."""
        own, other = dict(self.recipe), dict(miss.recipe)
        return self.pulls_all_of(miss) and all(
            (other.get(ladder, 0) - steps) * (1 if ladder.favour is short else -1) >= 0
            for ladder, steps in own.items()
        )

    def shortened(self, start: Scenario, place: int) -> Iterator["Version"]:
        """With that change smaller, and the others as large as they are. The smallest comes first."""
        sizes = [change.steps for change in self.changes]
        for steps in range(1, sizes[place]):
            if changes := _climbed(start, self.ladders, [*sizes[:place], steps, *sizes[place + 1 :]]):
                yield Version(changes[-1].scenario, changes, self.ladders, self.aptness, self.is_to_the_point)

    def built_on(self, favour: Side, diagnosis: Diagnosis, allowed: tuple[Lever, ...]) -> Iterator["Version"]:
        """With one more lever pulled for that side. They are not yet checked for legality."""
        backward = bool(self.ladders) and self.ladders[-1].favour is not favour
        # One coarse change may go too far. To take a later one back would only be chasing luck.
        if len(self.changes) >= (2 if backward else _MOST_LEVERS):
            return
        pulled = {lever for done in self.changes for lever in (done.lever, *done.also)}
        free = {*allowed} - (pulled - {Lever.SETTINGS})  # Each setting is a thing of its own.
        for lever in dict.fromkeys((*diagnosis.levers, *(Lever if diagnosis.others_help else ()))):
            if lever not in free:
                continue
            aptness = self.aptness * _EACH_LEVER * (_BACKWARD if backward else 1)
            aptness *= 1 if lever in diagnosis.levers else _BESIDE_THE_POINT
            to_the_point = self.is_to_the_point and lever in diagnosis.levers
            for number, rungs in enumerate(ladders(self.scenario, lever, favour)):
                if (ladder := Ladder(lever, favour, number)) in self.ladders:
                    continue
                used = *self.ladders, ladder
                for rung in (one for one in rungs if free.issuperset(one.also)):
                    yield Version(rung.scenario, (*self.changes, rung), used, aptness, to_the_point)


def _climbed(scenario: Scenario, used: tuple[Ladder, ...], sizes: list[int]) -> tuple[Change, ...]:
    """Nothing, if a ladder has no such rung."""
    changes = []
    for (lever, favour, number), steps in zip(used, sizes, strict=True):
        rungs = chain(*ladders(scenario, lever, favour)[number : number + 1])
        if not (rung := next((one for one in rungs if one.steps == steps), None)):
            return ()
        changes.append(rung)
        scenario = rung.scenario
    return tuple(changes)
