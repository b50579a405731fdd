"""Words for changes to the dice of an attack, and for rolls outside one."""

from dataclasses import replace
from typing import Any

from trenchrun.game.abilities.words.lasting import if_able
from trenchrun.game.abilities.words.tokens import in_turn
from trenchrun.game.mechanism.clauses import Change
from trenchrun.game.mechanism.cue import Condition, Cue
from trenchrun.game.mechanism.effects import NOTHING, Aspect, Deed, Effect, as_effects, carry_out, effect
from trenchrun.game.mechanism.moments import ATTACKER_CHANGES_ATTACK, DEFENDER_CHANGES_DEFENCE
from trenchrun.game.queries.aiming import attack_dice, defence_dice
from trenchrun.game.rules.modifying import after, results_left
from trenchrun.game.rules.rolling import may_modify, roll_dice
from trenchrun.game.state.dice import ALL_FACES, EVERY_DIE, Faces, turned
from trenchrun.game.state.events import DiceChanged
from trenchrun.game.state.referee import Referee, Steps
from trenchrun.game.state.terms import Face, Roll

OWN_DICE = (ATTACKER_CHANGES_ATTACK, DEFENDER_CHANGES_DEFENCE)
"""The steps for an ability that acts both in attack and in defence."""


def showing(cue: Cue[Any], *faces: Face) -> int:
    """How many of its own dice show one of these, for the ship that the hook is about."""
    attack = cue.attack
    return sum(face in faces for face in (attack.red if cue.ship is attack.attacker else attack.green))


def shows(*faces: Face, least: int = 1) -> Condition:
    return lambda cue: showing(cue, *faces) >= least


def getting_through(cue: Cue[Any]) -> int:
    """The hits and the criticals that no evade cancels, as the dice lie."""
    return sum(results_left(cue.table, cue.attack))


def turn(old: Face, new: Face, most: int = 1) -> Change:
    return Change(lambda faces: turned(faces, old, new, most) if old in faces else faces)


def turn_all(old: Face, new: Face) -> Change:
    return turn(old, new, EVERY_DIE)


def add_results(*results: Face) -> Change:
    return Change(lambda faces: faces + results)


def reroll(*faces: Face, most: int = EVERY_DIE) -> Change:
    """Any dice, unless results are named."""
    return Change(reroll=faces or ALL_FACES, most=most)


def improve(old: Faces, new: Face) -> Change:
    """Turns one die: the first of these results that is showing."""
    return Change(lambda faces: turned(faces, next((one for one in old if one in faces), new), new, 1))


def cancel(*faces: Face, most: int = EVERY_DIE) -> Change:
    """Any dice, unless results are named."""

    def without(dice: Faces) -> Faces:
        gone = [at for at, face in enumerate(dice) if not faces or face in faces][:most]
        return tuple([face for at, face in enumerate(dice) if at not in gone])

    return Change(without, cancels=True)


def change_dice(roll: Roll, change: Change) -> Effect:
    """Turns, adds or cancels dice of the attack, outside the steps in which its ships change them."""

    def possible(cue: Cue[Any]) -> bool:
        pool = cue.attack.pools[roll]
        allowed = change.cancels or may_modify(cue.table, cue.attack, roll, cue.key)
        return allowed and after(change, pool) != pool.faces

    def deed(referee: Referee, cue: Cue[Any]) -> None:
        attack = cue.attack
        referee.emit(DiceChanged(attack.roller(roll).id, cue.key, after(change, attack.pools[roll])))

    return effect(deed, possible, changes=[Aspect.DICE])


def more_dice(count: int = 1, roll: Roll = Roll.ATTACK) -> Effect:
    """For the roll to come, or fewer if `count` is negative. It is not possible where it would do nothing."""
    number = attack_dice if roll is Roll.ATTACK else defence_dice

    def possible(cue: Cue[Any]) -> bool:
        attack = cue.attack
        pool = attack.pools[roll]
        trial = replace(attack, pools={**attack.pools, roll: replace(pool, extra=pool.extra + count)})
        return number(cue.table, trial) != number(cue.table, attack)

    def deed(referee: Referee, cue: Cue[Any]) -> None:
        cue.attack.pools[roll].extra += count

    return effect(deed, possible, changes=[Aspect.DICE], reads=[])


cancel_all_dice = in_turn(change_dice(Roll.ATTACK, cancel()), if_able(change_dice(Roll.DEFENCE, cancel())))


def on_roll(die: Faces, wanted: Faces, *effects: Effect | Deed) -> Effect:
    """Rolls one die, and has these effects if it shows one of the wanted results."""
    then = as_effects(effects)

    def deed(referee: Referee, cue: Cue[Any]) -> Steps[None]:
        faces = yield from roll_dice(referee, cue.me, die, 1, Roll.CARD, cue.key)
        if any(face in wanted for face in faces):
            yield from carry_out(referee, cue, then)

    changes, reads = (NOTHING.union(*(getattr(one, part) for one in then)) for part in ("changes", "reads"))
    return effect(deed, changes=changes, reads=reads)
