"""What an attack can be expected to do, with the dice and the offers that its two ships' cards give."""

from functools import cache, lru_cache
from math import comb
from typing import NamedTuple

from trenchrun.game.mechanism.clauses import Change, DiceStep
from trenchrun.game.mechanism.moments import (
    ATTACKER_CHANGES_ATTACK,
    ATTACKER_CHANGES_DEFENCE,
    DEFENDER_CHANGES_ATTACK,
    DEFENDER_CHANGES_DEFENCE,
)
from trenchrun.game.mechanism.values import Aim
from trenchrun.game.queries.aiming import attack_dice, defence_dice, payments
from trenchrun.game.rules.modifying import openings, results_left
from trenchrun.game.state.attack import GREEN_ROLL, RED_ROLL, Attack, Pool
from trenchrun.game.state.dice import GREEN, RED, Faces
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import Face
from trenchrun.game.state.tokens import Token

_ALL = 4
"""So many of each result are shown to an offer. One that changes them all is taken to have no limit."""
_SAMPLES = {
    die: (*good, *(Face.FOCUS,) * _ALL, *(Face.BLANK,) * _ALL)
    for die, good in ((RED, (Face.HIT, Face.HIT, Face.CRITICAL)), (GREEN, (Face.EVADE,) * 3))
}
_SHOWN = {RED_ROLL: Pool(RED, _SAMPLES[RED]), GREEN_ROLL: Pool(GREEN, _SAMPLES[GREEN])}
_MOST_DICE = 9


class Knack(NamedTuple):
    """All that can be done to one roll. A success is a hit, a critical or an evade."""

    spoiled: int = 0
    """The successes that the opponent turns to focus results."""
    rerolls: int = 0
    focuses: int = 0
    blanks: int = 0
    """With `focuses`, how many of each can be turned to successes."""
    added: int = 0


def damage_chances(table: Table, attack: Attack, rolled: bool = False) -> tuple[float, ...]:
    """The chance of each count of uncancelled results. With `rolled`, the red dice stay as they lie.

    Each side is taken to use every offer that helps, whatever it costs.
    """
    pools, under_way = attack.pools, attack.under_way
    red_dice, green_dice = 0 if rolled else attack_dice(table, attack), defence_dice(table, attack)
    # Offers look at the dice, so they are shown some.
    attack.pools = {**_SHOWN, RED_ROLL: pools[RED_ROLL]} if rolled else _SHOWN
    attack.under_way = True
    if rolled:
        red = (0.0,) * _successes(attack.red) + (1.0,)
    else:
        red = successes(
            RED, red_dice, _knack(table, attack, DEFENDER_CHANGES_ATTACK, ATTACKER_CHANGES_ATTACK)
        )
    green = successes(
        GREEN, green_dice, _knack(table, attack, ATTACKER_CHANGES_DEFENCE, DEFENDER_CHANGES_DEFENCE)
    )
    if attack.weapon and not rolled and _cannot_be_cancelled(table, attack):
        green = (1.0,)
    attack.pools, attack.under_way = pools, under_way
    return _uncancelled(red, green)


def _cannot_be_cancelled(table: Table, attack: Attack) -> bool:
    """Whether the hits among the sample dice get past as many evades."""
    return results_left(table, attack)[0] == attack.red.count(Face.HIT)


def _successes(faces: Faces) -> int:
    return len(faces) - faces.count(Face.FOCUS) - faces.count(Face.BLANK)


def _knack(table: Table, attack: Attack, theirs: DiceStep, own: DiceStep) -> Knack:
    sample = attack.pools[own.roll].faces
    spoilers = tuple([one.change for one in openings(table, attack, theirs, needless=True).values()])
    offered = openings(table, attack, own, needless=True).values()
    price = _price(table, attack) if own.by_attacker and offered else None
    changes = tuple([one.change for one in offered if not (price and one.offer.spends == price)])
    return _knack_from(sample, spoilers, changes)


@lru_cache(maxsize=1024)
def _knack_from(sample: Faces, theirs: tuple[Change, ...], own: tuple[Change, ...]) -> Knack:
    good, spoiled, rerolls, focuses, blanks, added = _successes(sample), 0, 0, 0, 0, 0
    for change in theirs:
        if change.turn:
            spoiled += max(0, good - _successes(change.turn(sample)))
    for change in own:
        if change.reroll and not change.whole:
            rerolls += change.most
        elif change.turn and (gain := _successes(after := change.turn(sample)) - good) > 0:
            eyes = min(gain, max(0, _ALL - after.count(Face.FOCUS)))
            misses = min(gain - eyes, max(0, _ALL - after.count(Face.BLANK)))
            focuses, blanks = focuses + _unlimited(eyes), blanks + _unlimited(misses)
            added += gain - eyes - misses
    return Knack(spoiled, min(rerolls, _MOST_DICE), focuses, blanks, added)


def _price(table: Table, attack: Attack) -> str | None:
    """What the attacker will no longer have once it has paid for the weapon."""
    ship, gun = attack.attacker, attack.gun
    if not gun.spends or table.attack is attack:
        return None
    what = next((way.what for way in payments(table, Aim(ship, gun, attack.defender))), gun.needs)
    return None if what is Token.FOCUS and ship.focus > 1 else what


def _unlimited(count: int) -> int:
    return _MOST_DICE if count >= _ALL else count


@cache
def successes(die: Faces, count: int, knack: Knack) -> tuple[float, ...]:
    """The chance of each number of them. The dice that cannot be turned are the ones to be rerolled."""
    chances = [0.0] * (count + knack.added + 1)
    for (good, eyes, blanks), first in _falls(die, count):
        spoiled = min(good, knack.spoiled)
        good, eyes = good - spoiled, eyes + spoiled
        blanks_again = min(knack.rerolls, max(0, blanks - knack.blanks))
        eyes_again = min(knack.rerolls - blanks_again, max(0, eyes - knack.focuses))
        for (more, new_eyes, new_blanks), second in _falls(die, blanks_again + eyes_again):
            turned = min(knack.focuses, eyes - eyes_again + new_eyes)
            turned += min(knack.blanks, blanks - blanks_again + new_blanks)
            chances[good + more + turned + knack.added] += first * second
    return tuple(chances)


@cache
def _falls(die: Faces, count: int) -> list[tuple[tuple[int, int, int], float]]:
    """Each count of successes, focus results and blanks, with its chance."""
    success, focus, blank = _successes(die), die.count(Face.FOCUS), die.count(Face.BLANK)
    return [
        (
            (good, eyes, blanks := count - good - eyes),
            comb(count, good) * comb(count - good, eyes) * success**good * focus**eyes * blank**blanks
            / len(die) ** count,
        )
        for good in range(count + 1)
        for eyes in range(count - good + 1)
    ]  # fmt: skip


@cache
def _uncancelled(red: tuple[float, ...], green: tuple[float, ...]) -> tuple[float, ...]:
    chances = [0.0] * len(red)
    for hits, rolled in enumerate(red):
        for evades, dodged in enumerate(green):
            chances[max(0, hits - evades)] += rolled * dodged
    return tuple(chances)
