"""A game in progress and who plays it. The computer thinks on a thread of its own."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from trenchrun.cards.squad import Side
from trenchrun.game.game import Game, Player
from trenchrun.game.replays import PERSON, Players
from trenchrun.pilots.levels import Level, computer_player

_POLL_MS = 5


class Match(QObject):
    answered = Signal()
    suggested = Signal(object)

    def __init__(self, game: Game, players: Players, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.game, self.players = game, players
        self._computers: dict[tuple[Side, str], Player] = {}
        self._mind = ThreadPoolExecutor(1, "computer")
        self._thought: Future[Any] | None = None
        self._use: Callable[[object], None] = self.answer
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._collect)

    @property
    def two_people(self) -> bool:
        return all(map(self.is_person, Side))

    def is_person(self, side: Side) -> bool:
        return self.players.of(side) == PERSON

    @property
    def thinking(self) -> bool:
        return self._thought is not None

    def answer(self, choice: object) -> None:
        self.forget()
        self.game.answer(choice)
        self.answered.emit()

    def think(self) -> None:
        """Has the computer answer; for a person, it does so at the quick level."""
        self._start(self.answer)

    def suggest(self) -> None:
        """Signals what the computer would answer."""
        self._start(self.suggested.emit)

    def forget(self) -> None:
        """Drops a thought, once the thread has stopped reading the table."""
        self._poll.stop()
        if self._thought:
            wait([self._thought])
            self._thought = None

    def end(self) -> None:
        self._poll.stop()
        self._mind.shutdown(wait=False, cancel_futures=True)

    def _start(self, use: Callable[[object], None]) -> None:
        assert self.game.request
        self._use = use
        if not self.thinking:
            self._thought = self._mind.submit(self._decide, self.players.of(self.game.request.side))
            self._poll.start()

    def _decide(self, seat: str) -> Any:
        """The game stands still until the thought is collected, so the thread only reads it."""
        game, request = self.game, self.game.request
        assert request
        side = request.side
        if seat == PERSON:  # Afresh, since the person need not have followed its earlier plans.
            return computer_player(Level.QUICK, game.scenario, side, game.seed)(request)
        if (side, seat) not in self._computers:
            self._computers[side, seat] = computer_player(Level(seat), game.scenario, side, game.seed)
        return self._computers[side, seat](request)

    def _collect(self) -> None:
        if self._thought and self._thought.done():
            thought, request = self._thought, self.game.request
            self.forget()
            assert request
            try:
                choice = request.accept(thought.result())
            except Exception:
                self._use(request.default)  # The fault is reported, and the evening's game goes on.
                raise
            self._use(choice)
