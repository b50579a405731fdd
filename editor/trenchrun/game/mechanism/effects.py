"""Something that an ability does, and what decides whether its order among others matters."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeVar

from trenchrun.game.mechanism.cue import Condition, Cue
from trenchrun.game.state.referee import Referee, Steps
from trenchrun.game.state.tokens import Token

C = TypeVar("C", bound=Callable[..., object])
Deed = Callable[[Referee, Cue[Any]], Steps[Any] | None]
"""One that asks nothing can be a plain function."""


class Aspect(StrEnum):
    """A part of the table that an ability can read or change. Each kind of token is one too."""

    PLACES = "places"
    LOCKS = "locks"
    SKILL = "skill"
    HEALTH = "health"
    CARDS = "cards"
    DICE = "dice"
    DIAL = "dial"


Aspects = frozenset[Aspect | Token]
EVERYTHING: Aspects = frozenset({*Aspect, *Token})
NOTHING: Aspects = frozenset()
_PLACES: Aspects = frozenset({Aspect.PLACES})


def _always(cue: Cue[Any]) -> bool:
    return True


@dataclass(frozen=True)
class Effect:
    deed: Deed
    possible: Condition = _always
    """An ability is not offered unless all its effects are possible."""
    changes: Aspects = EVERYTHING
    reads: Aspects = EVERYTHING
    asks: bool = False
    """As an ability's first effect, it has a question of its own that can be declined: see `Cue.commit`."""


def effect(
    deed: Deed,
    possible: Condition = _always,
    *,
    changes: Iterable[Aspect | Token] = EVERYTHING,
    reads: Iterable[Aspect | Token] | None = None,
    asks: bool = False,
) -> Effect:
    """Unless told otherwise, it reads what it changes."""
    changed = frozenset(changes)
    return Effect(deed, possible, changed, changed if reads is None else frozenset(reads), asks)


def as_effects(deeds: Iterable[Effect | Deed]) -> tuple[Effect, ...]:
    return tuple(one if isinstance(one, Effect) else Effect(one) for one in deeds)


def reading(*aspects: Aspect | Token) -> Callable[[C], C]:
    """Marks a condition that looks at more than where the ships stand."""

    def mark(condition: C) -> C:
        vars(condition)["reads"] = frozenset(aspects)
        return condition

    return mark


def read_by(condition: object) -> Aspects:
    return getattr(condition, "reads", _PLACES)


def all_possible(effects: Iterable[Effect], cue: Cue[Any]) -> bool:
    for one in effects:  # noqa: SIM110 - a generator would take longer than the tests do
        if one.possible is not _always and not one.possible(cue):
            return False
    return True


def carry_out(referee: Referee, cue: Cue[Any], effects: Iterable[Effect]) -> Steps[None]:
    """In order, passing over any that an earlier one has made impossible."""
    for one in effects:
        if one.possible is _always or one.possible(cue):
            yield from one.deed(referee, cue) or ()
