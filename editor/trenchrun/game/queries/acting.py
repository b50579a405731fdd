"""The actions that a ship may perform, and why it may not perform the others."""

from collections import Counter
from functools import lru_cache

from trenchrun.game.mechanism.clauses import ACTIONS, ActionRow, Hindering
from trenchrun.game.mechanism.cue import cue_for, listeners, open_listeners
from trenchrun.game.mechanism.effects import all_possible
from trenchrun.game.mechanism.steady import steady
from trenchrun.game.mechanism.values import ACTION_BAR, ACTS_WHILE_STRESSED, BARRED, BORROWED_ACTIONS, MAY_ACT
from trenchrun.game.queries.menus import ActionMenu
from trenchrun.game.state.acts import Act
from trenchrun.game.state.choices import Action
from trenchrun.game.state.roster import Listener
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.language import N_, _

_CARD = Act.CARD
_Entries = list[tuple[Listener, Action, int]]
"""Each row, its action with no target, and the times that a card's can be used in a round."""
_action = lru_cache(maxsize=1024)(Action)


def action_bar(table: Table, ship: Ship) -> tuple[str, ...]:
    return ACTION_BAR.of(table, ship, ship.loadout.pilot.ship.actions, None) if ship.loadout else ()


def has_icon(table: Table, ship: Ship, act: Act) -> bool:
    return act in action_bar(table, ship)


def may_act(table: Table, ship: Ship) -> bool:
    if ship.stress:
        return bool(listeners(ACTS_WHILE_STRESSED, table, ship) and action_options(table, ship))
    return ship.in_play and MAY_ACT.of(table, ship, True, None)


def action_options(table: Table, ship: Ship, free: bool = False) -> list[Action]:
    """Those of its action bar, then the mission's, then its cards'."""
    entries = _entries(_rows(table, ship), action_bar(table, ship), free)
    return list(filter(None, _open_actions(table, ship, entries)))


def action_menu(table: Table, ship: Ship) -> ActionMenu:
    """The same, for its action step."""
    return _open_actions(table, ship, _own_entries(table, ship))


@steady(ACTIONS, BORROWED_ACTIONS, ACTION_BAR)
def _own_entries(table: Table, ship: Ship) -> _Entries:
    return _entries(_rows(table, ship), action_bar(table, ship), False)


def ways_to_perform(table: Table, ship: Ship, act: Act) -> list[Action]:
    """One for each target of an action that a card grants, for which no icon is needed."""
    entries = _entries((row_of(table, ship, Action(act)),), (act,), False)
    return list(filter(None, _open_actions(table, ship, entries)))


def row_of(table: Table, ship: Ship, action: Action) -> Listener:
    return _own_rows(table, ship)[action.act, action.card]


@steady(ACTIONS, BORROWED_ACTIONS)
def _own_rows(table: Table, ship: Ship) -> dict[tuple[Act, str], Listener]:
    return _by_action(_rows(table, ship))


@lru_cache(maxsize=1024)
def _by_action(rows: tuple[Listener, ...]) -> dict[tuple[Act, str], Listener]:
    return {(row.clause.act, _card(row)): row for row in reversed(rows)}


@lru_cache(maxsize=1024)
def _entries(rows: tuple[Listener, ...], bar: tuple[str, ...], free: bool) -> _Entries:
    rows = tuple(
        row
        for row in rows
        if (row.clause.act in bar or not row.clause.on_bar) and not (free and row.clause.never_free)
    )
    uses = Counter(row.clause for row in rows)
    return [
        (row, Action(row.clause.act, "", _card(row)), uses[row.clause] if row.clause.each_copy else 1)
        for row in rows
    ]


def _rows(table: Table, ship: Ship) -> tuple[Listener, ...]:
    return listeners(ACTIONS, table, ship) + BORROWED_ACTIONS.of(table, ship, (), None)


def _card(row: Listener) -> str:
    return row.ability.key if row.clause.act is _CARD else ""


def _open_actions(table: Table, ship: Ship, entries: _Entries) -> ActionMenu:
    found: list[Action] = []
    unsure: dict[Action | None, Hindering] = {}
    may_be_barred = ship.done or open_listeners(BARRED, table, ship)
    for listener, action, uses in entries if ship.in_play and MAY_ACT.of(table, ship, True, None) else ():
        row, card = listener.clause, action.card
        if (row.gate and not row.gate(ship)) or (may_be_barred and _bar(table, ship, row)):
            continue
        if not (card or row.among or row.conditions):
            found.append(action)
            if row.hindrance:
                unsure[action] = row.hindrance
        elif (
            not (card and ship.done.count(card) >= uses)
            and (cue := cue_for(listener, table, ship, None))
            and not (row.hindrance and row.hindrance(table, ship))
        ):
            cue.me = ship  # A ship that is lent an action performs it as its own.
            for cue.chosen in row.among(cue) if row.among else (ship,):  # noqa: B020
                aimed = _action(row.act, cue.chosen.id, card) if row.among else action
                if not card or (aimed not in found and all_possible(row.effects, cue)):
                    found.append(aimed)
    if ship.stress:
        found = [action for action in found if ACTS_WHILE_STRESSED.of(table, ship, False, action)]
    return ActionMenu(table, ship, found, unsure)


def _bar(table: Table, ship: Ship, row: ActionRow) -> str | None:
    """What forbids it, apart from the row's own hindrance."""
    if row.act in ship.done:
        return N_("{ship} has already performed that action this round.")
    return BARRED.of(table, ship, None, row.act)


def action_objection(table: Table, ship: Ship, action: Action) -> str | None:
    """The rule that keeps the ship from this action, where one can be named."""
    rows: list[ActionRow] = [one.clause for one in listeners(ACTIONS, table, ship)]
    row = next((row for row in rows if row.act is action.act is not Act.CARD), None)
    if row is None:
        return None
    if row.on_bar and not has_icon(table, ship, row.act):
        return _("That action is not on the action bar of {ship}.").format(ship=ship.name)
    text = _bar(table, ship, row) or (row.hindrance and row.hindrance(table, ship)) or row.wrong_target
    return _(text).format(ship=ship.name) if text else None
