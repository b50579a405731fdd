"""Changing the dice of an attack, with tokens and cards."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from trenchrun.game.choices import DiceChange
from trenchrun.game.damage import reads_damage_cards
from trenchrun.game.dice import RED, Faces, turned, uncancelled
from trenchrun.game.events import DiceChanged
from trenchrun.game.hooks import Offer, Steps, effects_of
from trenchrun.game.locks import after_spending_lock, spend_lock
from trenchrun.game.referee import Referee, ask
from trenchrun.game.requests import ChangeDice
from trenchrun.game.stats import player_of
from trenchrun.game.table import Attack, Ship
from trenchrun.game.terms import Act, Face, Token
from trenchrun.game.weapons import Gun, is_ion

ANY_DIE = (Face.BLANK, Face.FOCUS, Face.HIT)
"""No roll is better than a critical."""
_FOCUS, _EVADE, _LOCK = Token.FOCUS.value, Token.EVADE.value, Act.TARGET_LOCK.value
_FOCUS_ATTACK = Offer(lambda faces: turned(faces, Face.FOCUS, Face.HIT))
_FOCUS_DEFENCE = Offer(lambda faces: turned(faces, Face.FOCUS, Face.EVADE))
_EVADE_DEFENCE = Offer(lambda faces: (*faces, Face.EVADE))


def modify_attack(referee: Referee, attack: Attack, gun: Gun) -> Steps[None]:
    while offers := _attack_offers(referee, attack, gun):
        if not (yield from _change(referee, attack, attack.attacker, attack.red, offers)):
            break


def modify_defence(referee: Referee, attack: Attack) -> Steps[None]:
    while offers := _defence_offers(attack):
        if not (yield from _change(referee, attack, attack.defender, attack.green, offers)):
            break


def _attack_offers(referee: Referee, attack: Attack, gun: Gun) -> dict[str, Offer]:
    ship, defender = attack.attacker, attack.defender
    if ship.side is None or not attack.red:
        return {}  # Turrets count only hits and criticals (M14).
    cards = {gun.card: gun.ordnance.offer}
    for holder in referee.table.squad(ship.side):
        for effect in effects_of(holder):
            if hook := effect.attacking if holder is ship else effect.friend_attacking:
                cards[effect.card] = hook(holder, attack) or cards.get(effect.card)
    # A lock that was taken again after paying for the weapon cannot be spent in the same attack.
    if ship.lock == defender.id and not gun.ordnance.one_use:
        cards[_LOCK] = Offer(reroll=ANY_DIE)
    if any(effect.denies_focus_and_rerolls for effect in effects_of(defender)):
        cards = {card: offer for card, offer in cards.items() if offer and not offer.reroll}
    elif ship.focus:
        cards[_FOCUS] = _FOCUS_ATTACK
    return _unused(attack, cards)


def _defence_offers(attack: Attack) -> dict[str, Offer]:
    ship, threat = attack.defender, sum(uncancelled(attack.red, attack.green))
    offers = {effect.card: effect.defending for effect in effects_of(ship)} if threat else {}
    if ship.evade and threat == 1:
        offers[_EVADE] = _EVADE_DEFENCE  # First when it is enough, which keeps the focus token.
    if ship.focus and (threat or _passes_focus_on(ship)):
        offers[_FOCUS] = _FOCUS_DEFENCE
    if ship.evade and threat:
        offers[_EVADE] = _EVADE_DEFENCE
    return _unused(attack, offers)


def _unused(attack: Attack, offers: dict[str, Offer | None]) -> dict[str, Offer]:
    """Each card, and each kind of token, changes a roll once."""
    return {source: offer for source, offer in offers.items() if offer and source not in attack.used}


def _passes_focus_on(ship: Ship) -> bool:
    return any(effect.after_spending_focus for effect in effects_of(ship))


def _change(
    referee: Referee, attack: Attack, ship: Ship, faces: Faces, offers: dict[str, Offer]
) -> Steps[bool]:
    """Makes one change, and tells whether there may be another."""
    options = _options(referee, attack, ship, faces, offers)
    change = yield from ask(ChangeDice(referee.table, player_of(ship), options, ship, attack))
    if change is None:
        return False
    source, offer = change.source, offers[change.source]
    if offer.turn:
        referee.emit(DiceChanged(ship.id, source, offer.turn(faces)))
    else:
        if source == _LOCK:
            spend_lock(referee, ship)
        referee.emit(_rerolled(referee, attack, ship, faces, change))
    if source == _LOCK:
        yield from after_spending_lock(referee, ship, attack.defender)
    elif source == _FOCUS:
        for effect in effects_of(ship):
            if effect.after_spending_focus:
                yield from effect.after_spending_focus(referee, ship) or ()
    return True


def _options(
    referee: Referee, attack: Attack, ship: Ship, faces: Faces, offers: dict[str, Offer]
) -> Sequence[DiceChange | None]:
    """Rerolls that help, then other changes that help, then stopping, then the rest."""
    rerolls, turns, rest = list[DiceChange](), list[DiceChange](), list[DiceChange]()
    turnable = any(offer.turn and Face.FOCUS not in offer.turn((Face.FOCUS,)) for offer in offers.values())
    for source, offer in offers.items():
        if offer.turn and offer.turn(faces) != faces:
            if offer.automatic:
                return [DiceChange(source)]
            turns.append(DiceChange(source))
        elif source == _FOCUS and _passes_focus_on(ship):
            rest.append(DiceChange(source))
        elif offer.reroll:
            fresh = [face for index, face in enumerate(faces) if index not in attack.rerolled]
            counts = tuple([(face, fresh.count(face)) for face in offer.reroll if face is not Face.HIT])
            poor = [face for face, n in counts for _die in range(n) if not (turnable and face is Face.FOCUS)]
            best = tuple(poor[: offer.most])
            for dice in _handfuls(counts, offer.most):
                (rerolls if dice == best else rest).append(DiceChange(source, dice))
            if Face.HIT in offer.reroll and _critical_would_tell(referee, attack):
                hits = min(fresh.count(Face.HIT), offer.most - len(best))
                rest += [DiceChange(source, best + (Face.HIT,) * count) for count in range(1, hits + 1)]
    return [*rerolls, *turns, None, *rest]


def _critical_would_tell(referee: Referee, attack: Attack) -> bool:
    """Whether one could be dealt face up. Otherwise nothing is gained by rerolling a hit."""
    target = attack.defender
    past_shields = len(attack.red) > target.shields
    return past_shields and reads_damage_cards(referee.rules, target) and not is_ion(attack.weapon)


@lru_cache(maxsize=256)
def _handfuls(counts: tuple[tuple[Face, int], ...], most: int) -> list[Faces]:
    """Each way to pick up from 1 to `most` of these dice."""
    picks = product(*([(face,) * number for number in range(count + 1)] for face, count in counts))
    return [dice for pick in picks if 0 < len(dice := sum(pick, ())) <= most]


def _rerolled(referee: Referee, attack: Attack, ship: Ship, faces: Faces, change: DiceChange) -> DiceChanged:
    picked: list[int] = []
    for face in change.reroll:
        taken = (*attack.rerolled, *picked)
        picked.append(next(at for at, shown in enumerate(faces) if shown is face and at not in taken))
    fresh = dict(zip(picked, referee.dice.roll(RED, len(picked)), strict=True))
    result = tuple([fresh.get(at, face) for at, face in enumerate(faces)])
    return DiceChanged(ship.id, change.source, result, tuple(picked))
