"""How far each level of player thinks."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Habits:
    depths: int = 0
    """How many depths of thought it allows for in the enemy, whose maneuvers it works out from that seat.

    At the first, the enemy expects it to hold its course; at each further one, the enemy has thought of
    one more answer. It learns which of them fits. With 0 it expects the enemy to hold its course.
    """
    guesses: int = 2
    """How many maneuvers it expects of each enemy at each depth."""
    candidates: int = 1
    """How many of a ship's best maneuvers it follows for a second round."""
    repositions: bool = True
    """It barrel rolls and boosts for position, and not only to avoid a crash."""
    lapses: float = 0.0
    """The share of rounds in which it is short-sighted.

    It then aims where enemies stand, goes for the nearest, and forgets its friends' moves and the walls.
    """
    temptation: float = 0.0
    """More that a shot on the way counts for, to a runner."""
    weighs_order: bool = False
    """It tries out the order of its cards that act at one moment, which seldom repays the time."""
    whim: float = 0.05
    """Points within which it may take either of two maneuvers, so that no two games are alike."""
    open_whim: float = 0.6
    """The same on open ground, for a side with no race to run."""
    opening: float = 20.0
    """Millimetres that it does not measure as it deploys: in its aim, its line's place and a run's length."""
    hangs_back: float = 0.0
    """The most millimetres that a fighter deploys behind its zone's front edge, unless it is in a line."""


BEGINNER = Habits(repositions=False, lapses=0.5, temptation=1.0, whim=0.15, opening=100.0, hangs_back=100.0)
QUICK = Habits(depths=1)
CAREFUL = Habits(depths=3, candidates=6, whim=0.02, open_whim=0.3, opening=10.0, weighs_order=True)
