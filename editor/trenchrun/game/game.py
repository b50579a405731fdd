"""A game: a function of a scenario, a seed and the players' answers."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from trenchrun.cards.squad import Side
from trenchrun.game.activation import activation_phase, planning_phase
from trenchrun.game.combat import combat_phase
from trenchrun.game.dice import Dice
from trenchrun.game.end_phase import end_phase
from trenchrun.game.events import Event, GameEnded, table_after
from trenchrun.game.hooks import Steps
from trenchrun.game.progress import Checkpoint
from trenchrun.game.referee import GameOver, Referee
from trenchrun.game.requests import IllegalAnswer, Request
from trenchrun.game.setup import muster, setup_phase
from trenchrun.game.terms import Phase
from trenchrun.language import _
from trenchrun.scenario.model import Scenario

Player = Callable[[Request[Any]], object]
"""Answers each request that is put to its side."""

_PHASES: dict[Phase, tuple[Callable[[Referee], Steps[None]], Phase]] = {
    Phase.SETUP: (setup_phase, Phase.PLANNING),
    Phase.PLANNING: (planning_phase, Phase.ACTIVATION),
    Phase.ACTIVATION: (activation_phase, Phase.COMBAT),
    Phase.COMBAT: (combat_phase, Phase.END),
    Phase.END: (end_phase, Phase.PLANNING),
}
"""How each is played, and which follows it."""


class Game:
    """Plays on by itself until it needs a decision, which it holds in `request`.

    The scenario should be legal: see `checks.validation.require_legal`. With a `history`, the game goes on
    from where those events leave the table, and `start` holds what they do not show.
    """

    def __init__(
        self,
        scenario: Scenario,
        seed: int = 0,
        history: Sequence[Event] = (),
        start: Checkpoint | None = None,
    ) -> None:
        self.scenario, self.seed = scenario, seed
        self.events = list(history)
        self.table = table_after(scenario, history)
        self.request: Request[Any] | None = None
        start = start or Checkpoint()
        self._referee = Referee(self.table, self.events, Dice(seed, self.table.round, start.rolls), start)
        self._steps = self._play()
        self._advance(None)

    @property
    def checkpoint(self) -> Checkpoint:
        return self._referee.checkpoint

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

    def _play(self) -> Steps[None]:
        referee, table = self._referee, self.table
        if not self.events:
            muster(referee)
        while table.ending is None:
            play, following = _PHASES[table.phase]
            yield from play(referee)
            referee.begin(following)


def play_game(scenario: Scenario, seed: int, rebel: Player, imperial: Player) -> Game:
    """Plays it to its end."""
    game = Game(scenario, seed)
    while request := game.request:
        game.answer((rebel if request.side is Side.REBEL else imperial)(request))
    return game


def random_player(seed: int) -> Player:
    chance = Random(seed)
    return lambda request: request.random_answer(chance)
