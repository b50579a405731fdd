"""What only the game itself holds: the dice, the damage deck, the dials and the record of play.

A phase asks `times_done` before each of its steps and calls `finish` after it, so a phase that is run
again from a checkpoint goes on where it was.
"""

from collections import Counter
from collections.abc import Callable, Generator
from typing import Any, TypeVar

from trenchrun.cards.squad import Side
from trenchrun.game.state.choices import Dial
from trenchrun.game.state.deck import Deck
from trenchrun.game.state.dice import Dice, Faces
from trenchrun.game.state.events import DiceRolled, Event, GameEnded, PhaseBegan
from trenchrun.game.state.progress import Checkpoint, Finished, Step
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import Ending, Phase, Roll
from trenchrun.scenario.rules import Rules

T = TypeVar("T")
Steps = Generator[Any, Any, T]
"""A piece of play: it yields requests, and is sent their answers."""


class GameOver(Exception):
    """Unwinds whatever was being resolved: a game ends at once (M1.1)."""


class Referee:
    def __init__(self, table: Table, events: list[Event], dice: Dice, start: Checkpoint) -> None:
        self.table = table
        self.events = events
        self.dice = dice
        self._deck = start.deck.copy()
        self.dials = start.dials
        """They are never put on the table, so no player can see the other's."""
        self._dials_read, self._by_ship = start.dials, dict(start.dials)
        self.shown: set[str] = set()
        """The ships whose dials have been revealed in this phase."""
        self.resolving: set[tuple[str, object]] = set()
        """The triggers under way, by their holders. None can set itself off."""
        self.attacks_to_come: list[Callable[[], Steps[None]]] = []
        """Those that abilities granted in the middle of another attack."""
        self.chain: list[tuple[str, bool]] = []
        """The scenario's triggers that one event has set off, and whether each is still resolving."""
        self.firing = False
        """The ships of one skill are taking their turns to fire."""
        self._finished: list[tuple[Step, str, str]] = list(start.finished)
        self._counts: dict[tuple[Step, str, str], int] = dict(Counter(start.finished).items())
        self._checkpoint: Checkpoint | None = None
        self.set_checkpoint()

    @property
    def rules(self) -> Rules:
        return self.table.rules

    @property
    def deck(self) -> Deck:
        """Ask for it at each use: a checkpoint shares it until it is next needed."""
        if self._deck is self._marked_deck:
            self._deck = self._deck.copy()
        return self._deck

    @deck.setter
    def deck(self, deck: Deck) -> None:
        self._deck = deck

    @property
    def checkpoint(self) -> Checkpoint:
        """Most are never looked at, so each is made only when it is."""
        if self._checkpoint is None:
            finished = tuple(map(Finished._make, self._finished))
            self._checkpoint = Checkpoint(
                self.settled,
                self._marked_deck,
                self._marked_rolls,
                self._marked_dials,
                finished,
                self.answers,
            )
        return self._checkpoint

    def dial_of(self, ship: Ship) -> Dial | None:
        if self._dials_read is not self.dials:
            self._dials_read, self._by_ship = self.dials, dict(self.dials)
        return self._by_ship.get(ship.id)

    def dial_to_fly(self, ship: Ship) -> Dial | None:
        """Its dial, until it has moved."""
        return None if ship.moved else self.dial_of(ship)

    def emit(self, event: Event) -> None:
        """The only way that the table changes."""
        self.events.append(event)
        event.apply(self.table)

    def roll(self, ship: Ship, die: Faces, count: int, purpose: Roll, card: str = "") -> Faces:
        faces = self.dice.roll(die, count)
        self.emit(DiceRolled(ship.id, purpose, faces, card))
        return faces

    def begin(self, phase: Phase) -> None:
        new_round = phase is Phase.PLANNING
        self.emit(PhaseBegan(self.table.round + new_round, phase))
        if new_round:
            self.dice.begin_round(self.table.round)
        if phase is not Phase.ACTIVATION:
            self.dials = ()
        self._finished.clear()
        self.shown.clear()
        self._counts.clear()
        self.set_checkpoint()

    def times_done(self, step: Step, ship: str = "", target: str = "") -> int:
        return self._counts.get((step, ship, target), 0)

    def done_with(self, step: Step) -> set[str]:
        """The ships that have finished it."""
        return {ship for one, ship, _target in self._counts if one is step}

    def has_only_opened(self) -> bool:
        """Whether nothing but abilities has been played in this phase, however a game was taken up again."""
        return all(step in (Step.MOMENT, Step.CARDS) for step, _ship, _target in self._finished)

    def finish(self, step: Step, *ships: str, target: str = "") -> None:
        """For each of the ships, or for the table as a whole if none is named."""
        counts = self._counts
        for ship in ships or ("",):
            self._finished.append(key := (step, ship, target))
            counts[key] = counts[key] + 1 if key in counts else 1
        self.set_checkpoint()

    def set_checkpoint(self) -> None:
        """Called directly only after a step whose being done shows on the table."""
        self.settled = len(self.events)
        """How many events came before the step under way."""
        self.answers: list[tuple[type[Any], object]] = []
        self._marked_deck: Deck = self._deck
        self._marked_rolls = self.dice.rolls
        self._marked_dials = self.dials
        self._checkpoint = None

    def end_game(self, ending: Ending, side: Side | None = None) -> None:
        self.emit(GameEnded(ending, self.table.round, side))
        self.set_checkpoint()
        raise GameOver
