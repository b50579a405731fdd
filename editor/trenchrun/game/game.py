"""A game: a function of a scenario, a seed and the players' answers."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from random import Random
from typing import Any

from trenchrun.cards.squad import REBEL, SIDES, Side
from trenchrun.game.queries.flying import gentlest_dial
from trenchrun.game.requests import IllegalAnswer, Request
from trenchrun.game.rulebook import table_after
from trenchrun.game.rules.activation import activation_phase, planning_phase
from trenchrun.game.rules.combat import combat_phase
from trenchrun.game.rules.end_phase import end_phase
from trenchrun.game.rules.setup_phase import muster, setup_phase
from trenchrun.game.state.choices import Dial
from trenchrun.game.state.dice import Dice
from trenchrun.game.state.events import Event, GameEnded
from trenchrun.game.state.progress import Checkpoint, SetDial
from trenchrun.game.state.referee import GameOver, Referee, Steps
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import Phase
from trenchrun.language import _
from trenchrun.scenario.model import Scenario
from trenchrun.scenario.remembering import remembered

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
        start = start or Checkpoint()
        table, history = (table_after(scenario, history), history) if history else _mustered(scenario)
        self._begin(table, list(history), Dice(seed, table.round, start.rolls), start)

    def _begin(self, table: Table, events: list[Event], dice: Dice, start: Checkpoint) -> None:
        self.table, self.events = table, events
        self.request: Request[Any] | None = None
        self._referee = Referee(table, events, dice, start)
        self._settled: tuple[Table, int] | None = None
        self._steps = self._play()
        self._imagining = {side: self._imagination(side) for side in SIDES}
        self._resume(None)

    @property
    def checkpoint(self) -> Checkpoint:
        return self._referee.checkpoint

    @property
    def result(self) -> GameEnded | None:
        last = self.events[-1]
        return last if isinstance(last, GameEnded) else None

    def answer(self, choice: object) -> None:
        """Raises IllegalAnswer, with the reason, and changes nothing if the choice is not legal."""
        if self.request is None:
            raise IllegalAnswer(_("The game is over."))
        self._give(self.request.accept(choice))

    def fork(self) -> "Game":
        """A game of its own at this very request, in which the same choices give the same dice."""
        return self._fork(self.seed, None, self.checkpoint.dials)

    def imagine(self, side: Side, seed: int, guesses: Mapping[str, Dial] | None = None) -> "Game":
        """A fork that holds nothing that is hidden from this side.

        Its dice to come are from `seed`, and its damage cards are shuffled. An enemy dial that has not been
        shown is the one guessed for that ship, or else a gentle straight.
        """

        def known(ship: Ship, dial: Dial) -> Dial:
            if ship.side is side or ship.id in self._referee.shown or ship.seen_dial:
                return dial
            return (guesses or {}).get(ship.id) or gentlest_dial(self.table, ship)

        dials = tuple(
            [SetDial(name, known(self.table.by_id[name], dial)) for name, dial in self.checkpoint.dials]
        )
        twin = self._fork(seed, seed, dials)
        twin._referee.deck = twin._referee.deck.shuffled(Random(seed))
        return twin

    def stop_before(self, test: Callable[[Event], bool]) -> None:
        """For a fork: it ends, with no request and no result, in place of the first event that passes."""
        emit = self._referee.emit

        def emit_or_stop(event: Event) -> None:
            if test(event):
                raise GameOver
            emit(event)

        vars(self._referee)["emit"] = emit_or_stop

    def abandon(self) -> None:
        """For a fork that will not go on. Its memory is then freed at once, and not by Python's collector."""
        self._steps.close()
        self.request, self._imagining = None, {}
        vars(self._referee).pop("emit", None)

    def _fork(self, seed: int, new_seed: int | None, dials: tuple[SetDial, ...]) -> "Game":
        """Copies the table as it was at the checkpoint, and plays the step under way again."""
        point = self.checkpoint
        table = self.table if point.events == len(self.events) else self._table_after(point.events)
        twin = copy(self)
        twin.seed = seed
        dice = self._referee.dice.rewound(point.rolls, new_seed)
        twin._begin(table.copy(), self.events[: point.events], dice, replace(point, dials=dials, answers=[]))
        for _kind, answer in point.answers:
            twin._give(answer)
        return twin

    def _imagination(self, side: Side) -> Callable[[int], "Game"]:
        return lambda seed: self.imagine(side, seed)

    def _table_after(self, count: int) -> Table:
        table, applied = self._settled or (table_after(self.scenario), 0)
        for event in self.events[applied:count]:
            event.apply(table)
        self._settled = table, count
        return table

    def _give(self, answer: object) -> None:
        assert self.request
        self._referee.answers.append((type(self.request), answer))
        self._resume(answer)

    def _resume(self, answer: object) -> None:
        try:
            request = self.request = self._steps.send(answer)
        except (GameOver, StopIteration):
            # Nothing then refers back to the game, which is freed as soon as it is dropped.
            self.request, self._imagining = None, {}
        else:
            request.imagine = self._imagining[request.side]

    def _play(self) -> Steps[None]:
        referee, table = self._referee, self.table
        while table.ending is None:
            play, following = _PHASES[table.phase]
            yield from play(referee)
            referee.begin(following)


def _mustered(scenario: Scenario) -> tuple[Table, Sequence[Event]]:
    table, events = _opening(scenario)
    return table.copy(), events


@remembered
def _opening(scenario: Scenario) -> tuple[Table, Sequence[Event]]:
    """Every game of a scenario begins alike, with no question and no roll."""
    referee = Referee(table_after(scenario), [], Dice(0), Checkpoint())
    for request in muster(referee):
        raise AssertionError(f"{request} comes before the game can ask")
    return referee.table, referee.events


def play_game(scenario: Scenario, seed: int, rebel: Player, imperial: Player) -> Game:
    """Plays it to its end."""
    game = Game(scenario, seed)
    while request := game.request:
        game.answer((rebel if request.side is REBEL else imperial)(request))
    return game


def random_player(seed: int) -> Player:
    chance = Random(seed)
    return lambda request: request.random_answer(chance)
