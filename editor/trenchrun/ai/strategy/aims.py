"""What a side has to do next to win, and what the mission's triggers make things worth."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import lru_cache
from math import dist, inf
from typing import NamedTuple

from trenchrun.cards.squad import Side
from trenchrun.geometry.pose import Point
from trenchrun.scenario import triggers as t
from trenchrun.scenario.elements import Kind, Piece
from trenchrun.scenario.meaning.winning import Way, shields_of, trigger_chain, ways_to_win, winner
from trenchrun.scenario.model import Scenario

_PACE = 200.0
"""Millimetres a round, for comparing ways to win."""
_DAMAGE = 3.0
"""Dealt a round, likewise."""
_CHAIN_STEP = 0.3
"""A step toward a win, as a share of the win."""
_SMALL_GAIN = 0.05
"""A round on the countdown, a shield or a ship, as a share of a win."""


class Feat(StrEnum):
    TORPEDO = auto()
    STRIKE = auto()
    REACH = auto()
    DIVE = auto()


class Aim(NamedTuple):
    feat: Feat
    ids: tuple[str, ...] = ()
    """Any one of these elements will do."""
    pilot: str = ""
    """The only one who can do it."""
    ready: bool = True
    """Nothing else has to happen first."""


class Progress(NamedTuple):
    """All about a game that its aims depend on."""

    fired: frozenset[str] = frozenset()
    gone: frozenset[str] = frozenset()
    """Elements, and pilots of whom no ship is left."""
    torpedoes: bool = True


class Route(NamedTuple):
    """What is left of one way to win."""

    effort: float
    """Roughly, in rounds."""
    aims: tuple[Aim, ...]
    round: int
    """It cannot be finished before this one."""
    kills: bool
    """It needs enemy ships destroyed."""


@dataclass(frozen=True)
class Stakes:
    """What triggers add to things, as shares of a win, for the side that brings the event about."""

    elements: dict[str, float] = field(default_factory=dict)
    pilots: dict[tuple[Side, str], float] = field(default_factory=dict)
    ships: dict[Side, float] = field(default_factory=dict)
    areas: tuple[tuple[t.Enters, float], ...] = ()


class Campaign:
    """One mission's ways to win. It remembers its answers, since every game asks the same questions."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self._ways = {side: ways_to_win(scenario, side) for side in Side}
        whens = [one.when for one in scenario.triggers]
        self.pilots = {when.pilot for when in whens if isinstance(when, t.Enters | t.PilotDestroyed)} - {""}
        """Those that a trigger names."""
        steps = [*whens, *(step for ways in self._ways.values() for way in ways for step in way.steps)]
        self.elements = {name for step in steps for name in _struck(step)}
        self.elements |= {name for piece in scenario.pieces() for name in piece.shielded_by}
        self.routes = lru_cache(maxsize=256)(self._routes)
        self.stakes = lru_cache(maxsize=256)(self._stakes)

    def _routes(self, side: Side, progress: Progress) -> tuple[Route, ...]:
        """Those that are still open and do not rest on the countdown, the easiest first."""
        zones = self.scenario.deployment_zones(side)
        start = zones[0].center if zones else (0.0, 0.0)
        found = (self._route(way, progress, start) for way in self._ways[side] if way.steps)
        return tuple(sorted(dict.fromkeys(filter(None, found)), key=lambda route: route.effort))

    def _route(self, way: Way, progress: Progress, at: Point) -> Route | None:
        fired = [way.steps.index(one.when) for one in way.triggers if one.id in progress.fired]
        awaited = [one.when for one in way.triggers if one.id not in progress.fired]
        aims: list[Aim] = []
        effort, earliest, kills, in_turn = 0.0, 0, False, True
        for first in way.steps[max(fired, default=-1) + 1 :]:
            for step in self._or_removal(first, way.side, progress, at):
                ready = in_turn and (step is first or not aims)
                match step:
                    case t.RoundStarts(number) | t.RoundEnds(number):
                        earliest = max(earliest, number - isinstance(step, t.RoundStarts))
                    case t.PilotDestroyed() | t.ShipsDestroyed():
                        kills = kills or step.side is not way.side
                    case t.CountdownReaches():
                        return None if way.side is Side.IMPERIAL else Route(inf, tuple(aims), 0, kills)
                    case _:
                        more = self._aims(step, way.side, progress, at)
                        if more is None or (not more and step in awaited):
                            return None
                        for aim in more:
                            effort += self._effort(aim, at)
                            at = self._centre(aim, at)
                            aims.append(aim._replace(ready=aim.ready and ready))
            in_turn = in_turn and first not in awaited
        return Route(max(effort, earliest), tuple(aims), earliest, kills)

    def _or_removal(self, step: t.When, side: Side, progress: Progress, at: Point) -> list[t.When]:
        """The step; or those of a trigger that removes its one element, if that is less work."""
        if not isinstance(step, t.ElementsDestroyed) or len(step.elements) > 1:
            return [step]

        def effort(steps: list[t.When]) -> float:
            total = 0.0
            for one in steps:
                if isinstance(one, t.RoundStarts | t.RoundEnds):
                    total = max(total, one.round)
                elif (aims := self._aims(one, side, progress, at)) is None:
                    return inf
                else:
                    total += sum(self._effort(aim, at) for aim in aims)
            return total

        choices: list[list[t.When]] = [[step]]
        for trigger in self.scenario.triggers:
            if t.Remove(step.elements[0]) in trigger.do and step.elements[0] not in progress.gone:
                chain = trigger_chain(self.scenario, trigger)
                choices += filter(None, [[one.when for one in chain if one.id not in progress.fired]])
        return min(choices, key=effort)

    def _aims(self, step: t.When, side: Side, progress: Progress, at: Point) -> list[Aim] | None:
        """None if this side cannot bring the event about."""
        if isinstance(step, t.Enters | t.EntersTrench) and step.side is not side:
            return None
        if isinstance(step, t.EntersTrench):
            return [Aim(Feat.DIVE)]
        if isinstance(step, t.Enters):
            return None if step.pilot in progress.gone else [Aim(Feat.REACH, (step.area,), step.pilot)]
        names = _struck(step)
        left = [name for name in names if name not in progress.gone]
        needed = (step.needed if isinstance(step, t.ElementsDestroyed) else 1) - (len(names) - len(left))
        aims = []
        for piece in map(self._piece, left):
            port = piece.kind is Kind.EXHAUST_PORT
            if piece.owner is not side and (progress.torpedoes or not port):
                ready = progress.gone.issuperset(shields_of(self.scenario, piece.id))
                aims.append(Aim(Feat.TORPEDO if port else Feat.STRIKE, (piece.id,), ready=ready))
        if not names or len(aims) < needed:
            return None
        aims.sort(key=lambda aim: (not aim.ready, self._effort(aim, at)))
        if needed == 1 and aims[0].feat is Feat.TORPEDO:
            alike = (one.ids[0] for one in aims if one.feat is Feat.TORPEDO and one.ready == aims[0].ready)
            return [aims[0]._replace(ids=tuple(sorted(alike)))]
        return aims[: max(0, needed)]

    def is_in_trench(self, aim: Aim) -> bool:
        if aim.feat is Feat.STRIKE:
            return self.scenario.in_trench(self._piece(aim.ids[0]))
        return aim.feat is not Feat.REACH

    def _piece(self, name: str) -> Piece:
        piece = self.scenario.by_id[name]
        assert isinstance(piece, Piece)
        return piece

    def _centre(self, aim: Aim, at: Point) -> Point:
        pieces = list(map(self._piece, aim.ids)) or self.scenario.pieces(Kind.ENTRY_AREA)
        return min((piece.center for piece in pieces), key=lambda centre: dist(centre, at), default=at)

    def _effort(self, aim: Aim, at: Point) -> float:
        rounds = dist(at, self._centre(aim, at)) / _PACE
        if aim.feat in (Feat.TORPEDO, Feat.STRIKE):
            stats = self.scenario.stats(piece := self._piece(aim.ids[0]))
            rounds += (stats.hull + stats.shields) / _DAMAGE + self.scenario.in_trench(piece)
        return rounds

    def _stakes(self, fired: frozenset[str]) -> Stakes:
        stakes, areas = Stakes(), []
        for trigger in self.scenario.triggers:
            if trigger.id in fired and not trigger.repeat:
                continue
            armed, when = not trigger.after or trigger.after in fired, trigger.when
            for side in Side:
                gain = self._gain(trigger, side) * (1.0 if armed else 0.4)
                if isinstance(when, t.PilotDestroyed) and when.side is not side:
                    key = side.opponent, when.pilot
                    stakes.pilots[key] = stakes.pilots.get(key, 0.0) + gain
                elif isinstance(when, t.ShipsDestroyed) and when.side is not side:
                    stakes.ships[when.side] = stakes.ships.get(when.side, 0.0) + gain / (when.count + 1)
                elif isinstance(when, t.Enters) and when.side is side and armed:
                    # A small harm on the way must not make a runner hang back.
                    areas += [(when, gain)] if gain > 0 or gain <= -_CHAIN_STEP else []
                for name in _struck(when):
                    if self._piece(name).owner is not side:
                        stakes.elements[name] = stakes.elements.get(name, 0.0) + gain / len(_struck(when))
        return Stakes(stakes.elements, stakes.pilots, stakes.ships, tuple(areas))

    def _gain(self, trigger: t.Trigger, side: Side) -> float:
        if winning := winner(trigger):
            return 1.0 if winning is side else -1.0
        gain = _SMALL_GAIN * sum(self._small_gains(trigger, side))
        for whose, ways in self._ways.items():
            if any(trigger in way.triggers for way in ways):
                gain += _CHAIN_STEP if whose is side else -_CHAIN_STEP
        return gain or -_CHAIN_STEP * (t.Escape() in trigger.do)

    def _small_gains(self, trigger: t.Trigger, side: Side) -> Iterator[float]:
        def ours(whose: Side) -> int:
            return 1 if whose is side else -1

        for effect in trigger.do:
            match effect:
                case t.MoveCountdown(by):
                    yield ours(Side.REBEL) * max(-3, min(3, by))
                case t.Arrive(name) if group := self.scenario.group(name):
                    yield ours(group.side) * min(3, len(group.squad.ships))
                case t.ChangeShields(name, by):
                    yield ours(self._piece(name).owner) * max(-3, min(3, by))
                case t.Remove(name):
                    yield -ours(self._piece(name).owner) * (6 if name in self.elements else 0.5)
                case t.Stress(whose):
                    yield -ours(whose) / 2


def _struck(step: t.When) -> tuple[str, ...]:
    if isinstance(step, t.ElementsDestroyed):
        return step.elements
    return (step.element,) if isinstance(step, t.Attacked) else ()
