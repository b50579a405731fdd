"""The points that a trial leaves a side with. Only the differences between trials mean anything.

No card is named: a card counts by the tokens, the damage, the dice and the places that it gives.
"""

from collections.abc import Iterable
from math import dist

from trenchrun.ai.armoury import STRESS
from trenchrun.ai.charging import is_charging
from trenchrun.ai.core.scoring import LOST
from trenchrun.ai.gunnery import damage_chances, hit_chance, share_of_kill
from trenchrun.ai.outlook import Dossier, health
from trenchrun.ai.weighing import prices
from trenchrun.ai.weighing.harm import affliction, blast_harm, burden, harm, price_of_firing
from trenchrun.ai.weighing.places import Places, Prospect, is_nearly_there, is_to_move, keeps_its_action
from trenchrun.ai.weighing.trials import Trial
from trenchrun.cards.catalogue import upgrades
from trenchrun.game.mechanism.values import BARRED, Aim
from trenchrun.game.mission.port import torpedoes
from trenchrun.game.queries.acting import may_act
from trenchrun.game.queries.aiming import holds_fire, payments, range_in_arc, weapons_of
from trenchrun.game.queries.bombs import chance_to_catch
from trenchrun.game.queries.flying import ION_DRIFT, as_flown, dial_options, is_ionised
from trenchrun.game.queries.stats import enemies_of, skill
from trenchrun.game.state import events as e
from trenchrun.game.state.acts import Act
from trenchrun.game.state.attack import Attack
from trenchrun.game.state.bombs import Bomb, BombKind
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.terms import Harm, Phase, Span
from trenchrun.game.state.tokens import Token
from trenchrun.geometry.maneuvers import Colour
from trenchrun.geometry.measures import MAX_RANGE, RANGE_BAND
from trenchrun.geometry.ranges import attack_range
from trenchrun.scenario.elements import Kind

_USUAL_RANGE = 2


def concerned(trials: Iterable[Trial]) -> list[str]:
    """The ships that do not fare alike in all of them."""
    fates: list[dict[str, list[e.Event]]] = []
    for trial in trials:
        fates.append(fate := dict[str, list[e.Event]]())
        for event in trial.news:
            if not isinstance(event, e.CardUsed) or event.span is not Span.INSTANT:
                fate.setdefault(getattr(event, "ship", ""), []).append(event)
    names = dict.fromkeys(name for fate in fates for name in fate if name)
    return [name for name in names if any(fate.get(name) != fates[0].get(name) for fate in fates)]


class Appraisal:
    def __init__(self, places: Places, trial: Trial) -> None:
        self._places, self._outlook, self._weights = places, places.outlook, places.outlook.weights
        self._trial, self._table = trial, trial.table
        self._fired = self._have_fired()

    def points(self, names: Iterable[str]) -> float:
        """For those ships, and for the game as a whole."""
        table, outlook = self._table, self._outlook
        if table.ending:
            return self._weights.victory * (10 if table.winner is outlook.side else -10)
        total = 0.0
        for name in names:
            if known := outlook.table.by_id.get(name):
                own = outlook.of(known)
                total += self._sign(own) * self._ship(table.by_id[name], own)
        attack = table.attack
        if attack and attack.under_way and not attack.over:
            known = outlook.table.by_id.get(attack.defender.id)
            done = harm(outlook, table, attack, bool(attack.red))
            total -= self._sign(outlook.of(known)) * done if known else 0.0
        return total + self._bombs()

    def _bombs(self) -> float:
        """What those that have just been dropped will do. A row of mines counts as one."""
        table, outlook, total = self._table, self._outlook, 0.0
        drops: dict[tuple[str, BombKind], list[Bomb]] = {}
        for bomb in table.bombs:
            if bomb not in outlook.table.bombs:
                drops.setdefault((bomb.owner, bomb.kind), []).append(bomb)
        for bombs in drops.values():
            for ship in table.ships + table.emplacements:
                known = outlook.table.by_id.get(ship.id)
                if known and (chance := chance_to_catch(table, bombs, ship)):
                    loss = chance * blast_harm(outlook, known, bombs[0].kind.blast)
                    total -= self._sign(outlook.of(known)) * loss
        return total

    def _sign(self, own: Dossier) -> int:
        return 1 if own.side is self._outlook.side else -1

    def _have_fired(self) -> set[str]:
        fired: set[str] = set()
        for event in reversed(self._trial.events) if self._table.phase is Phase.COMBAT else ():
            if isinstance(event, e.PhaseBegan):
                break
            if isinstance(event, e.AttackDeclared | e.AttackSkipped):
                fired.add(event.ship)
        return fired

    def _ship(self, ship: Ship, own: Dossier) -> float:
        if ship.lost_to or ship.hull_left <= 0:
            thrown_away = ship.lost_to in (Harm.WALL, Harm.MAP_EDGE) and self._sign(own) > 0
            return -own.worth - LOST * thrown_away
        damage = prices.DAMAGE * own.worth / max(1, health(own.ship))
        points = damage * (health(ship) - health(own.ship))
        if not (ship.in_play and self._places.knows(ship)):
            return points - prices.AFFLICTION * ship.offline
        return points + self._cards(ship, own, damage) + self._tokens(ship, own) + self._flying(ship, own)

    def _cards(self, ship: Ship, own: Dossier, damage: float) -> float:
        table, catalogue = self._table, upgrades()
        points = min(own.price, self._weights.runner) * torpedoes(ship)
        points += prices.CARD * sum(
            max(1, catalogue[one].points) for one in ship.upgrades if one in catalogue
        )
        points += prices.CHARGE * (sum(ship.stock.values()) - len(ship.spent))
        for held in ship.statuses:
            giver = table.by_id.get(held.by, ship)
            points += -prices.CURSE if giver.side is not ship.side else prices.BLESSING * (giver is not ship)
        points -= damage * sum(burden(table, card) for card in ship.face_up)
        if ship.face_up and BARRED.of(table, ship, None, Act.FOCUS):
            points -= prices.NO_ACTION_BAR * (1 + 2 * own.runner)
        return points

    def _tokens(self, ship: Ship, own: Dossier) -> float:
        """Apart from stress, and from what they do to the dice of this round."""
        table, outlook = self._table, self._outlook
        points = prices.TOKEN * (ship.focus + ship.evade) - prices.AFFLICTION * ship.tokens[Token.JAM]
        if ship.tokens[Token.CLOAK]:
            points -= prices.CLOAK_IN_TRENCH if ship.in_trench else prices.CLOAK
        if ship.ion:
            points -= affliction(outlook, own.ship, Token.ION) * (1.0 if is_ionised(ship) else 0.4)
            if is_ionised(ship) and ship.moved:
                points -= self._places.mishap(ship, self._places.best_move(table, ship, ION_DRIFT))
        for name in ship.locks:
            if target := outlook.table.by_id.get(name):
                points += self._lock(ship, own, target)
        return points

    def _lock(self, ship: Ship, own: Dossier, target: Ship) -> float:
        if target.side is ship.side:
            return 0.0
        if target.kind is not Kind.EXHAUST_PORT:
            return prices.TOKEN + prices.LOCK_KEPT * self._outlook.of(target).worth / max(1, health(target))
        if not torpedoes(ship):
            return 0.0
        in_sight = self._table.run_of(ship.side).has_shot(ship.base) and not holds_fire(self._table, ship)
        return (
            prices.LOCK_ON_PORT + self._weights.focus_for_port * bool(ship.focus)
            if in_sight
            else self._weights.early_lock
        )

    def _flying(self, ship: Ship, own: Dossier) -> float:
        """Its place, its stress, the action that it has yet to take, and the fire still to come."""
        table, places, w = self._table, self._places, self._weights
        base, zone, stress, points = ship.base, ship.in_trench, ship.stress, 0.0
        to_move = is_to_move(table, ship)
        acts = self._action_to_come(ship)
        if to_move and (dial := dict(self._trial.dials).get(ship.id)):
            maneuver, _why, sideslip = as_flown(table, ship, dial)
            move = places.best_move(table, ship, maneuver, sideslip)
            base, zone, stress = move.base, move.in_trench, max(0, stress + STRESS[maneuver.colour])
            points -= places.mishap(ship, move)
            acts = keeps_its_action(ship, maneuver, move)
        elif to_move and holds_fire(table, ship):
            points -= prices.SHOT_TO_COME
        prospect, urgency = places.prospect(ship, base, zone), places.urgency(ship)
        before = places.prospect(ship, own.ship.base, own.ship.in_trench)
        given, taken = self._fire(ship, own, prospect)
        points += prospect.apart_from_fire - before.apart_from_fire + given - taken
        points += prices.SKILL * skill(table, ship) * min(given, taken)
        if acts:
            points += (
                2 * w.focus * max(given, taken / 2) + 3 * prices.TOKEN + 0.5 * urgency + prospect.opening
            )
        if stress:
            each = w.stress + w.stress_on_run * urgency + w.stress_in_trench * zone
            points -= each * (prices.FIRST_STRESS + prices.MORE_STRESS * (stress - 1))
            if not to_move and self._is_cornered(ship):
                points -= own.worth + LOST
        if self._breaks_ranks(own.ship):
            points -= prices.BREAKING_RANKS
        if urgency and is_nearly_there(own) and ship.id not in self._fired and holds_fire(table, ship):
            points -= urgency
        return points

    def _breaks_ranks(self, ship: Ship) -> bool:
        if ship.side is not self._outlook.side or not is_charging(self._outlook, ship):
            return False
        return any(isinstance(one, e.DialChanged) and one.ship == ship.id for one in self._trial.news)

    def _action_to_come(self, ship: Ship) -> bool:
        """Whether it has flown its dial in this step, and can still take its action."""
        flown = False
        for event in self._trial.events[self._trial.step :]:
            if getattr(event, "ship", "") == ship.id:
                if isinstance(event, e.ActionSkipped) or (
                    isinstance(event, e.ActionTaken) and not event.free
                ):
                    return False
                flown = flown or isinstance(event, e.Moved)
        return flown and may_act(self._table, ship)

    def _is_cornered(self, ship: Ship) -> bool:
        """Whether it would need a red maneuver, or an action, to keep off a wall or on the map."""
        table = self._table
        width, length = table.terrain.size
        edge = min(ship.base.x, ship.base.y, width - ship.base.x, length - ship.base.y)
        if not ship.in_trench and edge > 2 * RANGE_BAND:
            return False
        gentle = (dial for dial in dial_options(table, ship) if dial.maneuver.colour is not Colour.RED)
        moves = (self._places.best_move(table, ship, dial.maneuver) for dial in gentle if not dial.sideslip)
        return all(move.lost or move.wall for move in moves)

    def _fire(self, ship: Ship, own: Dossier, prospect: Prospect) -> tuple[float, float]:
        """What it has yet to give and take in this round, with its tokens and cards."""
        table = self._table
        if table.phase is Phase.END:
            return 0.0, 0.0
        enemies = [one for one in enemies_of(table, ship) if one.id in self._outlook.table.by_id]
        given = taken = 0.0
        if prospect.given > prices.SLIGHT and ship.id not in self._fired and not holds_fire(table, ship):
            given = prospect.given * self._sharpness(ship, own, enemies)
        if prospect.taken > prices.SLIGHT:
            taken = min(prices.DAMAGE * own.worth, prospect.taken * self._softness(ship, enemies))
        return given, taken

    def _sharpness(self, ship: Ship, own: Dossier, enemies: list[Ship]) -> float:
        """Its best attack on its likeliest target, over the same with a focus token and no cards."""
        table, outlook = self._table, self._outlook
        targets = [one for one in enemies if one.kind is not Kind.EXHAUST_PORT]
        if not targets:
            return 1.0

        def remoteness(one: Ship) -> float:
            apart = dist(ship.base.pose[:2], one.base.pose[:2])
            ahead = ship.base.local(one.base.x, one.base.y)[1] > 0.6 * apart
            return apart + RANGE_BAND * (2 * (not ahead) + bool(one.kind) - (one.id in ship.locks))

        target = min(targets, key=remoteness)
        band = self._band(ship, target)
        guns = [gun for gun in weapons_of(table, ship) if gun.primary or gun.nearest <= band <= gun.farthest]
        harms = [
            harm(outlook, table, Attack(ship, target, gun.card, band, False, gun))
            - price_of_firing(outlook, own.ship, gun)
            for gun in guns
            if not gun.needs or payments(table, Aim(ship, gun, target))
        ]
        usual = [gun.dice + (gun.primary and band == 1) for gun in own.guns if not gun.discards]
        best, dice = max([0.0, *harms]), max(usual, default=1)
        return best / self._plain(dice, True, target, band)

    def _softness(self, ship: Ship, enemies: list[Ship]) -> float:
        """The likeliest attack on it, over the same against no tokens or cards, for the share to come."""
        table, reach = self._table, (MAX_RANGE + 1) * RANGE_BAND
        armed = [one for one in enemies if one.stats.attack]
        if table.phase is Phase.COMBAT:
            armed = [
                one
                for one in armed
                if dist(one.pose[:2], ship.pose[:2]) < reach and range_in_arc(table, one, ship)
            ] or armed
        waiting = [one for one in armed if one.id not in self._fired]
        if not waiting:
            return 0.0
        enemy = min(waiting, key=lambda one: dist(ship.base.pose[:2], one.base.pose[:2]))
        guns, band = weapons_of(table, enemy), self._band(ship, enemy)
        if not guns:
            return 1.0
        done = harm(self._outlook, table, Attack(enemy, ship, guns[0].card, band, False, guns[0]))
        usual = self._plain(guns[0].dice + (band == 1), False, ship, band)
        return done / usual * len(waiting) / len(armed)

    def _band(self, ship: Ship, other: Ship) -> int:
        placed = ship.moved and (other.moved or other.kind)
        return (placed and attack_range(ship.base, other.base)) or _USUAL_RANGE

    def _plain(self, dice: int, focus: bool, target: Ship, band: int) -> float:
        own = self._outlook.of(self._outlook.table.by_id[target.id])
        green = own.agility + (band == MAX_RANGE)
        chances = damage_chances(max(1, dice), hit_chance(focus, False), green, False, False)
        return max(1e-3, own.worth * share_of_kill(chances, health(target)))
