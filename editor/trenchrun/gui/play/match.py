"""A game in progress and who plays it. The computer thinks on a thread of its own."""

from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from trenchrun.cards.squad import Side
from trenchrun.game.game import Game, Player
from trenchrun.game.replays import PERSON, Players
from trenchrun.pilots.levels import Level, computer_player

_POLL_MS = 5


class Match(QObject):
    answered = Signal()

    def __init__(self, game: Game, players: Players, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.game, self.players = game, players
        self._computers: dict[Side, Player] = {}
        self._mind = ThreadPoolExecutor(1, "computer")
        self._thought: Future[Any] | None = None
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._collect)

    @property
    def two_people(self) -> bool:
        return all(map(self.is_person, Side))

    def is_person(self, side: Side) -> bool:
        return self._seat(side) == PERSON

    def seat(self, players: Players) -> None:
        """A computer that is thinking still gives that one answer."""
        self.players, self._computers = players, {}

    @property
    def thinking(self) -> bool:
        return self._thought is not None

    def answer(self, choice: object) -> None:
        self.game.answer(choice)
        self.answered.emit()

    def think(self) -> None:
        """Has the computer answer. Until then the game stands still, so the thread only reads it."""
        if not self.thinking:
            self._thought = self._mind.submit(self._decide)
            self._poll.start()

    def end(self) -> None:
        self._poll.stop()
        self._mind.shutdown(wait=False, cancel_futures=True)

    def _seat(self, side: Side) -> str:
        return self.players.rebel if side is Side.REBEL else self.players.imperial

    def _decide(self) -> Any:
        game, computers = self.game, self._computers
        assert game.request
        side = game.request.side
        if side not in computers:
            # A saved game may name a level that this version lacks.
            level = next((level for level in Level if level == self._seat(side)), Level.QUICK)
            computers[side] = computer_player(level, game.scenario, side, game.seed)
        return computers[side](game.request)

    def _collect(self) -> None:
        if self._thought and self._thought.done():
            thought, self._thought, request = self._thought, None, self.game.request
            self._poll.stop()
            assert request
            try:
                choice = request.accept(thought.result())
            except Exception:
                self.answer(request.default)  # The fault is reported, and the evening's game goes on.
                raise
            self.answer(choice)
