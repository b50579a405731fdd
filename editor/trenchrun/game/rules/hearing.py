"""Announces a moment, and plays the triggers that hear it in the order that the rules give.

Rules go before cards, in the order that they are written and with no question. Then the side with
initiative plays all of its own, and then the other side. A player is asked for the order only where one
trigger changes something that another looks at.
"""

from collections.abc import Iterable
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from trenchrun.game.mechanism.clauses import Moment, Trigger
from trenchrun.game.mechanism.cue import Cue, cue_for, listeners
from trenchrun.game.mechanism.effects import carry_out
from trenchrun.game.queries.stats import player_of, skill, turn_to_move
from trenchrun.game.queries.triggers import choices, cue_if_due
from trenchrun.game.requests import Choose, ChooseOrder, ChooseShip, UseCard
from trenchrun.game.state.attack import Attack
from trenchrun.game.state.choices import Claim
from trenchrun.game.state.events import CardUsed
from trenchrun.game.state.progress import Step
from trenchrun.game.state.referee import Referee, Steps
from trenchrun.game.state.roster import Listener, Source
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import Span

F = TypeVar("F")
T = TypeVar("T")
_RULE = Source.RULE


class _Call(NamedTuple):
    """A trigger, and the ship that the moment is about."""

    listener: Listener
    ship: Ship


def ask(request: Choose[T]) -> Steps[T]:
    """Nobody is asked when there is only one option."""
    answer: T = request.options[0] if len(request.options) == 1 else (yield request)
    return answer


def hear(referee: Referee, moment: Moment[F], ship: Ship, it: F) -> Iterable[Any]:
    """To be used with `yield from`. It is no generator, so a moment that nobody hears is nearly free."""
    if moment not in referee.table.roster.overheard:
        if moment not in ship.heard:
            return ()
        if moment not in ship.heard_by_cards:
            return _by_rules(referee, ship.heard[moment], ship, it)
    heard = listeners(moment, referee.table, ship)
    return _resolve(referee, [_Call(one, ship) for one in heard], it) if heard else ()


def hear_both(
    referee: Referee, attack: Attack, ours: Moment[Attack], theirs: Moment[Attack]
) -> Iterable[Any]:
    """One moment, which the attacker and the defender know by different names."""
    overheard = referee.table.roster.overheard
    if not (
        ours in attack.attacker.heard
        or theirs in attack.defender.heard
        or ours in overheard
        or theirs in overheard
    ):
        return ()
    calls = [_Call(one, attack.attacker) for one in listeners(ours, referee.table, attack.attacker)]
    calls += [_Call(one, attack.defender) for one in listeners(theirs, referee.table, attack.defender)]
    return _resolve(referee, calls, attack) if calls else ()


def hear_rules(referee: Referee, moment: Moment[F], it: F) -> Iterable[Any]:
    """A moment of the whole table, for the rules alone. Their triggers keep count of their own steps."""
    table = referee.table
    if heard := table.rulebook.of_the_table.get(moment):
        anyone = next(iter(table.by_id.values()))  # Such a rule is about no ship, but a cue has one.
        return _by_rules(referee, heard, anyone, it)
    return ()


def _by_rules(referee: Referee, heard: tuple[Listener, ...], ship: Ship, it: object) -> Iterable[Any]:
    """Where no card hears the moment, there is no order to be settled."""
    if len(heard) > 1:
        return _in_turn(referee, heard, ship, it)
    cue = cue_for(heard[0], referee.table, ship, it)
    return carry_out(referee, cue, heard[0].clause.effects) if cue else ()


def _in_turn(referee: Referee, heard: tuple[Listener, ...], ship: Ship, it: object) -> Steps[None]:
    for listener in heard:
        yield from _by_rules(referee, (listener,), ship, it)


def hear_all(referee: Referee, moment: Moment[None]) -> Steps[None]:
    """A moment of the whole table. The cards' part of it is one step, from which a game can be taken up."""
    table = referee.table
    if moment in table.rulebook.of_the_table:
        yield from hear_rules(referee, moment, None)
    if moment not in table.roster.by_cards:
        return
    calls = [
        _Call(one, ship)
        for ship in (*table.ships, *table.emplacements)
        if moment in ship.heard_by_cards
        for one in ship.heard.get(moment, ())
        if one.ability.source is not _RULE and not referee.times_done(Step.CARDS, ship.id)
    ]
    if calls and not referee.times_done(Step.MOMENT, target=moment.name):
        yield from _resolve(referee, calls, None)
        referee.finish(Step.MOMENT, target=moment.name)


def _resolve(referee: Referee, calls: list[_Call], it: object) -> Steps[None]:
    stages = (
        [calls] if len(calls) == 1 else [list(some) for _, some in groupby(sorted(calls, key=_stage), _stage)]
    )
    for waiting in stages:
        if waiting[0].listener.ability.source is _RULE:
            for listener, ship in waiting:
                yield from _by_rules(referee, (listener,), ship, it)
            continue
        while due := [(call, cue) for call in waiting if (cue := _cue_if_due(referee, call, it))]:
            call, cue = due[0] if len(due) == 1 else (yield from _next_of(referee.table, due))
            waiting.remove(call)
            yield from _play(referee, call.listener.clause, cue)


def _stage(call: _Call) -> tuple[int, bool]:
    return call.listener.order[0], call.listener.ability.source is not _RULE


def _cue_if_due(referee: Referee, call: _Call, it: object) -> Cue[Any] | None:
    listener, ship = call
    under_way = ((listener.holder or ship).id, listener.clause) in referee.resolving
    return None if under_way else cue_if_due(listener, referee.table, ship, it)


def _next_of(table: Table, due: list[tuple[_Call, Cue[Any]]]) -> Steps[tuple[_Call, Cue[Any]]]:
    """By falling skill unless the player says otherwise, so that a lent skill can be lent on."""
    if due[0][0].listener.clause.slowest_first:
        soonest = min(turn_to_move(table, cue.me) for _call, cue in due)
        due = [one for one in due if turn_to_move(table, one[1].me) == soonest]
    ours = [one for one in due if player_of(one[1].me) is table.initiative] or due
    by_claim: dict[Claim, tuple[_Call, Cue[Any]]] = {}
    for call, cue in sorted(ours, key=lambda one: -skill(table, one[1].me)):
        by_claim.setdefault(Claim(cue.me.id, cue.key), (call, cue))
    triggers: dict[Claim, Trigger] = {claim: call.listener.clause for claim, (call, cue) in by_claim.items()}

    def matters(claim: Claim) -> bool:
        one, others = triggers[claim], (other for name, other in triggers.items() if name != claim)
        return any(one.changes & other.reads or other.changes & one.reads for other in others)

    first = next(iter(by_claim))
    if matters(first):
        first = yield from ask(ChooseOrder(table, player_of(ours[0][1].me), list(filter(matters, by_claim))))
    return by_claim[first]


def _play(referee: Referee, trigger: Trigger, cue: Cue[Any]) -> Steps[None]:
    table, me, effects, used = referee.table, cue.me, trigger.effects, []

    def commit(target: str = "") -> None:
        used.append(True)
        named = not trigger.quiet and cue.ability.source is not Source.TOKEN
        if named or trigger.limit is not Span.INSTANT:
            referee.emit(CardUsed(me.id, cue.key, target, trigger.limit))

    referee.resolving.add((me.id, trigger))
    wise = trigger.wise is None or bool(trigger.wise(cue))
    if trigger.among:
        names: list[str | None] = [*choices(trigger, cue, trigger.among)]
        if trigger.optional:
            names.insert(len(names) if wise else 0, None)
        names += choices(trigger, cue, trigger.unlikely)
        if name := (yield from ask(ChooseShip(table, player_of(me), names, me, cue.key))):
            cue.chosen = table.by_id[name]
            commit(name)
    elif trigger.optional and effects and effects[0].asks:
        cue.commit = commit
        yield from effects[0].deed(referee, cue) or ()
        cue.commit, effects = None, effects[1:]
    elif not trigger.optional or (yield UseCard(table, player_of(me), (wise, not wise), me, cue.key)):
        commit()
    if used:
        yield from carry_out(referee, cue, effects)
    referee.resolving.discard((me.id, trigger))
