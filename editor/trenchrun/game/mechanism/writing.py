"""How a clause is written: `at(HOOK, condition, ...)`, and then what it does."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar, overload

from trenchrun.game.mechanism.clauses import (
    ActionRow,
    Change,
    DiceStep,
    Modifier,
    Moment,
    Offer,
    Ships,
    Trigger,
    Value,
)
from trenchrun.game.mechanism.cue import Condition, Cue
from trenchrun.game.mechanism.effects import Deed, Effect, as_effects
from trenchrun.game.state.attack import Attack
from trenchrun.game.state.referee import Referee, Steps
from trenchrun.game.state.roster import Hook
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.terms import Span

F = TypeVar("F")
V = TypeVar("V")
_SETS, _FORBIDS = 10, 20
"""A value is added to, then set, and "cannot" has the last word."""


@dataclass(frozen=True)
class _Draft:
    hook: Hook
    conditions: tuple[Condition, ...]
    overhears: bool
    layer: int = 0
    limit: Span = Span.INSTANT
    gate: Callable[[Ship], object] | None = None

    def only_for(self, gate: Callable[[Ship], object]) -> Self:
        """A condition on the ship alone. It is quicker, for a rule that every ship is asked about."""
        return replace(self, gate=gate)

    def first(self) -> Self:
        return replace(self, layer=self.layer - 1)

    def last(self) -> Self:
        return replace(self, layer=self.layer + 1)

    def once_an_attack(self) -> Self:
        return replace(self, limit=Span.ATTACK)

    def once_a_round(self) -> Self:
        return replace(self, limit=Span.ROUND)

    def once_a_game(self) -> Self:
        return replace(self, limit=Span.GAME)

    def _head(self, later: int = 0) -> dict[str, Any]:
        layer = self.layer + later
        return {
            "hook": self.hook,
            "conditions": self.conditions,
            "overhears": self.overhears,
            "layer": layer,
            "gate": self.gate,
        }


@dataclass(frozen=True)
class When(_Draft, Generic[F]):
    """A trigger in the making."""

    among: Ships | None = None
    unlikely: Ships | None = None
    quiet: bool = False

    def choosing(self, among: Ships, unlikely: Ships | None = None) -> Self:
        """The player picks one of these, the likeliest first, and effects know it as `CHOSEN`."""
        return replace(self, among=among, unlikely=unlikely)

    def quietly(self) -> Self:
        return replace(self, quiet=True)

    def do(self, *effects: Effect | Callable[[Referee, Cue[F]], Steps[Any] | None]) -> Trigger:
        """For what must happen, and for what a player could have no reason to refuse."""
        return Trigger(
            **self._head(),
            effects=as_effects(effects),
            among=self.among,
            unlikely=self.unlikely,
            limit=self.limit,
            quiet=self.quiet,
        )

    def may(
        self,
        *effects: Effect | Callable[[Referee, Cue[F]], Steps[Any] | None],
        wise: Callable[[Cue[F]], object] | None = None,
    ) -> Trigger:
        return replace(self.do(*effects), optional=True, wise=wise)


@dataclass(frozen=True)
class While(_Draft, Generic[F, V]):
    """A modifier in the making."""

    def change(self, change: Callable[[Cue[F], V], V]) -> Modifier:
        return Modifier(**self._head(), change=change)

    def map(self, change: Callable[[V], V], later: int = 0) -> Modifier:
        """For a change that looks at nothing but the value."""
        return Modifier(
            **self._head(later), change=lambda cue, value: change(value), plain=change, steady=True
        )

    def add(self: "While[F, int]", amount: int | Callable[[Cue[F]], int]) -> Modifier:
        if callable(amount):
            return self.change(lambda cue, value: value + amount(cue))
        return self.map(lambda value: value + amount)

    def set(self, value: V) -> Modifier:
        return self.map(lambda old: value, _SETS)

    def set_to(self, value: Callable[[Cue[F]], V]) -> Modifier:
        return Modifier(**self._head(_SETS), change=lambda cue, old: value(cue))

    def allow(self: "While[F, bool]") -> Modifier:
        return self.set(True)

    def forbid(self: "While[F, bool]") -> Modifier:
        return self.map(lambda old: False, _FORBIDS)


@dataclass(frozen=True)
class WhenChanging(_Draft):
    """An offer in the making. It goes to the ship whose step it is, whoever holds the ability."""

    def offer(
        self,
        change: Change | Callable[[Cue[Attack]], Change],
        cost: tuple[Effect | Deed, ...] = (),
        then: tuple[Effect | Deed, ...] = (),
        *,
        cost_of_each: tuple[Effect, ...] = (),
        wise: Callable[[Cue[Attack]], object] | None = None,
        own_sake: Callable[[Cue[Attack]], object] | None = None,
    ) -> Offer:
        """One that is written `first()` is suggested before any reroll."""
        return Offer(
            **self._head(),
            change=change,
            cost=as_effects(cost),
            cost_of_each=cost_of_each,
            then=as_effects(then),
            wise=wise,
            own_sake=own_sake,
            limit=self.limit,
        )

    def always(self, change: Change | Callable[[Cue[Attack]], Change]) -> Offer:
        """For a change that costs nothing and can only help, so that nobody need be asked."""
        return replace(self.offer(change), automatic=True)


@overload
def at(hook: Moment[F], *conditions: Callable[[Cue[F]], object]) -> When[F]: ...
@overload
def at(hook: Value[F, V], *conditions: Callable[[Cue[F]], object]) -> While[F, V]: ...
@overload
def at(hook: DiceStep, *conditions: Callable[[Cue[Attack]], object]) -> WhenChanging: ...
def at(hook: Hook, *conditions: Condition) -> _Draft:
    """Begins a clause that hears the hook when it is about the ability's own holder."""
    return _draft(hook, conditions, False)


@overload
def overhear(hook: Moment[F], *conditions: Callable[[Cue[F]], object]) -> When[F]: ...
@overload
def overhear(hook: Value[F, V], *conditions: Callable[[Cue[F]], object]) -> While[F, V]: ...
@overload
def overhear(hook: DiceStep, *conditions: Callable[[Cue[Attack]], object]) -> WhenChanging: ...
def overhear(hook: Hook, *conditions: Condition) -> _Draft:
    """Begins a clause that hears the hook about any ship in its holder's zone, the holder included."""
    return _draft(hook, conditions, True)


def _draft(hook: Hook, conditions: tuple[Condition, ...], overhears: bool) -> _Draft:
    kind = When if isinstance(hook, Moment) else While if isinstance(hook, Value) else WhenChanging
    return kind(hook, conditions, overhears)


def action(*effects: Effect | Deed, on: Ships | None = None, when: tuple[Condition, ...] = ()) -> ActionRow:
    """A card's own action. The ship that it is performed `on` is `CHOSEN`."""
    return ActionRow(effects=as_effects(effects), among=on, conditions=when)
