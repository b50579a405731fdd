"""What only the game itself holds: the dice, the damage deck and the record of events."""

from typing import TypeVar

from trenchrun.game.deck import Deck
from trenchrun.game.dice import Dice, Faces
from trenchrun.game.events import DiceRolled, Event, GameEnded
from trenchrun.game.hooks import Steps
from trenchrun.game.requests import Choose
from trenchrun.game.table import Ship, Table
from trenchrun.game.terms import Ending, Roll

T = TypeVar("T")


class GameOver(Exception):
    """Unwinds whatever was being resolved: a game ends at once (M1.1)."""


class Referee:
    def __init__(self, table: Table, dice: Dice, deck: Deck, events: list[Event]) -> None:
        self.table = table
        self.rules = table.rules
        self.dice = dice
        self.deck = deck
        self.events = events

    def emit(self, event: Event) -> None:
        """The only way that the table changes."""
        self.events.append(event)
        event.apply(self.table)

    def roll(self, ship: Ship, die: Faces, count: int, purpose: Roll, card: str = "") -> Faces:
        faces = self.dice.roll(die, count)
        self.emit(DiceRolled(ship.id, purpose, faces, card))
        return faces

    def end_game(self, ending: Ending) -> None:
        self.emit(GameEnded(ending, self.table.round))
        raise GameOver


def ask(request: Choose[T]) -> Steps[T]:
    """Nobody is asked when there is only one option."""
    answer: T = request.options[0] if len(request.options) == 1 else (yield request)
    return answer
