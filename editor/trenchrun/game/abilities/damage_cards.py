"""What the core set's damage cards do while they are face up."""

from dataclasses import dataclass
from typing import Any

from trenchrun.cards.card import Slot, Upgrade
from trenchrun.cards.catalogue import PROTON_TORPEDOES, upgrades
from trenchrun.game.abilities.words.cards import damage_card
from trenchrun.game.abilities.words.conditions import flew
from trenchrun.game.abilities.words.damage import damage
from trenchrun.game.abilities.words.dice import on_roll
from trenchrun.game.abilities.words.flying import recolour
from trenchrun.game.abilities.words.tokens import receive
from trenchrun.game.mechanism.clauses import ActionRow
from trenchrun.game.mechanism.cue import Cue
from trenchrun.game.mechanism.effects import Aspect, effect
from trenchrun.game.mechanism.moments import (
    AFTER_ATTACKING,
    AFTER_MANEUVER,
    COMBAT_STARTS,
    TAKING_EFFECT,
    Blow,
)
from trenchrun.game.mechanism.values import AGILITY, ATTACK_DICE, BARRED, PRIMARY_DICE, SKILL
from trenchrun.game.mechanism.writing import at
from trenchrun.game.queries.acting import has_icon
from trenchrun.game.queries.stats import player_of
from trenchrun.game.requests import ChooseCard
from trenchrun.game.rules.damage import suffer, turn_face_down
from trenchrun.game.rules.discarding import discard_upgrade
from trenchrun.game.rules.hearing import ask
from trenchrun.game.state.dice import RED
from trenchrun.game.state.referee import Referee, Steps
from trenchrun.game.state.roster import Ability, Mute, Source
from trenchrun.game.state.terms import DamageCard, Face, Harm
from trenchrun.game.state.tokens import Token
from trenchrun.geometry.maneuvers import Bearing, Colour
from trenchrun.language import N_

_HIT = (Face.HIT,)
_turn_down = effect(
    lambda referee, cue: turn_face_down(referee, cue.me, DamageCard(cue.key)),
    changes=[Aspect.CARDS],
    reads=[],
)
_WHEN_DEALT = at(TAKING_EFFECT, lambda cue: cue.it == cue.key).quietly()


@dataclass(frozen=True, eq=False, kw_only=True)
class Mending(ActionRow):
    """An action that turns its damage card face down."""

    chance: float


def _mended_on(*faces: Face) -> Mending:
    """On one of these results, or with no roll if none is named."""
    if not faces:
        return Mending(effects=(_turn_down,), each_copy=True, chance=1.0)
    chance = sum(map(RED.count, faces)) / len(RED)
    return Mending(effects=(on_roll(RED, faces, _turn_down),), each_copy=True, chance=chance)


def _dealt_before_this_round(cue: Cue[Any]) -> bool:
    return cue.me.face_up.count(cue.key) > cue.me.fresh_damage.count(cue.key)


def _pilot_or_elite(ability: Ability) -> bool:
    elite = any(isinstance(card, Upgrade) and card.slot is Slot.ELITE for card in ability.cards)
    return elite or ability.source is Source.PILOT


def _explode(referee: Referee, cue: Cue[Any]) -> Steps[None]:
    """Whatever dealt the card removes the ship, so that it gets the credit."""
    yield from suffer(referee, cue.me, Blow(1, 0, Harm.DAMAGE_CARD))


def _lose_a_weapon(referee: Referee, cue: Cue[Any]) -> Steps[None]:
    ship = cue.me
    weapons = [
        name for name in dict.fromkeys(ship.upgrades) if name in upgrades() and upgrades()[name].weapon
    ]
    weapons.sort(key=lambda name: name == PROTON_TORPEDOES)
    if weapons and (lost := (yield from ask(ChooseCard(cue.table, player_of(ship), weapons, ship, cue.key)))):
        yield from discard_upgrade(referee, ship, lost)


ABILITIES = (
    damage_card(
        DamageCard.BLINDED_PILOT,
        N_("Its next attack has no dice."),
        at(ATTACK_DICE).set(0),
        at(AFTER_ATTACKING).first().quietly().do(_turn_down),
    ),
    damage_card(
        DamageCard.CONSOLE_FIRE,
        N_("Each Combat phase opens with a red die, and a hit is 1 damage. An action puts the fire out."),
        at(COMBAT_STARTS).quietly().do(on_roll(RED, _HIT, damage())),
        _mended_on(),
    ),
    damage_card(
        DamageCard.DAMAGED_COCKPIT,
        N_("Its skill is 0 from the next round on."),
        at(SKILL, _dealt_before_this_round).set(0),
    ),
    damage_card(
        DamageCard.DAMAGED_ENGINE,
        N_("Its left and right turns are red."),
        recolour(Colour.RED, lambda maneuver: maneuver.bearing in (Bearing.TURN_LEFT, Bearing.TURN_RIGHT)),
    ),
    damage_card(
        DamageCard.DAMAGED_SENSOR_ARRAY,
        N_("Its action bar is out of use. An action mends it if a red die shows a hit."),
        at(BARRED, lambda cue: has_icon(cue.table, cue.me, cue.it)).set(
            N_("A damage card keeps {ship} from using its action bar.")
        ),
        _mended_on(Face.HIT),
    ),
    damage_card(DamageCard.DIRECT_HIT, N_("It is worth 2 damage.")),  # The deck knows each card's worth.
    damage_card(
        DamageCard.INJURED_PILOT,
        N_("Its pilot ability and elite upgrades stop working."),
        Mute(test=_pilot_or_elite),
    ),
    damage_card(
        DamageCard.MINOR_EXPLOSION,
        N_("A red die is rolled once, and a hit is 1 more damage."),
        _WHEN_DEALT.do(on_roll(RED, _HIT, _explode), _turn_down),
    ),
    damage_card(
        DamageCard.MINOR_HULL_BREACH,
        N_("Each red maneuver costs a red die, and a hit is 1 damage."),
        at(AFTER_MANEUVER, flew(Colour.RED)).quietly().do(on_roll(RED, _HIT, damage())),
    ),
    damage_card(
        DamageCard.MUNITIONS_FAILURE,
        N_("It loses one secondary weapon, of its player's choice."),
        _WHEN_DEALT.do(_lose_a_weapon, _turn_down),
    ),
    damage_card(
        DamageCard.STRUCTURAL_DAMAGE,
        N_("It has 1 less agility. An action mends it if a red die shows a hit."),
        at(AGILITY).add(-1),
        _mended_on(Face.HIT),
    ),
    damage_card(
        DamageCard.STUNNED_PILOT,
        N_("Flying into a ship or an obstacle costs it 1 damage."),
        at(AFTER_MANEUVER, lambda cue: cue.it.moved.bumped or cue.it.moved.obstacles).do(damage()),
    ),
    damage_card(
        DamageCard.THRUST_CONTROL_FIRE,
        N_("It takes one stress token."),
        _WHEN_DEALT.do(receive(Token.STRESS), _turn_down),
    ),
    damage_card(
        DamageCard.WEAPON_MALFUNCTION,
        N_("Its primary weapon has 1 less die. An action mends it if a red die shows a hit or a critical."),
        at(PRIMARY_DICE).add(-1),
        _mended_on(Face.HIT, Face.CRITICAL),
    ),
)
