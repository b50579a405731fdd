"""Suffering damage, leaving the table, and what a loss brings: the countdown (M4) and rewards (M12)."""

from trenchrun.cards.squad import Side
from trenchrun.game.choices import Reward
from trenchrun.game.dice import RED
from trenchrun.game.events import (
    CardUsed,
    CountdownSet,
    Damaged,
    DealtFaceUp,
    Destroyed,
    RewardTaken,
    TokensChanged,
    TurnedFaceDown,
)
from trenchrun.game.hooks import Steps, effects_of, known_effects
from trenchrun.game.referee import Referee, ask
from trenchrun.game.requests import ChooseReward
from trenchrun.game.table import Ship
from trenchrun.game.terms import DamageCard, Ending, Face, Harm, Prize, Roll, Tick, Token
from trenchrun.scenario.elements import TURRETS, Kind
from trenchrun.scenario.rules import Rules


def past_shields(shields: int, hits: int, criticals: int) -> tuple[int, int]:
    """Shields go first, and take the hits before the criticals."""
    return max(0, hits - shields), max(0, criticals - max(0, shields - hits))


def port_damage(rules: Rules, shields: int, hits: int, criticals: int) -> int:
    """What counts against the exhaust port's hull (M1.1)."""
    hits, criticals = past_shields(shields, hits, criticals)
    return criticals if rules.victory.needs_critical else hits + criticals


def suffer(
    referee: Referee, ship: Ship, hits: int, criticals: int, cause: Harm, by: Ship | None = None
) -> Steps[None]:
    """Deals the damage. Whoever calls this removes the ship, which may have to wait for return fire."""
    absorbed = min(ship.shields, hits + criticals)
    if ship.kind is Kind.EXHAUST_PORT:
        hull = port_damage(referee.rules, ship.shields, hits, criticals)
        referee.emit(Damaged(ship.id, cause, absorbed, hull))
        return
    hits, criticals = past_shields(ship.shields, hits, criticals)
    if not reads_damage_cards(referee.rules, ship):
        hits, criticals = hits + criticals, 0
    if absorbed or hits:
        referee.emit(Damaged(ship.id, cause, absorbed, hits))
    for _card in range(hits):
        referee.deck.lay_face_down(ship.id, referee.deck.draw(referee.dice))
    for _card in range(criticals):
        yield from _deal_face_up(referee, ship, by)


def harm(referee: Referee, ship: Ship, hits: int, criticals: int, cause: Harm) -> Steps[None]:
    """Damage from anything but an attack."""
    yield from suffer(referee, ship, hits, criticals, cause)
    if ship.hull_left <= 0:
        yield from destroy(referee, ship, cause)


def collide(referee: Referee, ship: Ship, cause: Harm, dice: int = 1) -> Steps[None]:
    """The roll for an obstacle or a wall (M10.2)."""
    if ship.in_play and dice:
        faces = referee.roll(ship, RED, dice, Roll.WALL if cause is Harm.WALL else Roll.OBSTACLE)
        yield from harm(referee, ship, faces.count(Face.HIT), faces.count(Face.CRITICAL), cause)


def turn_face_down(referee: Referee, ship: Ship, card: DamageCard) -> None:
    referee.emit(TurnedFaceDown(ship.id, card, known_effects()[card].damage - 1))
    referee.deck.lay_face_down(ship.id, card)


def reads_damage_cards(rules: Rules, ship: Ship) -> bool:
    if ship.kind in TURRETS:
        return not rules.turrets.plain_criticals
    return ship.kind is None or rules.emplacements.damage_card_text


def _deal_face_up(referee: Referee, ship: Ship, by: Ship | None) -> Steps[None]:
    picker = next((e.draws_face_up for e in effects_of(by) if e.draws_face_up), None) if by else None
    card = (yield from picker(referee, by)) if picker and by else referee.deck.draw(referee.dice)
    for own in effects_of(ship):
        if own.discards and own.discards(card):
            referee.emit(CardUsed(ship.id, own.card))
            referee.emit(DealtFaceUp(ship.id, card, 0))
            referee.deck.discards.append(card)
            return
    effect = known_effects()[card]
    referee.emit(DealtFaceUp(ship.id, card, effect.damage))
    if effect.when_dealt:
        yield from effect.when_dealt(referee, ship) or ()


def destroy(referee: Referee, ship: Ship, cause: Harm, by: Ship | None = None) -> Steps[None]:
    _remove(referee, ship, cause, by)
    if ship.kind is Kind.EXHAUST_PORT:
        referee.end_game(Ending.PORT_DESTROYED)
    rules = referee.rules.countdown
    counts = ship.side is Side.IMPERIAL or (ship.side is None and rules.counts_emplacements)
    if counts and rules.per_kill and (rules.any_cause or (by and by.side is Side.REBEL)):
        _raise_countdown(referee, rules.per_kill, Tick.KILL)
    if ship.kind is Kind.POWER_STATION:
        faces = referee.roll(ship, RED, 1, Roll.REWARD)
        if faces == (Face.CRITICAL,):
            faces = referee.roll(ship, RED, referee.rules.power_station.critical_dice, Roll.REWARD)
        for face in faces:
            yield from _reward(referee, Face.HIT if face is Face.CRITICAL else face)


def _remove(referee: Referee, ship: Ship, cause: Harm, by: Ship | None = None) -> None:
    referee.emit(Destroyed(ship.id, cause, by.id if by else ""))
    referee.deck.discard_face_down(ship.id, ship.face_down)
    referee.deck.discards += ship.face_up


def _raise_countdown(referee: Referee, gain: int, reason: Tick) -> None:
    referee.emit(CountdownSet(min(referee.table.countdown + gain, referee.rules.countdown.maximum), reason))


def _reward(referee: Referee, face: Face) -> Steps[None]:
    table, rules = referee.table, referee.rules.power_station
    if face is Face.BLANK:
        others = [Reward(Prize.TURRET, turret.id) for turret in table.standing(*TURRETS)]
    elif face is Face.FOCUS:
        others = [Reward(Prize.STRESS)]
    else:
        others = [Reward(Prize.SHIELD, port.id) for port in table.standing(Kind.EXHAUST_PORT) if port.shields]
    more_time = [Reward(Prize.COUNTDOWN)]
    gains_time = table.countdown < referee.rules.countdown.maximum
    options = more_time + others if gains_time is (rules.chooser is Side.REBEL) else others + more_time
    prize, target = yield from ask(ChooseReward(table, rules.chooser, options, face))
    referee.emit(RewardTaken(rules.chooser, prize, target))
    match prize:
        case Prize.COUNTDOWN:
            _raise_countdown(referee, rules.countdown_gain, Tick.REWARD)
        case Prize.TURRET:
            _remove(referee, table.by_id[target], Harm.REWARD)
        case Prize.STRESS:
            for ship in table.squad(Side.IMPERIAL):
                referee.emit(TokensChanged(ship.id, Token.STRESS, 1))
        case Prize.SHIELD:
            referee.emit(Damaged(target, Harm.REWARD, shields=1))
