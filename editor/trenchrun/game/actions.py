"""Performing actions."""

from trenchrun.game.choices import Action
from trenchrun.game.damage import collide
from trenchrun.game.events import ActionSkipped, ActionTaken, Repositioned, TokensChanged
from trenchrun.game.flying import choose_place, execute, now_touching
from trenchrun.game.hooks import Steps, known_effects
from trenchrun.game.locks import after_changing_zone, take_lock
from trenchrun.game.options import action_options, boosts, places_in_other_zone, rolled_base, slams
from trenchrun.game.referee import Referee, ask
from trenchrun.game.requests import ChooseAction, ChooseSlam, RollTo
from trenchrun.game.stats import player_of
from trenchrun.game.table import Ship
from trenchrun.game.terms import Act, Flown, Harm, Hindrance, Token


def offer_action(referee: Referee, ship: Ship, free: bool = False) -> Steps[bool]:
    """Lets the ship perform one action, and tells whether it did."""
    options = [*action_options(referee.table, ship, free), None]
    action = yield from ask(ChooseAction(referee.table, player_of(ship), options, ship, free))
    if action is None:
        referee.emit(ActionSkipped(ship.id, Hindrance.DECLINED))
        return False
    yield from perform(referee, ship, action, free)
    return True


def perform(referee: Referee, ship: Ship, action: Action, free: bool = False) -> Steps[None]:
    table, side, act = referee.table, player_of(ship), action.act
    referee.emit(ActionTaken(ship.id, act, action.card, action.target, free))
    match act:
        case Act.TARGET_LOCK:
            yield from take_lock(referee, ship, table.by_id[action.target])
        case Act.BARREL_ROLL:
            end = rolled_base(table, ship, (yield RollTo(table, side, ship)))
            assert end
            referee.emit(Repositioned(ship.id, act, end.pose, ship.in_trench))
        case Act.BOOST:
            end = yield from choose_place(referee, ship, boosts(table, ship), boost=True)
            referee.emit(Repositioned(ship.id, act, end.pose, ship.in_trench))
        case Act.SLAM:
            maneuver = yield from ask(ChooseSlam(table, side, slams(table, ship), ship))
            yield from execute(referee, ship, maneuver, Flown.SLAM)
            if ship.in_play:
                referee.emit(TokensChanged(ship.id, Token.DISARMED, 1))
        case Act.ENTER | Act.LEAVE:
            yield from _change_zone(referee, ship, act)
        case Act.CARD:
            card_action = known_effects()[action.card].action
            assert card_action
            yield from card_action.perform(referee, ship, action.target) or ()


def _change_zone(referee: Referee, ship: Ship, act: Act) -> Steps[None]:
    into_trench = act is Act.ENTER
    end = yield from choose_place(referee, ship, places_in_other_zone(referee.table, ship))
    displaced = end is not ship.base
    touching = now_touching(referee, ship, end, into_trench) if displaced else ()
    referee.emit(Repositioned(ship.id, act, end.pose, into_trench, displaced, touching))
    after_changing_zone(referee, ship)
    for _obstacle in referee.table.terrain.obstacles_under(end, into_trench):
        yield from collide(referee, ship, Harm.OBSTACLE)
