"""Words for a ship's maneuvers."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from trenchrun.game.abilities.words.ships import ENEMY_SHIPS, in_my_arc
from trenchrun.game.mechanism.clauses import Modifier
from trenchrun.game.mechanism.cue import Condition, Cue, cue_for, go_ahead
from trenchrun.game.mechanism.effects import Aspect, Effect, effect
from trenchrun.game.mechanism.moments import BEFORE_REVEALING, Reveal
from trenchrun.game.mechanism.values import MANEUVERS, Flight
from trenchrun.game.mechanism.writing import at
from trenchrun.game.queries.flying import as_flown, coloured, maneuvers, may_fly_red, preview_move, trouble
from trenchrun.game.queries.stats import player_of
from trenchrun.game.requests import ChooseManeuver
from trenchrun.game.rules.flying import execute
from trenchrun.game.rules.hearing import ask
from trenchrun.game.state.events import DialChanged, TurnedRound
from trenchrun.game.state.referee import Referee, Steps
from trenchrun.game.state.roster import Listener
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import Flown
from trenchrun.geometry.maneuvers import Bearing, Colour, Maneuver
from trenchrun.geometry.movement import resolve_move

BANKS = (Bearing.BANK_LEFT, Bearing.BANK_RIGHT)
TURNS = (Bearing.TURN_LEFT, Bearing.TURN_RIGHT)
BANKS_1 = tuple(Maneuver(1, bearing, Colour.WHITE) for bearing in BANKS)


def recolour(colour: Colour, test: Callable[[Maneuver], object], *conditions: Condition) -> Modifier:
    """Red has the last word."""

    @lru_cache(maxsize=256)
    def recoloured(maneuvers: tuple[Maneuver, ...]) -> tuple[Maneuver, ...]:
        return tuple(one._replace(colour=colour) if test(one) else one for one in maneuvers)

    draft = at(MANEUVERS, *conditions)
    return (draft.last() if colour is Colour.RED else draft).map(recoloured)


def flew_at(*speeds: int) -> Condition:
    """For a moment that follows a maneuver, as are the conditions below."""
    return lambda cue: cue.it.moved.maneuver.speed in speeds


def from_the_dial(cue: Cue[Flight]) -> bool:
    return cue.it.moved.flown is Flown.DIAL


def bumped(cue: Cue[Flight]) -> bool:
    return cue.it.moved.bumped


def flew_clean(cue: Cue[Flight]) -> bool:
    """It overlapped no ship, obstacle or wall."""
    moved = cue.it.moved
    return not (moved.bumped or moved.displaced or moved.obstacles or moved.wall)


def run_into(cue: Cue[Flight], ship: Ship) -> bool:
    """The maneuver overlapped that ship, and ended touching it."""
    moved = cue.it.moved
    return moved.bumped and not moved.displaced and ship.id in moved.touching


def rammed_by_an_enemy(cue: Cue[Flight]) -> bool:
    return run_into(cue, cue.me) and cue.ship.side is not cue.me.side


def revealed(colour: Colour) -> Condition:
    """For the moment of revealing, as are the words below."""
    return lambda cue: cue.it.dial.maneuver.colour is colour


def heading_for_a_crash(cue: Cue[Reveal]) -> bool:
    return preview_move(cue.table, cue.me, as_flown(cue.table, cue.me, cue.it.dial)[0]).lost


def change_dial(referee: Referee, cue: Cue[Reveal], new: Maneuver) -> None:
    referee.emit(DialChanged(cue.me.id, cue.it.dial.maneuver, new))
    cue.it.dial = cue.it.dial._replace(maneuver=new)


def turn_dial(others: Callable[[Cue[Reveal], Maneuver], Iterable[Maneuver]]) -> Effect:
    """The revealed maneuver can become one of those that `others` gives for it.

    To keep it is the first answer, unless another would end better.
    """

    def options(cue: Cue[Reveal]) -> list[Maneuver]:
        old, red = cue.it.dial.maneuver, may_fly_red(cue.table, cue.me)
        found = [new._replace(colour=Colour.RED) if cue.it.stays_red else new for new in others(cue, old)]
        return [new for new in found if new != old and (red or new.colour is not Colour.RED)]

    def deed(referee: Referee, cue: Cue[Reveal]) -> Steps[None]:
        table, ship, old = cue.table, cue.me, cue.it.dial.maneuver
        kept = as_flown(table, ship, cue.it.dial)[0]
        offered = [None, *options(cue)]
        offered.sort(key=lambda new: trouble(preview_move(table, ship, new or kept)))
        if new := (yield ChooseManeuver(table, player_of(ship), offered, ship, cue.key, old)):
            go_ahead(cue)
            change_dial(referee, cue, new)

    return effect(deed, options, changes=[Aspect.DIAL], reads=[Aspect.DIAL, Aspect.PLACES], asks=True)


def turn_dial_to(test: Callable[[Maneuver, Maneuver], object]) -> Effect:
    """To a maneuver that is on the dial, and passes a test of the revealed one and itself."""
    return turn_dial(lambda cue, old: [new for new in maneuvers(cue.table, cue.me) if test(old, new)])


def treat_as(bearings: Mapping[Bearing, Bearing], colour: Colour | None = None, speed: int = 0) -> Effect:
    """A revealed maneuver of one of these bearings, and of this speed if one is given, can have another."""

    def others(cue: Cue[Reveal], old: Maneuver) -> list[Maneuver]:
        fits = old.bearing in bearings and speed in (0, old.speed)
        return [Maneuver(old.speed, bearings[old.bearing], colour or old.colour)] if fits else []

    return turn_dial(others)


def _whiten(referee: Referee, cue: Cue[Reveal]) -> None:
    cue.it.stays_red = False
    change_dial(referee, cue, cue.it.dial.maneuver._replace(colour=Colour.WHITE))


treat_as_white = effect(_whiten, revealed(Colour.RED), changes=[Aspect.DIAL])


@dataclass(frozen=True)
class _ExtraManeuver(Effect):
    among: tuple[Maneuver, ...] = ()


def _leads(ship: Ship) -> Iterator[tuple[Listener, tuple[Maneuver, ...]]]:
    for listener in ship.heard.get(BEFORE_REVEALING, ()):
        for one in listener.clause.effects:
            if isinstance(one, _ExtraManeuver):
                yield listener, one.among


def maneuvers_before_dial(table: Table, ship: Ship) -> tuple[Maneuver, ...]:
    """Those of which a card would make the ship fly one before its dial, as things stand."""
    return next((among for listener, among in _leads(ship) if cue_for(listener, table, ship, None)), ())


def leading_maneuvers(ship: Ship) -> tuple[Maneuver, ...]:
    """The same for a later round, in which the card's conditions may be met."""
    return next((among for _listener, among in _leads(ship)), ())


def fly_extra(*bearings: Bearing) -> Effect:
    """The holder executes a white maneuver of speed 1, besides that of its dial."""
    among = tuple(Maneuver(1, one, Colour.WHITE) for one in bearings)

    def deed(referee: Referee, cue: Cue[Any]) -> Steps[None]:
        table, ship = cue.table, cue.me
        dial = referee.dial_to_fly(ship)

        def risk(maneuver: Maneuver) -> int:
            """Its own, and that of the dial which is still to be flown from there."""
            move = preview_move(table, ship, maneuver)
            if dial is None:
                return trouble(move)
            others = table.bases_in_the_way(ship, ship.in_trench)
            return trouble(move) + trouble(
                resolve_move(table.terrain, move.base, dial.maneuver, ship.in_trench, others)
            )

        options = sorted((coloured(table, ship, one) for one in among), key=risk)
        maneuver = yield from ask(ChooseManeuver(table, player_of(ship), options, ship, cue.key))
        assert maneuver
        yield from execute(referee, ship, maneuver, Flown.CARD)

    return _ExtraManeuver(deed, lambda cue: cue.me.in_play, among=among)


turn_round = effect(lambda referee, cue: referee.emit(TurnedRound(cue.me.id)), changes=[Aspect.PLACES])


def facing_a_crash(cue: Cue[Any]) -> bool:
    """No maneuver of its dial would keep it in the game."""
    return all(preview_move(cue.table, cue.me, one).lost for one in maneuvers(cue.table, cue.me))


def only_turning_round_helps(cue: Cue[Any]) -> bool:
    near = ENEMY_SHIPS.within(2)
    chased = near(cue) and not near.that(in_my_arc)(cue) and not cue.me.in_trench
    return bool(chased) or facing_a_crash(cue)
