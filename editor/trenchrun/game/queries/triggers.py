"""Whether a card's trigger would act now."""

from typing import Any, TypeVar

from trenchrun.game.mechanism.clauses import Ships, Trigger
from trenchrun.game.mechanism.cue import Cue, cue_for
from trenchrun.game.mechanism.effects import all_possible
from trenchrun.game.mechanism.moments import DESTROYED
from trenchrun.game.state.roster import Listener
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import Span

F = TypeVar("F")
_NO_LIMIT = Span.INSTANT


def cue_if_due(listener: Listener, table: Table, ship: Ship, it: F) -> Cue[F] | None:
    """None if its holder or its card has gone, its use is spent, or it has nothing to do."""
    trigger: Trigger = listener.clause
    me = listener.holder or ship
    gone = (me.lost_to is not None or me.escaped) and (trigger.hook is not DESTROYED or me is not ship)
    if gone or (listener.ability not in me.abilities and not trigger.of_weapon):
        return None
    cue = cue_for(listener, table, ship, it)
    if cue is None or is_used_up(cue, trigger.limit):
        return None
    if trigger.among:
        return (
            cue if choices(trigger, cue, trigger.among) or choices(trigger, cue, trigger.unlikely) else None
        )
    return cue if all_possible(trigger.effects, cue) else None


def is_used_up(cue: Cue[Any], limit: Span) -> bool:
    if limit is _NO_LIMIT:
        return False
    if limit is Span.ATTACK:
        return (cue.me.id, cue.key) in cue.attack.triggered
    return cue.key in (cue.me.spent if limit is Span.GAME else cue.me.active)


def choices(trigger: Trigger, cue: Cue[Any], among: Ships | None) -> list[str]:
    """The ships of these for which all its effects are possible."""
    found = []
    for cue.chosen in among(cue) if among else ():  # noqa: B020
        if all_possible(trigger.effects, cue):
            found.append(cue.chosen.id)
    return found
