"""A game: a function of a scenario, a seed and the players' answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from trenchrun.cards.squad import Side
from trenchrun.game.activation import activation_phase, planning_phase
from trenchrun.game.combat import combat_phase
from trenchrun.game.deck import Deck
from trenchrun.game.dice import Dice
from trenchrun.game.end_phase import end_phase
from trenchrun.game.events import Event, GameEnded, table_after
from trenchrun.game.hooks import Steps
from trenchrun.game.referee import GameOver, Referee
from trenchrun.game.requests import IllegalAnswer, Request
from trenchrun.game.setup import set_up
from trenchrun.language import _
from trenchrun.scenario.model import Scenario

Player = Callable[[Request[Any]], object]
"""Answers each request that is put to its side."""


@dataclass
class Checkpoint:
    """The start of the round under way. With the events before it, it is all that a game goes on from."""

    events: int
    deck: Deck
    answers: list[tuple[type[Request[Any]], object]] = field(default_factory=list)
    """Given since."""


class Game:
    """Plays on by itself until it needs a decision, which it holds in `request`.

    The scenario should be legal: see `checks.validation.require_legal`. `history` and `deck` start it
    from a checkpoint.
    """

    def __init__(
        self, scenario: Scenario, seed: int = 0, history: Sequence[Event] = (), deck: Deck | None = None
    ) -> None:
        self.scenario, self.seed = scenario, seed
        self.events = list(history)
        self.table = table_after(scenario, history)
        self.request: Request[Any] | None = None
        self._referee = Referee(self.table, Dice(seed), deck or Deck(), self.events)
        self.checkpoint = Checkpoint(len(history), self._referee.deck.copy())
        self._steps = self._play()
        self._advance(None)

    @property
    def result(self) -> GameEnded | None:
        return GameEnded(self.table.ending, self.table.round) if self.table.ending else None

    def answer(self, choice: object) -> None:
        """Raises IllegalAnswer, with the reason, and changes nothing if the choice is not legal."""
        if self.request is None:
            raise IllegalAnswer(_("The game is over."))
        accepted = self.request.accept(choice)
        self.checkpoint.answers.append((type(self.request), accepted))
        self._advance(accepted)

    def _advance(self, answer: object) -> None:
        try:
            self.request = self._steps.send(answer)
        except (GameOver, StopIteration):
            self.request = None
            self.checkpoint = Checkpoint(len(self.events), Deck())

    def _play(self) -> Steps[None]:
        referee, table = self._referee, self.table
        if not self.events:
            yield from set_up(referee)
        while table.ending is None:
            self.checkpoint = Checkpoint(len(self.events), referee.deck.copy())
            referee.dice = Dice(self.seed, table.round + 1)
            dials = yield from planning_phase(referee, table.round + 1)
            yield from activation_phase(referee, dials)
            yield from combat_phase(referee)
            yield from end_phase(referee)


def play_game(scenario: Scenario, seed: int, rebel: Player, imperial: Player) -> Game:
    """Plays it to its end."""
    game = Game(scenario, seed)
    while request := game.request:
        game.answer((rebel if request.side is Side.REBEL else imperial)(request))
    return game


def random_player(seed: int) -> Player:
    chance = Random(seed)
    return lambda request: request.random_answer(chance)
