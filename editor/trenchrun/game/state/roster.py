"""Which abilities are in play, sorted by what they listen to, so that one that is absent costs nothing.

Whatever asks for a value or announces a moment looks here, so an ability works the same on any card.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from operator import attrgetter
from typing import Any, NamedTuple

from trenchrun.cards.card import Pilot, Upgrade
from trenchrun.cards.catalogue import card_name
from trenchrun.game.state.tokens import Token
from trenchrun.language import _
from trenchrun.scenario.elements import Kind
from trenchrun.scenario.rules import Rules


class Hook:
    """Something that abilities can listen to: a moment, a value, or a table of rows."""

    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return f"<{self.name}>"


@dataclass(frozen=True, eq=False, kw_only=True)
class Clause:
    """One part of an ability."""

    hook: Hook
    overhears: bool = False
    """It hears of every ship in its holder's zone, and not of its holder alone."""
    layer: int = 0
    """Those of a lower layer go first."""
    of_weapon: bool = False
    """It counts once however many copies of the card there are, and still when they are discarded."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Mute(Clause):
    """The holder's abilities that pass the test stop working."""

    hook: Hook = Hook("muting")
    test: Callable[["Ability"], bool]


class Source(Enum):
    RULE = auto()
    """Of the base game or the mission. Its triggers go before any card's, ask nobody, and are not logged."""
    PILOT = auto()
    UPGRADE = auto()
    DAMAGE = auto()
    STATUS = auto()
    TOKEN = auto()


@dataclass(frozen=True, eq=False)
class Ability:
    key: str
    """What events call it. No two abilities share one, though two cards may share an XWS id."""
    source: Source
    name: str
    summary: str
    clauses: tuple[Clause, ...]
    cards: tuple[Pilot | Upgrade, ...] = ()
    """The pilot cards or the upgrade that bear it."""
    holders: tuple[Kind | None, ...] | None = None
    """The kinds that a rule is for, where None is a ship. With none given it is for all."""
    complete: bool = True
    """False if only the card's printed figures are applied, and not its text."""


@dataclass(slots=True, eq=False)
class Listener:
    order: tuple[int, int]
    clause: Any
    ability: Ability
    holder: Any = None
    """The ship that overhears. Without one, the holder is the ship that the hook is about."""


Hearing = Mapping[Hook, tuple[Listener, ...]]


class Hand(NamedTuple):
    """All that decides which abilities a ship has."""

    kind: Kind | None
    pilot: Ability | None
    upgrades: tuple[str, ...]
    ever: tuple[str, ...]
    """The upgrades that it has had, once each."""
    others: tuple[str, ...]
    """The keys of its damage cards, statuses and tokens."""


class Heard(NamedTuple):
    own: Hearing
    overhears: tuple[Listener, ...]
    abilities: tuple[Ability, ...]
    by_cards: frozenset[Hook]


class Rulebook:
    """Every ability that can come into a game."""

    def __init__(
        self, abilities: Iterable[Ability], for_rules: Callable[[Rules], "Rulebook"] | None = None
    ) -> None:
        self.for_rules = for_rules or (lambda rules: self)
        """The same mission's rulebook under other settings."""
        self.by_key: dict[str, Ability] = {}
        self._by_card: dict[object, Ability] = {}
        for ability in abilities:
            for index, name in (
                (self.by_key, ability.key),
                *((self._by_card, _identity(c)) for c in ability.cards),
            ):
                if index.setdefault(name, ability) is not ability:  # type: ignore[attr-defined]
                    raise ValueError(f"two abilities claim {name}")
        self._rules = [one for one in self.by_key.values() if one.source is Source.RULE]
        self.of_the_table = _sorted_by_hook(_listeners(self._rules))
        self.tokens = tuple(token for token in Token if token in self.by_key)
        """Those that give their holder an ability."""
        self._heard: dict[Hand, Heard] = {}
        self._by_kind: dict[Kind | None, Heard] = {}

    def of_card(self, card: Pilot | Upgrade) -> Ability | None:
        return self._by_card.get(_identity(card))

    def of_upgrade(self, upgrade: str) -> Ability | None:
        return self._by_card.get(upgrade)

    def name(self, key: str) -> str:
        ability = self.by_key.get(key)
        if ability is None:
            return key and card_name(key.partition(":")[0])
        return ability.name if ability.cards or ability.source is Source.DAMAGE else _(ability.name)

    def summary(self, key: str) -> str:
        """What the ability does, in this project's words; empty if there is none."""
        ability = self.by_key.get(key)
        return _(ability.summary) if ability and ability.summary else ""

    def heard(self, hand: Hand) -> Heard:
        heard = self._heard.get(hand)
        if heard is None:
            if len(self._heard) > _MOST_HANDS:
                self._heard.clear()
            heard = self._heard[hand] = self._hear(hand)
        return heard

    def _hear(self, hand: Hand) -> Heard:
        cards = [hand.pilot, *map(self.of_upgrade, hand.upgrades), *map(self.by_key.get, hand.others)]
        held = list(filter(None, cards))
        tests = [clause.test for one in held for clause in one.clauses if isinstance(clause, Mute)]
        held = [one for one in held if not any(test(one) for test in tests)]
        weapons = filter(None, map(self.of_upgrade, hand.ever))
        listeners = [one for one in _listeners(held) if not one.clause.of_weapon]
        listeners += [
            replace(one, order=(one.order[0], -1)) for one in _listeners(weapons) if one.clause.of_weapon
        ]
        rules = self._rules_for(hand.kind)
        own = dict(rules.own)
        for one in listeners:
            if not one.clause.overhears:
                own[one.clause.hook] = in_order((*own.get(one.clause.hook, ()), one))
        overhears = (*rules.overhears, *(one for one in listeners if one.clause.overhears))
        return Heard(own, overhears, tuple(held), frozenset([one.clause.hook for one in listeners]))

    def _rules_for(self, kind: Kind | None) -> Heard:
        if kind not in self._by_kind:
            heard = _listeners(one for one in self._rules if one.holders is None or kind in one.holders)
            own = _sorted_by_hook(one for one in heard if not one.clause.overhears)
            self._by_kind[kind] = Heard(
                own, tuple(one for one in heard if one.clause.overhears), (), frozenset()
            )
        return self._by_kind[kind]


_MOST_HANDS = 5000
"""The different hands that are remembered, so that memory stays flat over any number of games."""


def _identity(card: Pilot | Upgrade) -> object:
    return (card.id, card.ship.id, card.faction) if isinstance(card, Pilot) else card.id


def _listeners(abilities: Iterable[Ability]) -> list[Listener]:
    return [
        Listener((clause.layer, 0 if ability.source is Source.RULE else rank), clause, ability)
        for rank, ability in enumerate(abilities, 1)
        for clause in ability.clauses
    ]


def in_order(listeners: Iterable[Listener]) -> tuple[Listener, ...]:
    return tuple(sorted(listeners, key=attrgetter("order")))


def _sorted_by_hook(listeners: Iterable[Listener]) -> dict[Hook, tuple[Listener, ...]]:
    found: dict[Hook, list[Listener]] = {}
    for listener in listeners:
        found.setdefault(listener.clause.hook, []).append(listener)
    return {hook: in_order(some) for hook, some in found.items()}


@dataclass(slots=True, eq=False)
class Roster:
    """One table's abilities that overhear other ships. Each ship holds those that concern itself."""

    rulebook: Rulebook
    overheard: Hearing = field(default_factory=dict)
    by_cards: frozenset[Hook] = frozenset()
    """All that any card on this table has listened to."""
    revision: int = 0
    """It rises whenever a ship comes, goes, is lent a skill or has its abilities changed."""
    _by_holder: dict[Any, tuple[Listener, ...]] = field(default_factory=dict)

    def has_enrolled(self, holder: Any) -> bool:
        return bool(self._by_holder.get(holder))

    def enrol(self, holder: Any, listeners: tuple[Listener, ...]) -> None:
        self.revision += 1
        if not holder.heard_by_cards <= self.by_cards:
            self.by_cards |= holder.heard_by_cards
        if listeners != self._by_holder.get(holder, ()):
            self._by_holder[holder] = listeners
            holders = sorted(self._by_holder.items(), key=lambda pair: pair[0].id)
            self.overheard = _sorted_by_hook(
                Listener(one.order, one.clause, one.ability, ship) for ship, some in holders for one in some
            )
