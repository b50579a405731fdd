"""Chooses a ship's action once it has moved."""

from collections.abc import Callable, Sequence
from math import inf

from trenchrun.ai.judge import Judge
from trenchrun.ai.outlook import health
from trenchrun.ai.weighing import prices
from trenchrun.ai.weighing.arming import added_fire, gifts, has_gifts
from trenchrun.ai.weighing.reading import is_only_for_a_fight
from trenchrun.game.mechanism.values import BOOSTS, KEEPS_TOKENS, MOST_TOKENS, ROLLS
from trenchrun.game.mission.emplacements import is_shielded
from trenchrun.game.mission.port import torpedoes
from trenchrun.game.mission.trench import places_in_other_zone
from trenchrun.game.queries.acting import row_of
from trenchrun.game.queries.flying import barrel_rolls, boosts, rolled_base
from trenchrun.game.state.acts import Act
from trenchrun.game.state.choices import Action, BarrelRoll
from trenchrun.game.state.roster import Hook
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.tokens import Token
from trenchrun.geometry.blocks import Block
from trenchrun.geometry.maneuvers import Maneuver
from trenchrun.geometry.ranges import Arc, attack_range
from trenchrun.scenario.elements import Kind

_FOCUS, _EVADE, _LOCK, _PORT, _FRONT = Token.FOCUS, Token.EVADE, Act.TARGET_LOCK, Kind.EXHAUST_PORT, Arc.FRONT
_TAKING = {Token.FOCUS: Action(Act.FOCUS), Token.EVADE: Action(Act.EVADE)}


def choose_action(
    judge: Judge,
    options: Sequence[Action | None],
    careful: bool,
    try_out: Callable[[Sequence[Action]], list[float]],
    toll: bool,
) -> Action | None:
    """Each is priced by what it adds to standing there with no action. Uncommon ones are tried out.

    So is the best, where a card takes a `toll` for it.
    """
    ship, table = judge.ship, judge.outlook.table
    uncommon = [action for action in options if action and action.act not in _WORTH]
    if uncommon and judge.given + judge.taken < prices.SLIGHT:
        uncommon = [one for one in uncommon if not is_only_for_a_fight(row_of(table, ship, one).clause)]
    tried = dict(zip(uncommon, try_out(uncommon), strict=True)) if uncommon else {}
    gifted, best, most = has_gifts(ship), None, -inf
    for action in options:
        if action is None:
            worth = 0.0
        elif (price := _WORTH.get(action.act)) is None:
            worth = tried.get(action, -1.0)
        elif gifted:
            worth = price(judge, action, careful, -inf) + _gifts_worth(judge, action)
        else:
            worth = price(judge, action, careful, most)
        if worth > most:
            best, most = action, worth
    if best and toll and best not in tried and (most < prices.LEAST_TOLL or try_out([best])[0] < 0):
        return None
    return best


def _focus(judge: Judge, action: Action, careful: bool, to_beat: float) -> float:
    held = judge.ship.tokens[_FOCUS]
    return _token_worth(judge, _FOCUS, held) + judge.weights.focus_for_port * (not held and _is_firing(judge))


def _evade(judge: Judge, action: Action, careful: bool, to_beat: float) -> float:
    return _token_worth(judge, _EVADE, judge.ship.tokens[_EVADE])


def _lock(judge: Judge, action: Action, careful: bool, to_beat: float) -> float:
    return lock_worth(judge, judge.outlook.table.by_id[action.target], to_beat)


def _roll(judge: Judge, action: Action, careful: bool, to_beat: float) -> float:
    doubt = judge.weights.reposition_doubt
    if not _may_pay(judge, action, ROLLS, doubt if careful else 3):
        return -1.0
    return _best_gain(judge, [place for _roll, place in best_rolls(judge)], judge.ship.in_trench) - doubt


def _boost(judge: Judge, action: Action, careful: bool, to_beat: float) -> float:
    ship, doubt = judge.ship, judge.weights.reposition_doubt
    if not _may_pay(judge, action, BOOSTS, doubt):
        return -1.0
    return _best_gain(judge, boosts(judge.outlook.table, ship), ship.in_trench) - doubt


def _best_gain(judge: Judge, places: Sequence[Block], in_trench: bool) -> float:
    return max([judge.standing(place, in_trench) - judge.here for place in places], default=-1.0)


def _is_firing(judge: Judge) -> bool:
    ship = judge.ship
    return (
        ship.in_trench and torpedoes(ship) > 0 and judge.outlook.table.run_of(ship.side).has_shot(ship.base)
    )


def _may_pay(judge: Judge, action: Action, templates: Hook, least: float) -> bool:
    """Whether a roll or a boost is worth measuring. The core knows only the icon and the usual templates."""
    ship = judge.ship
    icons: Sequence[str] = ship.loadout.actions if ship.loadout else ()
    by_card = templates in ship.heard or action.act not in icons
    return (
        judge.gain > least or by_card or (has_gifts(ship) and bool(gifts(judge.outlook.table, ship, action)))
    )


def _gifts_worth(judge: Judge, action: Action) -> float:
    ship = judge.ship
    return sum(
        _token_worth(judge, gift, ship.tokens[gift] + (gift is action.act.token))
        if isinstance(gift, Token)
        else prices.TOKEN
        for gift in gifts(judge.outlook.table, ship, action)
    )


def _token_worth(judge: Judge, token: Token, held: int) -> float:
    """Of one more focus or evade token, to a ship that has so many."""
    ship, outlook, w = judge.ship, judge.outlook, judge.weights
    given, taken, table = judge.given, judge.taken, outlook.table
    if held and held >= MOST_TOKENS.of(table, ship, held + 1, token):
        return 0.0
    points = fire = 0.0
    if ship.heard_by_cards:
        points = prices.TOKEN_KEPT * KEEPS_TOKENS.of(table, ship, False, token)
        fire = added_fire(outlook, ship, _TAKING[token])
    if token is _EVADE:
        return points + 0.01 + w.evade * taken + fire
    if held:
        return points + 0.01 + max(0.3 * min(given, taken), fire)
    usual = w.focus * max(given, taken * judge.own.agility / 3)
    return points + 0.02 + max(usual, fire) + w.focus_both * min(given, taken)


def _change_of_zone(judge: Judge, action: Action, careful: bool, to_beat: float) -> float:
    ship = judge.ship
    entering = not ship.in_trench
    if entering and not judge.wants_trench:
        return -1.0
    # A runner that can enter now does not gamble on the chance coming again.
    keenness = judge.weights.keen_to_enter * judge.urgency
    gain = _best_gain(judge, places_in_other_zone(judge.outlook.table, ship), entering)
    return gain + (keenness if entering else -keenness) - 50.0 * _is_firing(judge)


def lock_worth(judge: Judge, target: Ship, to_beat: float = -inf) -> float:
    """One that cannot be worth more than `to_beat` is not measured."""
    ship, outlook, given = judge.ship, judge.outlook, judge.given
    if target.id in ship.locks or target.side is ship.side:
        return -1.0
    if target.kind is _PORT:
        if not torpedoes(ship) or is_shielded(outlook.table, target):
            return -1.0
        in_sight = outlook.table.run_of(ship.side).ports_in_sight(ship.base)
        return (
            prices.LOCK_ON_PORT
            if any(port.id == target.id for port in in_sight)
            else judge.weights.early_lock
        )
    held = outlook.table.by_id[ship.locks[0]] if ship.locks else None
    if held and held.in_play and held.kind is _PORT and torpedoes(ship):
        return -1.0
    # A lock does about as much for one attack as a focus token, and keeps if it is not needed.
    promise = outlook.of(target).worth / max(1, health(target))
    by_card = added_fire(outlook, ship, Action(_LOCK, target.id)) if ship.heard_by_cards else -inf
    kept = 0.0 if held else 0.03 * promise
    points = max(0.1 * min(given, promise), by_card) + kept
    if target.moved or target.kind is not None:
        aimed = max(min(judge.weights.lock * given, 0.5 * promise), by_card) + (0.0 if held else kept + 0.02)
        if (aimed > to_beat or points > to_beat) and attack_range(ship.base, target.base, _FRONT):
            return aimed
    return points


def best_rolls(judge: Judge) -> list[tuple[BarrelRoll, Block]]:
    """The best along each template, with where it ends. The best of all is first."""
    table, ship = judge.outlook.table, judge.ship
    if judge.roll and ROLLS not in ship.heard and (place := rolled_base(table, ship, judge.roll)):
        return [(judge.roll, place)]
    rolls = [(roll, place) for roll in barrel_rolls(table, ship) if (place := rolled_base(table, ship, roll))]
    firsts: dict[Maneuver, tuple[BarrelRoll, Block]] = {}
    for roll, place in sorted(rolls, key=lambda pair: -judge.standing(pair[1], ship.in_trench)):
        firsts.setdefault(roll.template, (roll, place))
    return list(firsts.values())


_WORTH: dict[Act, Callable[[Judge, Action, bool, float], float]] = {
    Act.FOCUS: _focus,
    Act.EVADE: _evade,
    Act.TARGET_LOCK: _lock,
    Act.ENTER: _change_of_zone,
    Act.LEAVE: _change_of_zone,
    Act.BARREL_ROLL: _roll,
    Act.BOOST: _boost,
}
"""For the common actions. Each is told whether the player repositions freely, and the best worth so far."""
