"""The countdown (M4), and the Empire's ways to win (M1.2, M1.3)."""

from collections.abc import Iterator

from trenchrun.cards.loadout import loadouts
from trenchrun.cards.squad import REBEL, Side
from trenchrun.checks.mission.prospects import torpedo_shots
from trenchrun.game.abilities.words.cards import rule
from trenchrun.game.mechanism.clauses import Moment
from trenchrun.game.mechanism.cue import Cue
from trenchrun.game.mechanism.moments import DESTROYED, END_PHASE, MUSTERED, Loss
from trenchrun.game.mechanism.writing import at
from trenchrun.game.mission.groups import has_arrived
from trenchrun.game.mission.port import torpedoes
from trenchrun.game.rules.hearing import hear_rules
from trenchrun.game.state.events import CountdownSet
from trenchrun.game.state.progress import Step
from trenchrun.game.state.referee import Referee, Steps
from trenchrun.game.state.roster import Ability
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import Ending, Harm, Tick
from trenchrun.scenario.elements import Kind
from trenchrun.scenario.rules import Ports, Rules

COUNTDOWN_MOVED = Moment[int]("countdown moved")
"""A moment of the whole table, whose fact is the value before."""


def countdown_rules(rules: Rules) -> Iterator[Ability]:
    start = CountdownSet(min(rules.countdown.start, rules.countdown.maximum), Tick.START)
    yield rule(
        "M4",
        at(MUSTERED).do(lambda referee, cue: referee.emit(start)),
        at(DESTROYED, _buys_time).do(
            lambda referee, cue: move_countdown(referee, rules.countdown.per_kill, Tick.KILL)
        ),
        at(END_PHASE).do(_count_down),
    )


def move_countdown(referee: Referee, change: int, reason: Tick) -> Steps[None]:
    table = referee.table
    before = table.countdown
    value = min(before + change, table.rules.countdown.maximum) if change >= 0 else before + change
    referee.emit(CountdownSet(value, reason))
    if value != before:
        yield from hear_rules(referee, COUNTDOWN_MOVED, before)
    if value < before:
        _end_if_run_out(referee)


def torpedoes_left(table: Table) -> int:
    """The Rebels', with those of reserves that have yet to arrive."""
    flying = sum([torpedoes(ship) for ship in table.ships + table.waiting if ship.side is REBEL])
    to_come = [group for group in table.scenario.groups_of(Side.REBEL) if not has_arrived(table, group)]
    return flying + sum(torpedo_shots(ship) for group in to_come for ship in loadouts(group.squad))


def _buys_time(cue: Cue[Loss]) -> bool:
    rules, side, by = cue.table.rules.countdown, cue.me.side, cue.it.by
    counts = side is Side.IMPERIAL or (side is None and rules.counts_emplacements)
    earned = cue.it.cause not in (Harm.REWARD, Harm.TRIGGER)
    by_rebels = by is not None and by.side is Side.REBEL
    return counts and earned and rules.per_kill > 0 and (rules.any_cause or by_rebels)


def _end_if_run_out(referee: Referee) -> None:
    if referee.table.countdown < referee.rules.countdown.lowest:
        referee.end_game(Ending.COUNTDOWN)


def _count_down(referee: Referee, cue: Cue[None]) -> Steps[None]:
    table, rules = referee.table, referee.rules
    if referee.times_done(Step.COUNTDOWN):
        return
    port_needed = rules.victory.ports is not Ports.NONE and table.standing(Kind.EXHAUST_PORT)
    if rules.victory.needs_torpedoes and port_needed and not torpedoes_left(table):
        referee.end_game(Ending.NO_TORPEDOES)
    if table.round >= rules.countdown.first_drop_round and rules.countdown.drop:
        yield from move_countdown(referee, -rules.countdown.drop, Tick.ROUND)
    _end_if_run_out(referee)
    if table.round >= table.rules.victory.round_limit:
        referee.end_game(Ending.ROUND_LIMIT)
    referee.finish(Step.COUNTDOWN)
