"""Suffering damage, being dealt damage cards, and leaving the table."""

from collections.abc import Iterable
from typing import Any

from trenchrun.game.mechanism.cue import cue_for, listeners
from trenchrun.game.mechanism.moments import (
    ABOUT_TO_BE_DESTROYED,
    ABOUT_TO_SUFFER,
    BEING_DESTROYED,
    DEALING,
    DEALT_FACE_UP,
    DESTROYED,
    DRAWING_FACE_UP,
    SHIELDS_LOST,
    SUFFERED,
    TAKING_EFFECT,
    Blow,
    Deal,
    Loss,
)
from trenchrun.game.queries.stats import reads_damage_cards
from trenchrun.game.rules.hearing import hear
from trenchrun.game.rules.rolling import roll_dice
from trenchrun.game.rules.tokens import give_tokens
from trenchrun.game.state.deck import worth
from trenchrun.game.state.dice import RED
from trenchrun.game.state.events import Damaged, DealtFaceUp, Destroyed, TurnedFaceDown
from trenchrun.game.state.referee import Referee, Steps
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import DamageCard, Face, Harm, Roll
from trenchrun.game.state.tokens import Token


def past_shields(shields: int, hits: int, criticals: int) -> tuple[int, int]:
    """Shields go first, and take the hits before the criticals."""
    return max(0, hits - shields), max(0, criticals - max(0, shields - hits))


def suffer(referee: Referee, ship: Ship, blow: Blow) -> Steps[None]:
    """Deals the damage. Whoever calls this removes the ship, which may have to wait for return fire."""
    table = referee.table
    if ship.in_play and (blow.hits or blow.criticals):
        yield from hear(referee, ABOUT_TO_SUFFER, ship, blow)
    if not ship.in_play or not (blow.hits or blow.criticals):
        return
    absorbed = min(ship.shields, blow.hits + blow.criticals)
    hits, criticals = past_shields(ship.shields, blow.hits, blow.criticals)
    if not reads_damage_cards(table, ship):
        hits, criticals = hits + criticals, 0
    together = 0 if hits and _may_be_intercepted(table, ship, blow) else hits
    if absorbed or together:
        referee.emit(Damaged(ship.id, blow.cause, absorbed, together))
    for _card in range(together):
        referee.deck.lay_face_down(ship.id, referee.deck.draw(referee.dice))
    if blow.attack:
        blow.attack.dealt_face_down += together
    for face_up in [False] * (hits - together) + [True] * criticals:
        if ship.shields and ship.in_play:  # An earlier card has brought one back.
            referee.emit(Damaged(ship.id, blow.cause, shields=1))
            absorbed += 1
        else:
            yield from deal_card(referee, ship, Deal(face_up, blow.by, blow.attack), blow.cause)
    if blow.attack:
        blow.attack.shields_lost += absorbed
    if absorbed:
        yield from hear(referee, SHIELDS_LOST, ship, absorbed)
    yield from hear(referee, SUFFERED, ship, blow)


def _may_be_intercepted(table: Table, ship: Ship, blow: Blow) -> bool:
    """Whether an ability waits for a face-down card, so that they must be dealt one by one."""
    heard = listeners(DEALING, table, ship)
    return bool(heard) and any(cue_for(one, table, ship, Deal(False, blow.by, blow.attack)) for one in heard)


def deal_card(referee: Referee, ship: Ship, deal: Deal, cause: Harm) -> Steps[None]:
    """One damage card, whatever shields the ship has. Whoever calls this removes the ship."""
    if not ship.in_play:
        return
    yield from hear(referee, DEALING, ship, deal)
    deal.face_up &= reads_damage_cards(referee.table, ship)
    if deal.face_up and not deal.discarded:
        yield from hear(referee, DRAWING_FACE_UP, ship, deal)
    deal.card = deal.card or referee.deck.draw(referee.dice)
    if deal.face_up and not deal.discarded:
        yield from hear(referee, DEALT_FACE_UP, ship, deal)
    card = deal.card
    if deal.discarded or not ship.in_play:
        if deal.face_up:
            referee.emit(DealtFaceUp(ship.id, card, 0))
        referee.deck.discards.append(card)
    elif deal.face_up:
        if deal.attack:
            deal.attack.dealt_face_up += (card,)
        referee.emit(DealtFaceUp(ship.id, card, worth(card)))
        yield from hear(referee, TAKING_EFFECT, ship, card)
    else:
        if deal.attack:
            deal.attack.dealt_face_down += 1
        referee.emit(Damaged(ship.id, cause, hull=1))
        referee.deck.lay_face_down(ship.id, card)


def turn_face_up(referee: Referee, ship: Ship) -> Steps[None]:
    """One of its face-down cards, at random. Whoever calls this removes the ship."""
    if ship.in_play and ship.face_down and reads_damage_cards(referee.table, ship):
        yield from _show(referee, ship, referee.deck.take_face_down(ship.id, referee.dice))


def turn_newest_face_up(referee: Referee, ship: Ship, count: int) -> Steps[None]:
    """The face-down cards that it was dealt last. Whoever calls this removes the ship."""
    for card in referee.deck.take_newest(ship.id, count):
        yield from _show(referee, ship, card)


def _show(referee: Referee, ship: Ship, card: DamageCard) -> Steps[None]:
    referee.emit(DealtFaceUp(ship.id, card, worth(card), turned=True))
    yield from hear(referee, TAKING_EFFECT, ship, card)


def turn_face_down(referee: Referee, ship: Ship, card: DamageCard) -> None:
    if ship.in_play and card in ship.face_up:
        referee.emit(TurnedFaceDown(ship.id, card, worth(card) - 1))
        referee.deck.lay_face_down(ship.id, card)


def harm(referee: Referee, ship: Ship, blow: Blow) -> Steps[None]:
    """Damage from anything but an attack's dice."""
    yield from suffer(referee, ship, blow)
    yield from destroy_if_wrecked(referee, ship, blow.cause, blow.by)


def destroy_if_wrecked(referee: Referee, ship: Ship, cause: Harm, by: Ship | None = None) -> Iterable[Any]:
    """To be used with `yield from`. One of the two ships of an attack stays until that is over."""
    if ship.hull_left > 0 or ship.doomed_by:
        return ()
    attack = referee.table.attack
    engaged = attack and attack.under_way and ship in (attack.attacker, attack.defender)
    return () if engaged else destroy(referee, ship, cause, by)


def collide(referee: Referee, ship: Ship, cause: Harm, roll: Roll, dice: int = 1) -> Steps[None]:
    if ship.in_play and dice:
        faces = yield from roll_dice(referee, ship, RED, dice, roll)
        yield from harm(referee, ship, Blow(faces.count(Face.HIT), faces.count(Face.CRITICAL), cause))


def hit_obstacles(referee: Referee, ship: Ship, obstacles: tuple[str, ...]) -> Steps[None]:
    """Debris gives stress, and does harm only on a critical."""
    for obstacle in obstacles:
        if not referee.table.is_debris(obstacle):
            yield from collide(referee, ship, Harm.OBSTACLE, Roll.OBSTACLE)
        elif ship.in_play:
            yield from give_tokens(referee, ship, Token.STRESS)
            faces = yield from roll_dice(referee, ship, RED, 1, Roll.OBSTACLE)
            yield from harm(referee, ship, Blow(0, faces.count(Face.CRITICAL), Harm.OBSTACLE))


def destroy(referee: Referee, ship: Ship, cause: Harm, by: Ship | None = None) -> Steps[None]:
    loss, marker = Loss(cause, by), (ship.id, DESTROYED)
    if not ship.in_play or marker in referee.resolving:
        return
    referee.resolving.add(marker)
    yield from hear(referee, ABOUT_TO_BE_DESTROYED, ship, loss)
    if not loss.prevented:
        yield from hear(referee, BEING_DESTROYED, ship, loss)
        referee.emit(Destroyed(ship.id, cause, by.id if by else ""))
        return_damage_cards(referee, ship)
        yield from hear(referee, DESTROYED, ship, loss)
    referee.resolving.discard(marker)


def return_damage_cards(referee: Referee, ship: Ship) -> None:
    """Those of a ship that has left the table."""
    referee.deck.discard_face_down(ship.id, ship.face_down)
    referee.deck.discards += ship.face_up
