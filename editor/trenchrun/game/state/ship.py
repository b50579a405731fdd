"""A ship on the table, with its cards, tokens and damage."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from trenchrun.cards.loadout import Loadout
from trenchrun.cards.squad import Side
from trenchrun.game.state.acts import Act
from trenchrun.game.state.choices import Dial
from trenchrun.game.state.copying import copiers
from trenchrun.game.state.roster import Ability, Hand, Hearing, Hook, Listener, Roster
from trenchrun.game.state.terms import DamageCard, Harm, Span
from trenchrun.game.state.tokens import ROUND_TOKENS, Token
from trenchrun.geometry.blocks import Block
from trenchrun.geometry.laying import Edge
from trenchrun.geometry.pose import Pose
from trenchrun.scenario.elements import Kind, Piece, Stats, display_name

T = TypeVar("T")
_NO_TOKENS = dict.fromkeys(Token, 0)


class Held(NamedTuple):
    """A status on a ship."""

    key: str
    by: str = ""
    """The ship that gave it."""
    span: Span = Span.GAME
    amount: int = 0
    """A figure that its ability reads."""


class _Count:
    """How many of one kind of token a ship has."""

    def __init__(self, token: Token) -> None:
        self._token = token

    def __get__(self, ship: "Ship", kind: object = None) -> int:
        return ship.tokens[self._token]

    def __set__(self, ship: "Ship", count: int) -> None:
        ship.set_tokens(self._token, count)


@dataclass(slots=True, eq=False, repr=False)
class Ship:
    """A ship, or a stationary one (M5), which has a `piece` and a `kind` but no side.

    Its cards are properties, so that they cannot change without its abilities following.
    """

    roster: Roster
    id: str
    stats: Stats
    """As it set out, with its upgrades. `queries.stats` has the figures as they stand."""
    base: Block
    shields: int
    side: Side | None = None
    piece: Piece | None = None
    kind: Kind | None = None
    owner: Side | None = None
    """The side that it flies for; or that a stationary ship serves, though it is no friend of theirs."""
    title: str = ""
    pilot: str = ""
    ship_type: str = ""
    loadout: Loadout | None = None
    """Its cards as they were listed, with the dial and the action bar."""
    size: float = field(init=False)
    printed: Stats = field(init=False)
    """Its own figures, without those that an upgrade adds only while it works."""
    group: str = ""
    """The id of its group; empty for one of its side's own squad."""
    replaces: str = ""
    """The ship whose reinforcement it is."""
    carrier: str = ""
    """The ship that it is docked with."""
    mobile: Edge = Edge.FRONT
    """Where its mobile arc points, if it has one."""
    escaped: bool = False
    spare_hull: int = 0
    """The damage that it survives beyond its hull."""
    in_play: bool = False
    in_trench: bool = False
    lost_to: Harm | None = None
    doomed_by: str = ""
    """The attacker of its own skill that has destroyed it. It stays until all of that skill have fired."""
    damage: int = 0
    """Against the hull, from all its damage cards."""
    face_down: int = 0
    tokens: dict[Token, int] = field(default_factory=_NO_TOKENS.copy)
    locks: tuple[str, ...] = ()
    """The ids of the ships that it has locked."""
    touching: tuple[str, ...] = ()
    spent: tuple[str, ...] = ()
    """Its once-a-game abilities that have been used."""
    flipped: tuple[str, ...] = ()
    """Its cards that show their second side."""
    stock: dict[str, int] = field(default_factory=dict)
    """The tokens that lie on its cards."""
    # The rest lasts for one round at most.
    active: tuple[str, ...] = ()
    """Its abilities that are in effect, or have had their one use of the round."""
    done: tuple[Act | str, ...] = ()
    """The actions that it has performed: the kind, or the card."""
    fresh_damage: tuple[DamageCard, ...] = ()
    lent_skill: int | None = None
    moved: bool = False
    """It has flown the maneuver of its own activation."""
    speed: int = 0
    """Of its last maneuver."""
    flew_in_trench: bool = False
    """It began a maneuver there."""
    seen_dial: Dial | None = None
    """Its face-down dial, once the enemy has looked at it."""
    sideslipped: bool = False
    displaced: bool = False

    heard: Hearing = field(default_factory=dict)
    """The clauses of the rules and of its own abilities that concern it, by what they listen to."""
    heard_by_cards: frozenset[Hook] = frozenset()
    """What its abilities listen to, apart from the rules."""
    abilities: tuple[Ability, ...] = ()
    """Those of its pilot, upgrades, damage cards, statuses and tokens that are working."""
    answers: dict[object, Any] = field(default_factory=dict)
    """See `mechanism.steady`. Its copies share them, until their abilities change."""
    _overhears: tuple[Listener, ...] = ()
    _upgrades: tuple[str, ...] = ()
    _ever: tuple[str, ...] = ()
    _face_up: tuple[DamageCard, ...] = ()
    _statuses: tuple[Held, ...] = ()

    focus = _Count(Token.FOCUS)
    evade = _Count(Token.EVADE)
    stress = _Count(Token.STRESS)
    ion = _Count(Token.ION)
    offline = _Count(Token.OFFLINE)

    def __post_init__(self) -> None:
        self.size, self.printed, self.owner = 2 * self.base.across, self.stats, self.side
        self.listen()

    def fit(self, loadout: Loadout) -> None:
        stats, ship = self.stats, loadout.ship
        self.loadout, self.answers = loadout, {}
        self.printed = Stats(
            stats.agility - loadout.agility + ship.agility,
            stats.hull,
            stats.shields,
            stats.attack - loadout.attack + ship.attack,
            stats.skill - loadout.skill + loadout.pilot.skill,
        )

    def listen(self) -> None:
        """Brings its abilities up to date with what it holds."""
        book, loadout = self.roster.rulebook, self.loadout
        tokens = filter(self.tokens.get, book.tokens)
        heard, self._overhears, self.abilities, self.heard_by_cards = book.heard(
            Hand(
                self.kind,
                book.of_card(loadout.pilot) if loadout else None,
                self._upgrades,
                self._ever,
                (*self._face_up, *[held.key for held in self._statuses], *tokens, hull_key(self.ship_type)),
            )
        )
        if heard is not self.heard:
            self.heard, self.answers = heard, {}
        self.enrol()

    def enrol(self) -> None:
        """As it comes into play or leaves it."""
        self.roster.enrol(self, self._overhears if self.in_play else ())

    @property
    def upgrades(self) -> tuple[str, ...]:
        """The ids of those not yet discarded."""
        return self._upgrades

    @upgrades.setter
    def upgrades(self, cards: tuple[str, ...]) -> None:
        self._upgrades, self._ever = cards, tuple(dict.fromkeys(self._ever + cards))
        self.listen()

    @property
    def face_up(self) -> tuple[DamageCard, ...]:
        return self._face_up

    @face_up.setter
    def face_up(self, cards: tuple[DamageCard, ...]) -> None:
        self._face_up = cards
        self.listen()

    @property
    def statuses(self) -> tuple[Held, ...]:
        return self._statuses

    @statuses.setter
    def statuses(self, held: tuple[Held, ...]) -> None:
        self._statuses = held
        self.listen()

    def status(self, key: str) -> Held | None:
        return next((held for held in self._statuses if held.key == key), None)

    def end_statuses(self, *spans: Span) -> None:
        self.statuses = tuple(held for held in self._statuses if held.span not in spans)

    def set_tokens(self, token: Token, count: int) -> None:
        had, self.tokens[token] = self.tokens[token], count if count > 0 else 0
        if token in self.roster.rulebook.by_key and (had > 0) != (count > 0):
            self.listen()

    def round_tokens(self) -> Iterator[Token]:
        """The kinds that it holds, of those that go as a round ends."""
        return filter(self.tokens.get, ROUND_TOKENS)

    def add_tokens(self, token: Token, change: int) -> None:
        self.set_tokens(token, self.tokens[token] + change)

    def copy(self, roster: Roster) -> "Ship":
        twin = object.__new__(Ship)
        _SET_FIELDS(twin, *_ALL_FIELDS(self))
        twin.roster, twin.tokens = roster, self.tokens.copy()
        if self.roster.has_enrolled(self):
            twin.enrol()
        return twin

    @property
    def name(self) -> str:
        return display_name(self.piece) if self.piece else self.title

    @property
    def pose(self) -> Pose:
        return self.base.pose

    @property
    def hull_left(self) -> int:
        """The damage past its shields that would destroy it."""
        return self.stats.hull + self.spare_hull - self.damage

    def __repr__(self) -> str:
        return f"<{self.id}: {self.name}>"


_ALL_FIELDS, _SET_FIELDS = copiers(Ship)


def hull_key(ship_type: str) -> str:
    """The key of the ability that all ships of a type have, if they have one."""
    return f"ship:{ship_type}"


def less_one(held: tuple[T, ...], one: object) -> tuple[T, ...]:
    at = next((at for at, each in enumerate(held) if each == one), len(held))
    return held[:at] + held[at + 1 :]
