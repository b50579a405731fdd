"""Chooses a ship's action once it has moved."""

from collections.abc import Callable, Sequence
from math import inf

from trenchrun.ai.judge import Judge
from trenchrun.ai.outlook import health
from trenchrun.ai.weighing import prices
from trenchrun.ai.weighing.arming import added_fire, gifts, has_gifts, least_price
from trenchrun.ai.weighing.harm import burden
from trenchrun.ai.weighing.reading import is_only_for_a_fight
from trenchrun.game.abilities.damage_cards import Mending
from trenchrun.game.mechanism.values import (
    AGILITY,
    BARRED,
    BOOSTS,
    KEEPS_TOKENS,
    MOST_TOKENS,
    PRIMARY_DICE,
    ROLLS,
)
from trenchrun.game.mission.emplacements import is_shielded
from trenchrun.game.mission.port import torpedoes
from trenchrun.game.mission.trench import places_in_other_zone
from trenchrun.game.queries.acting import row_of
from trenchrun.game.queries.flying import barrel_rolls, boosts, rolled_base
from trenchrun.game.queries.menus import ActionMenu
from trenchrun.game.state.acts import Act
from trenchrun.game.state.choices import Action, BarrelRoll
from trenchrun.game.state.roster import Hook
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.tokens import Token
from trenchrun.geometry.blocks import Block
from trenchrun.geometry.maneuvers import Maneuver
from trenchrun.geometry.ranges import Arc, attack_range
from trenchrun.scenario.elements import Kind

_FOCUS, _EVADE, _PORT, _FRONT = Token.FOCUS, Token.EVADE, Kind.EXHAUST_PORT, Arc.FRONT
_TAKING = {Token.FOCUS: Action(Act.FOCUS), Token.EVADE: Action(Act.EVADE)}


def choose_action(
    judge: Judge,
    menu: ActionMenu,
    careful: bool,
    try_out: Callable[[Sequence[Action]], list[float]],
    toll: bool,
) -> Action | None:
    """Each is priced by what it adds to standing there with no action. Uncommon ones are tried out.

    So is the best, where a card takes a `toll` for it.
    """
    ship, table, pricing = judge.ship, judge.outlook.table, Pricing(judge, menu, careful)
    known: dict[Action, float] = {}
    uncommon = []
    for action in [one for one in menu.likely if one and one.act not in _PRICES and menu.allows(one)]:
        row = row_of(table, ship, action).clause
        if isinstance(row, Mending):
            known[action] = row.chance * pricing.relief(action.card)
        elif judge.given + judge.taken >= prices.SLIGHT or not is_only_for_a_fight(row):
            uncommon.append(action)
    if uncommon:
        known.update(zip(uncommon, try_out(uncommon), strict=True))
    gifted, best, most = has_gifts(ship), None, -inf
    for option in menu.likely:
        if option is None:
            worth = 0.0
        elif (price := _PRICES.get(option.act)) is None:
            worth = known.get(option, -1.0)
        elif gifted:
            worth = price(pricing, option) + pricing.gifts(option)
        else:
            pricing.to_beat = most
            worth = price(pricing, option)
        if worth > most and menu.allows(option):
            best, most = option, worth
    if best and toll and best not in uncommon and (most < prices.LEAST_TOLL or try_out([best])[0] < 0):
        return None
    return best


class Pricing:
    """What the common actions are worth to one ship, where it stands."""

    __slots__ = ("_careful", "_judge", "_lock_price", "_menu", "_ship", "_table", "to_beat")

    def __init__(self, judge: Judge, menu: ActionMenu | None = None, careful: bool = True) -> None:
        self._judge, self._menu, self._careful = judge, menu, careful
        self._ship, self._table = judge.ship, judge.outlook.table
        self._lock_price: float | None = None
        self.to_beat = -inf
        """An action that cannot be worth more than this need not be measured."""

    def focus(self, action: Action) -> float:
        held = self._ship.tokens[_FOCUS]
        return self._token(_FOCUS, held) + self._judge.weights.focus_for_port * (not held and self._fires())

    def evade(self, action: Action) -> float:
        return self._token(_EVADE, self._ship.tokens[_EVADE])

    def roll(self, action: Action) -> float:
        w = self._judge.weights
        doubt = w.reposition_doubt + w.roll_on_run * self._judge.urgency
        if not self._may_pay(action, ROLLS, doubt if self._careful else 3):
            return -1.0
        return (
            self._best_gain([place for _roll, place in best_rolls(self._judge)], self._ship.in_trench) - doubt
        )

    def boost(self, action: Action) -> float:
        ship, doubt = self._ship, self._judge.weights.reposition_doubt
        if not self._may_pay(action, BOOSTS, doubt):
            return -1.0
        return self._best_gain(boosts(self._table, ship), ship.in_trench) - doubt

    def change_of_zone(self, action: Action) -> float:
        judge, entering = self._judge, not self._ship.in_trench
        if entering and not (judge.wants_trench and self._menu is not None and self._menu.allows(action)):
            return -1.0
        # A runner that can enter now does not gamble on the chance coming again.
        keenness = judge.weights.keen_to_enter * judge.urgency
        if not entering and judge.gain_above - keenness < self.to_beat:
            return -1.0
        gain = self._best_gain(places_in_other_zone(self._table, self._ship), entering)
        return gain + (keenness if entering else -keenness) - 50.0 * self._fires()

    def lock(self, action: Action) -> float:
        ship, table, judge = self._ship, self._table, self._judge
        target, given = table.by_id[action.target], judge.given
        if target.id in ship.locks or target.side is ship.side:
            return -1.0
        if target.kind is _PORT:
            return self._lock_on_port(target)
        held = table.by_id[ship.locks[0]] if ship.locks else None
        if held and held.in_play and held.kind is _PORT and torpedoes(ship):
            return -1.0
        if self._lock_price is None:
            self._lock_price = least_price(judge.outlook, ship, action.act) if ship.heard_by_cards else inf
        # A lock does about as much for one attack as a focus token, and keeps if it is not needed.
        worth = judge.outlook.of(target).worth
        promise = worth / (left if (left := health(target)) > 1 else 1)
        kept, by_card = 0.0 if held else 0.03 * promise, 0.0
        if self._lock_price < worth:
            by_card = added_fire(judge.outlook, ship, action, self.to_beat - kept - 0.02)
        if not (given or by_card) and kept + 0.02 < self.to_beat:
            return kept
        points = max(0.1 * min(given, promise), by_card) + kept
        if target.moved or target.kind is not None:
            aimed = max(min(judge.weights.lock * given, 0.5 * promise), by_card) + (
                0.0 if held else kept + 0.02
            )
            if (aimed > self.to_beat or points > self.to_beat) and attack_range(
                ship.base, target.base, _FRONT
            ):
                return aimed
        return points

    def relief(self, card: str) -> float:
        """Of turning a damage card face down."""
        judge, ship = self._judge, self._ship
        hooks = {one.hook for one in self._table.rulebook.by_key[card].clauses}
        points = burden(self._table, card) * prices.DAMAGE * judge.own.worth / max(1, health(ship))
        points += prices.NO_ACTION_BAR * (1 + 2 * judge.own.runner) * (BARRED in hooks)
        return points + prices.ONE_DIE * (
            judge.taken * (AGILITY in hooks) + judge.given * (PRIMARY_DICE in hooks)
        )

    def gifts(self, action: Action) -> float:
        ship = self._ship
        return sum(
            self._token(gift, ship.tokens[gift] + (gift is action.act.token))
            if isinstance(gift, Token)
            else prices.TOKEN
            for gift in gifts(self._table, ship, action)
        )

    def _lock_on_port(self, port: Ship) -> float:
        if not torpedoes(self._ship) or is_shielded(self._table, port):
            return -1.0
        in_sight = self._table.run_of(self._ship.side).ports_in_sight(self._ship.base)
        return (
            prices.LOCK_ON_PORT
            if any(one.id == port.id for one in in_sight)
            else self._judge.weights.early_lock
        )

    def _token(self, token: Token, held: int) -> float:
        """Of one more focus or evade token, to a ship that has so many."""
        judge, ship, table = self._judge, self._ship, self._table
        given, taken, w = judge.given, judge.taken, judge.weights
        if held and held >= MOST_TOKENS.of(table, ship, held + 1, token):
            return 0.0
        points = fire = 0.0
        if ship.heard_by_cards:
            points = prices.TOKEN_KEPT * KEEPS_TOKENS.of(table, ship, False, token)
            fire = added_fire(judge.outlook, ship, _TAKING[token])
        if token is _EVADE:
            return points + 0.01 + w.evade * taken + fire
        if held:
            return points + 0.01 + max(0.3 * min(given, taken), fire)
        usual = w.focus * max(given, taken * judge.own.agility / 3)
        return points + 0.02 + max(usual, fire) + w.focus_both * min(given, taken)

    def _may_pay(self, action: Action, templates: Hook, least: float) -> bool:
        """Whether a roll or a boost is worth measuring. The core knows only the icon's usual templates."""
        ship = self._ship
        icons: Sequence[str] = ship.loadout.actions if ship.loadout else ()
        by_card = templates in ship.heard or action.act not in icons
        return (
            self._judge.gain > least
            or by_card
            or (has_gifts(ship) and bool(gifts(self._table, ship, action)))
        )

    def _best_gain(self, places: Sequence[Block], in_trench: bool) -> float:
        judge = self._judge
        return max([judge.standing(place, in_trench) - judge.here for place in places], default=-1.0)

    def _fires(self) -> bool:
        """Whether it could fire a torpedo at a port from here."""
        ship = self._ship
        return ship.in_trench and torpedoes(ship) > 0 and self._table.run_of(ship.side).has_shot(ship.base)


_PRICES: dict[Act, Callable[[Pricing, Action], float]] = {
    Act.FOCUS: Pricing.focus,
    Act.EVADE: Pricing.evade,
    Act.TARGET_LOCK: Pricing.lock,
    Act.ENTER: Pricing.change_of_zone,
    Act.LEAVE: Pricing.change_of_zone,
    Act.BARREL_ROLL: Pricing.roll,
    Act.BOOST: Pricing.boost,
}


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
