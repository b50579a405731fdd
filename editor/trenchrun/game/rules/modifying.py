"""The four steps in which the two ships of an attack change its dice."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from trenchrun.game.mechanism.clauses import Change, DiceStep, Offer
from trenchrun.game.mechanism.cue import Cue, cue_for, listeners, open_listeners
from trenchrun.game.mechanism.effects import all_possible, carry_out
from trenchrun.game.mechanism.moments import DEFENDER_CHANGES_DEFENCE
from trenchrun.game.mechanism.values import CANCELLING, MAY_CHANGE_DICE, MODIFIABLE, MOST_REROLLS, Proposal
from trenchrun.game.queries.stats import player_of, reads_damage_cards
from trenchrun.game.queries.triggers import is_used_up
from trenchrun.game.requests import ChangeDice
from trenchrun.game.rules.naming import told
from trenchrun.game.rules.rolling import announce_reroll
from trenchrun.game.state.attack import RED_ROLL, Attack, Pool
from trenchrun.game.state.choices import DiceChange
from trenchrun.game.state.dice import ALL_FACES, AS_USUAL, EVERY_DIE, Faces, uncancelled
from trenchrun.game.state.events import CardUsed, DiceChanged
from trenchrun.game.state.referee import Referee, Steps
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import Face, Span

_MISSES: Faces = Face.BLANK, Face.FOCUS
_choice = lru_cache(maxsize=1024)(DiceChange)


class Opening(NamedTuple):
    """An offer that can be taken now."""

    offer: Offer
    cue: Cue[Attack]
    change: Change


def modify(referee: Referee, attack: Attack, step: DiceStep) -> Iterable[Any]:
    """To be used with `yield from`, as `hear` is."""
    ship = attack.attacker if step.by_attacker else attack.defender
    return (
        _modify(referee, attack, step, ship)
        if step in ship.heard or step in referee.table.roster.overheard
        else ()
    )


def _modify(referee: Referee, attack: Attack, step: DiceStep, ship: Ship) -> Steps[None]:
    table = referee.table
    named = MOST_REROLLS not in table.roster.by_cards
    while found := openings(table, attack, step):
        if not named and any(one.change.reroll for one in found.values()):
            named = True
            told(referee, MOST_REROLLS, attack.roller(step.roll), EVERY_DIE, attack)
        options = dice_options(table, attack, step, found)
        pool = attack.pools[step.roll]
        choice = options[0]
        if len(options) > 1:
            outcomes = {name: after(one.change, pool) for name, one in found.items() if one.change.turn}
            choice = yield ChangeDice(table, player_of(ship), options, ship, attack, step.roll, outcomes)
        if choice is None:
            break
        yield from _take(referee, attack, step, found[choice.source], choice)


def force(referee: Referee, attack: Attack, step: DiceStep, source: str) -> Steps[None]:
    """The ship takes this offer if it can, though it may gain nothing."""
    if opening := openings(referee.table, attack, step, needless=True).get(source):
        yield from _take(referee, attack, step, opening, _choice(source))


def after(change: Change, pool: Pool) -> Faces:
    """What the dice would show. Those that are fixed stay as they are, and where they are."""
    if change.turn is None:
        return pool.faces
    if change.cancels or not pool.fixed:
        return change.turn(pool.faces)
    faces = list(change.turn(tuple([face for at, face in enumerate(pool.faces) if at not in pool.fixed])))
    for at in sorted(pool.fixed):
        faces.insert(at, pool.faces[at])
    return tuple(faces)


def openings(table: Table, attack: Attack, step: DiceStep, needless: bool = False) -> dict[str, Opening]:
    """By their sources. Each card, and each kind of token, changes a roll once."""
    ship = attack.attacker if step.by_attacker else attack.defender
    heard = open_listeners(step, table, ship)
    if not heard or not ship.in_play or not MAY_CHANGE_DICE.of(table, ship, True, attack):
        return {}
    pool, roller = attack.pools[step.roll], attack.roller(step.roll)
    guarded = listeners(MODIFIABLE, table, roller)
    found: dict[str, Opening] = {}
    # Green dice that already cancel everything are not worth a question.
    idle = not needless and step is DEFENDER_CHANGES_DEFENCE and not any(results_left(table, attack))
    for listener in heard:
        offer: Offer = listener.clause
        source = offer.source or listener.ability.key
        used = pool.used.count((ship.id, source))
        if source in found or (used and used >= sum(other.clause is offer for other in heard)):
            continue
        cue = None if idle and not offer.own_sake else cue_for(listener, table, ship, attack)
        if cue is None or is_used_up(cue, offer.limit) or (idle and not _for_its_own_sake(offer, cue)):
            continue
        if guarded and not MODIFIABLE.of(table, roller, True, Proposal(attack, step.roll, source)):
            continue
        if all_possible(offer.cost, cue):
            change = offer.change if isinstance(offer.change, Change) else offer.change(cue)
            found[source] = Opening(
                offer, cue, _within_limit(table, attack, step, change) if change.reroll else change
            )
    return found


def results_left(table: Table, attack: Attack) -> tuple[int, int]:
    """The hits and the criticals that the green dice do not cancel, as the dice lie."""
    return uncancelled(attack.red, attack.green, CANCELLING.of(table, attack.attacker, AS_USUAL, attack))


def _for_its_own_sake(offer: Offer, cue: Cue[Attack]) -> bool:
    return bool(offer.own_sake and offer.own_sake(cue))


def _within_limit(table: Table, attack: Attack, step: DiceStep, change: Change) -> Change:
    left = (
        MOST_REROLLS.of(table, attack.roller(step.roll), EVERY_DIE, attack) - attack.pools[step.roll].rerolls
    )
    return change._replace(most=max(0, left)) if left < change.most else change


def dice_options(
    table: Table, attack: Attack, step: DiceStep, found: dict[str, Opening]
) -> Sequence[DiceChange | None]:
    """What should come before a reroll, rerolls that help, other changes, stopping, and then the rest."""
    pool = attack.pools[step.roll]
    faces, own = pool.faces, step.by_attacker is (step.roll is RED_ROLL)
    groups: tuple[list[DiceChange], ...] = [], [], [], []
    early, rerolls, turns, rest = groups
    for source, (offer, cue, change) in found.items():
        wise = offer.wise is None or offer.wise(cue)
        if after(change, pool) != faces:
            if offer.automatic:
                return [_choice(source)]
            (rest if not wise else early if offer.layer < 0 else turns).append(_choice(source))
        elif not change.reroll and _for_its_own_sake(offer, cue):
            (turns if offer.wise and wise else rest).append(_choice(source))
        elif change.reroll:
            fresh = tuple([face for at, face in enumerate(faces) if at not in pool.rerolled])
            if own:
                poor = _poor_results(found)
                best, others = _own_rerolls(fresh, change, poor, _critical_would_tell(table, attack))
            else:
                best, others = _opposing_rerolls(fresh, change, attack.roller(step.roll).focus > 0)
            best = best[: change.enough] if wise else ()
            rerolls += [_choice(source, best)] if best else []
            rest += [_choice(source, dice) for dice in others if dice != best]
    return [*early, *rerolls, *turns, None, *rest]


def _poor_results(found: dict[str, Opening]) -> Faces:
    """A focus result is not poor if it can be turned."""
    turns = [one.change.turn for one in found.values() if one.change.turn]
    return _MISSES if all(Face.FOCUS in turn((Face.FOCUS,)) for turn in turns) else (Face.BLANK,)


@lru_cache(maxsize=1024)
def _own_rerolls(fresh: Faces, change: Change, poor: Faces, hits_too: bool) -> tuple[Faces, list[Faces]]:
    """The handful that is best to reroll, and all that are worth offering."""
    if change.whole:
        dice = tuple(
            sorted((face for face in fresh if face in change.reroll), key=ALL_FACES.index)[: change.most]
        )
        worth_it = 2 * sum(face in poor for face in dice) > len(dice)
        return dice if worth_it else (), [dice] if dice else []
    counts = tuple([(face, fresh.count(face)) for face in change.reroll if face in _MISSES])
    best = tuple([face for face, count in counts for _die in range(count) if face in poor][: change.most])
    hits = (
        min(fresh.count(Face.HIT), change.most - len(best)) if hits_too and Face.HIT in change.reroll else 0
    )
    return best, [*_handfuls(counts, change.most), *(best + (Face.HIT,) * n for n in range(1, hits + 1))]


def _opposing_rerolls(fresh: Faces, change: Change, focused: bool) -> tuple[Faces, list[Faces]]:
    counts = tuple([(face, fresh.count(face)) for face in ALL_FACES[:0:-1] if face in change.reroll])
    best = [face for face, count in counts for _die in range(count) if focused or face is not Face.FOCUS]
    return tuple(best[: change.most]), _handfuls(counts, change.most)


def _critical_would_tell(table: Table, attack: Attack) -> bool:
    """Whether one could be dealt face up. Otherwise nothing is gained by rerolling a hit."""
    target = attack.defender
    return len(attack.red) > target.shields and not attack.gun.instead and reads_damage_cards(table, target)


@lru_cache(maxsize=256)
def _handfuls(counts: tuple[tuple[Face, int], ...], most: int) -> list[Faces]:
    """Each way to pick up from 1 to `most` of these dice."""
    picks = product(*([(face,) * number for number in range(count + 1)] for face, count in counts))
    return [dice for pick in picks if 0 < len(dice := sum(pick, ())) <= most]


def _take(
    referee: Referee, attack: Attack, step: DiceStep, opening: Opening, choice: DiceChange
) -> Steps[None]:
    (offer, cue, change), pool = opening, attack.pools[step.roll]
    if offer.limit is not Span.INSTANT:
        referee.emit(CardUsed(cue.me.id, cue.key, span=offer.limit))
    yield from carry_out(referee, cue, offer.cost)
    for _die in choice.reroll if offer.cost_of_each else ():
        yield from carry_out(referee, cue, offer.cost_of_each)
    picked: list[int] = []
    if change.reroll:
        for face in choice.reroll:
            taken = (*pool.rerolled, *picked)
            picked += [at for at, shown in enumerate(pool.faces) if shown is face and at not in taken][:1]
        fresh = dict(zip(picked, referee.dice.roll(pool.die, len(picked)), strict=True))
        faces = tuple([fresh.get(at, face) for at, face in enumerate(pool.faces)])
    else:
        faces = after(change, pool)
    pairs = enumerate(zip(pool.faces, faces, strict=False)) if change.pins else ()
    pinned = tuple([at for at, (old, new) in pairs if old is not new])
    opposing = step.by_attacker is not (step.roll is RED_ROLL)
    referee.emit(DiceChanged(cue.ship.id, choice.source, faces, tuple(picked), opposing, pinned))
    if picked:
        yield from announce_reroll(referee, attack, step.roll, len(picked))
    yield from carry_out(referee, cue, offer.then)
