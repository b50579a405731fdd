"""Offering and performing actions."""

from collections.abc import Sequence

from trenchrun.game.mechanism.cue import Cue
from trenchrun.game.mechanism.effects import carry_out
from trenchrun.game.mechanism.moments import ACTING, AFTER_ACTION, RECEIVED, Tokens
from trenchrun.game.mechanism.values import ACTS_WHILE_STRESSED
from trenchrun.game.queries.acting import row_of
from trenchrun.game.queries.menus import ActionMenu
from trenchrun.game.queries.stats import player_of
from trenchrun.game.requests import ChooseAction
from trenchrun.game.rules.hearing import hear
from trenchrun.game.rules.naming import told
from trenchrun.game.rules.tokens import give_tokens, may_be_intercepted
from trenchrun.game.state.choices import Action
from trenchrun.game.state.events import ActionSkipped, ActionTaken
from trenchrun.game.state.referee import Referee, Steps
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.terms import Hindrance


def choose_action(
    referee: Referee, ship: Ship, options: Sequence[Action] | ActionMenu, free: bool, card: str = ""
) -> Steps[Action | None]:
    """`card` is the ability that grants the action, if one does."""
    menu = options if isinstance(options, ActionMenu) else ActionMenu(referee.table, ship, options, {})
    action: Action | None = None
    if menu.is_a_choice:
        action = yield ChooseAction(referee.table, player_of(ship), menu, ship, free, card)
    return action


def offer_action(
    referee: Referee, ship: Ship, options: Sequence[Action] | ActionMenu, free: bool = False, card: str = ""
) -> Steps[bool]:
    """Lets the ship perform one of these, and tells whether it did."""
    action = yield from choose_action(referee, ship, options, free, card)
    if action is None:
        referee.emit(ActionSkipped(ship.id, Hindrance.DECLINED))
        return False
    yield from perform(referee, ship, action, free)
    return True


def perform(referee: Referee, ship: Ship, action: Action, free: bool = False) -> Steps[None]:
    table, token = referee.table, action.act.token
    row = row_of(table, ship, action)
    bare = token is not None and may_be_intercepted(table, ship, token)
    if ship.stress:
        told(referee, ACTS_WHILE_STRESSED, ship, False, action)
    referee.emit(ActionTaken(ship.id, action.act, action.card, action.target, free, bare))
    yield from hear(referee, ACTING, ship, action)
    if token and bare:
        yield from give_tokens(referee, ship, token)
    elif token:
        yield from hear(referee, RECEIVED, ship, Tokens(token))
    if row.clause.effects:
        cue = Cue(table, ship, row.ability, ship, action)
        cue.chosen = table.by_id.get(action.target, ship)
        yield from carry_out(referee, cue, row.clause.effects)
    yield from hear(referee, AFTER_ACTION, ship, action)
