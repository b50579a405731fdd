"""Plays one answer out in a fork, as far as its outcome is sure: to the step's end, or an attack's dice."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from trenchrun.game.requests import Request
from trenchrun.game.state import events as e
from trenchrun.game.state.progress import SetDial
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import Roll, Span

FollowUp = Callable[[Request[Any], tuple[SetDial, ...]], object]
_MOST_REQUESTS = 30


class Trial(NamedTuple):
    table: Table
    events: Sequence[e.Event]
    """The whole game's."""
    step: int
    """Where among them the step began."""
    since: int
    """Where the answer was given."""
    dials: tuple[SetDial, ...]
    """The side's own, and guesses at the enemy's."""

    @property
    def news(self) -> Sequence[e.Event]:
        return self.events[self.since :]

    @property
    def lasts(self) -> bool:
        """Whether it puts a card into effect for a time."""
        return any(
            isinstance(one, e.StatusGiven | e.CardFlipped)
            or (isinstance(one, e.CardUsed) and one.span in (Span.ROUND, Span.GAME))
            for one in self.news
        )

    @property
    def is_lucky(self) -> bool:
        """Whether it could have gone otherwise."""
        return any(
            isinstance(one, e.DiceRolled) or (isinstance(one, e.DiceChanged) and one.rerolled)
            for one in self.news
        )


def try_out(request: Request[Any], answer: object, seed: int, then: FollowUp) -> Trial:
    """`then` answers the requests that follow, for both sides."""
    assert request.imagine
    game = request.imagine(seed)
    point, since = game.checkpoint, len(game.events)
    game.stop_before(lambda event: game.checkpoint is not point or _opens_a_roll(event))
    game.answer(answer)
    for _request in range(_MOST_REQUESTS):
        if game.request is None or game.checkpoint is not point:
            break
        game.answer(then(game.request, point.dials))
    game.abandon()
    return Trial(game.table, game.events, point.events, since, point.dials)


def known_dials(request: Request[Any]) -> tuple[SetDial, ...]:
    """The side's own, and guesses at the enemy's."""
    assert request.imagine
    game = request.imagine(0)
    game.abandon()
    return game.checkpoint.dials


def _opens_a_roll(event: e.Event) -> bool:
    return isinstance(event, e.DiceRolled) and event.roll in (Roll.ATTACK, Roll.DEFENCE)
