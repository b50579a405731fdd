"""The kinds of clause that abilities are made of, and the hooks that they listen to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from trenchrun.game.mechanism.cue import Condition, Cue, listeners
from trenchrun.game.mechanism.effects import Aspects, Effect, read_by
from trenchrun.game.state.acts import Act
from trenchrun.game.state.choices import Gun
from trenchrun.game.state.dice import EVERY_DIE, Faces
from trenchrun.game.state.roster import Clause, Hook
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import Roll, Span
from trenchrun.game.state.tokens import Token

F = TypeVar("F")
V = TypeVar("V")
Ships = Callable[[Cue[Any]], Sequence[Ship]]
Hindering = Callable[[Table, Ship], str | None]


class Moment(Hook, Generic[F]):
    """A point in the timing chart. `F` is the type of its facts."""

    __slots__ = ()


class Value(Hook, Generic[F, V]):
    """A figure or a permission that the rules ask for. `V` is its type, and `F` that of its facts."""

    __slots__ = ()

    def of(self, table: Table, ship: Ship, start: V, it: F) -> V:
        """What the base game's answer, `start`, becomes for this ship."""
        if self in table.roster.overheard:
            heard = listeners(self, table, ship)
        elif self in ship.heard:
            heard = ship.heard[self]
        else:
            return start
        for listener in heard:
            clause = listener.clause
            gate, plain = clause.gate, clause.plain
            if gate is not None and not gate(ship):
                continue
            if plain is not None:
                start = plain(start)
            else:
                # As `cue_for` does, without its call and its second look at the gate.
                cue = Cue(table, listener.holder or ship, listener.ability, ship, it)
                for condition in clause.conditions:
                    if not condition(cue):
                        break
                else:
                    start = clause.change(cue, start)
        return start


class DiceStep(Hook):
    """A step of an attack in which one of its two ships changes the dice of one colour."""

    __slots__ = ("by_attacker", "roll")

    def __init__(self, name: str, roll: Roll, by_attacker: bool) -> None:
        super().__init__(name)
        self.roll, self.by_attacker = roll, by_attacker


ACTIONS, GUNS = Hook("actions"), Hook("guns")


@dataclass(frozen=True, eq=False, kw_only=True)
class Conditional(Clause):
    conditions: tuple[Condition, ...] = ()
    gate: Callable[[Ship], object] | None = None
    """A first condition that looks only at the ship that the hook is about, and so needs no cue."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Modifier(Conditional):
    """While its conditions hold, a value differs."""

    change: Callable[[Cue[Any], Any], Any]
    plain: Callable[[Any], Any] | None = None
    """The same change, if it looks at nothing but the value. No cue need then be made."""
    steady: bool = False
    """It gives the same for as long as its holder keeps its abilities."""

    def __post_init__(self) -> None:
        if self.conditions:
            object.__setattr__(self, "plain", None)
        if self.conditions or self.gate:
            object.__setattr__(self, "steady", False)


@dataclass(frozen=True, eq=False, kw_only=True)
class Trigger(Conditional):
    """At a moment, if its conditions hold, its effects happen."""

    effects: tuple[Effect, ...]
    optional: bool = False
    wise: Condition | None = None
    """Whether yes is the first answer offered. It is, if there is no such test."""
    among: Ships | None = None
    """The ships of which its player picks one."""
    unlikely: Ships | None = None
    """More of them, offered after the choice of none."""
    limit: Span = Span.INSTANT
    """It acts once in this time."""
    quiet: bool = False
    """The events of its effects name the card, so the log needs no line for its use."""
    slowest_first: bool = False
    """The ships that have it take their turns as they do to move, whichever side they are of."""

    @cached_property
    def changes(self) -> Aspects:
        return frozenset().union(*(one.changes for one in self.effects))

    @cached_property
    def reads(self) -> Aspects:
        tests = map(read_by, (*self.conditions, self.among))
        return frozenset().union(*(one.reads for one in self.effects), *tests)


class Change(NamedTuple):
    """What an offer does to the dice: it turns, adds or cancels some, or else rerolls some."""

    turn: Callable[[Faces], Faces] | None = None
    reroll: Faces = ()
    """The results that it may reroll."""
    most: int = EVERY_DIE
    whole: bool = False
    """It rerolls all that it can, or none."""
    pins: bool = False
    """The dice that it turns cannot be rerolled."""
    cancels: bool = False
    """It takes dice away, even those that cannot be changed."""
    enough: int = EVERY_DIE
    """The most dice that it is likely to be worth rerolling, where each has a cost."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Offer(Conditional):
    """A change to the dice that a ship may make once in a step."""

    change: Change | Callable[[Cue[Any]], Change]
    cost: tuple[Effect, ...] = ()
    cost_of_each: tuple[Effect, ...] = ()
    """Paid for each die that it rerolls."""
    then: tuple[Effect, ...] = ()
    wise: Condition | None = None
    """Whether it is offered before the choice of keeping the dice. It is, if there is no such test."""
    automatic: bool = False
    """It can only help, so nobody is asked."""
    limit: Span = Span.INSTANT
    source: str = ""
    """What events call it, if not by its ability's key."""
    spends: Token | Act | None = None
    """The token or the lock that it spends in the standard way."""
    own_sake: Condition | None = None
    """When it is worth offering although it changes nothing that matters."""


@dataclass(frozen=True, eq=False, kw_only=True)
class ActionRow(Conditional):
    """An action: one of the action bar's, one of the mission's, or a card's."""

    hook: Hook = ACTIONS
    act: Act = Act.CARD
    effects: tuple[Effect, ...] = ()
    among: Ships | None = None
    """The ships of which it names one."""
    hindrance: Hindering | None = None
    """Why it cannot be performed now, as a message still to be translated."""
    wrong_target: str = ""
    """What to say when it names a ship that it may not."""
    on_bar: bool = False
    """It needs its icon on the action bar."""
    never_free: bool = False
    each_copy: bool = False
    """Each copy of the card can be used in one round."""


@dataclass(frozen=True, eq=False, kw_only=True)
class GunRow(Clause):
    hook: Hook = GUNS
    gun: Gun
