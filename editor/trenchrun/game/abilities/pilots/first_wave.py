"""The pilots of the core set and the first wave."""

from trenchrun.game.abilities.words.acting import perform_free
from trenchrun.game.abilities.words.cards import pilot
from trenchrun.game.abilities.words.conditions import (
    at_range,
    attacking,
    defending,
    flew,
    in_effect,
    of_kind,
    with_primary,
)
from trenchrun.game.abilities.words.dice import reroll, turn
from trenchrun.game.abilities.words.ships import (
    ATTACKER,
    CHOSEN,
    DEFENDER,
    ENEMY_SHIPS,
    FRIENDS,
    SUBJECT,
    friendly,
    has_me_in_arc,
    is_me,
    is_not,
)
from trenchrun.game.abilities.words.tokens import lock, receive
from trenchrun.game.mechanism.cue import Cue
from trenchrun.game.mechanism.moments import (
    AFTER_MANEUVER,
    ATTACKER_CHANGES_ATTACK,
    COMBAT_STARTS,
    DEFENDER_CHANGES_DEFENCE,
    DRAWING_FACE_UP,
    LOCKED,
    SPENT,
    Deal,
)
from trenchrun.game.mechanism.values import (
    ACTIONS_IN_STEP,
    ATTACK_DICE,
    MAY_SPEND,
    MOST_REROLLS,
    OPEN_TO_FIRE,
    PAYMENTS,
    TARGETS_AGILITY,
)
from trenchrun.game.mechanism.writing import at, overhear
from trenchrun.game.queries.stats import player_of
from trenchrun.game.requests import ChooseCard
from trenchrun.game.rules.hearing import ask
from trenchrun.game.state.acts import Act
from trenchrun.game.state.choices import Gun
from trenchrun.game.state.referee import Referee, Steps
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.terms import DamageCard, Face
from trenchrun.game.state.tokens import Token
from trenchrun.geometry.maneuvers import Colour
from trenchrun.language import N_


def _shelter_friends(cue: Cue[Gun], targets: list[Ship]) -> list[Ship]:
    sheltered = FRIENDS.within(1).that(lambda cue, ship: ship.pilot != cue.me.pilot)(cue)
    return [one for one in targets if one not in sheltered] if cue.me in targets else targets


def _pick_from_three(referee: Referee, cue: Cue[Deal]) -> Steps[None]:
    drawn = [referee.deck.draw(referee.dice) for _card in range(3)]
    options = sorted({card.value for card in drawn}, key=lambda card: (card != DamageCard.DIRECT_HIT, card))
    name = yield from ask(ChooseCard(cue.table, player_of(cue.me), options, cue.me, cue.key))
    assert name
    cue.it.card = DamageCard(name)
    drawn.remove(cue.it.card)
    referee.deck.discards += drawn


ABILITIES = (
    pilot(
        "wedgeantilles",
        N_("His target has 1 less agility."),
        at(TARGETS_AGILITY).add(-1),
    ),
    pilot(
        "lukeskywalker",
        N_("In defence, one of his focus results becomes an evade."),
        at(DEFENDER_CHANGES_DEFENCE).always(turn(Face.FOCUS, Face.EVADE)),
    ),
    pilot(
        "garvendreis",
        N_("A focus token that he spends can go to a friend within Range 2."),
        at(SPENT, of_kind(Token.FOCUS)).choosing(FRIENDS.within(2)).may(receive(Token.FOCUS, who=CHOSEN)),
    ),
    pilot(
        "biggsdarklighter",
        N_("For one round a game, a weapon that can reach him may not aim at friends at Range 1 of him."),
        at(COMBAT_STARTS, FRIENDS.within(1)).once_a_game().may(wise=ENEMY_SHIPS.within(3)),
        overhear(OPEN_TO_FIRE, in_effect).change(_shelter_friends),
    ),
    pilot(
        "hortonsalm",
        N_("His blanks can be rerolled in an attack at Range 2 or 3."),
        at(ATTACKER_CHANGES_ATTACK, at_range(2, 3)).offer(reroll(Face.BLANK)),
    ),
    pilot(
        "dutchvander",
        N_("Whenever he takes a lock, a friend within Range 2 can take one too."),
        at(LOCKED).choosing(FRIENDS.within(2).by(lambda cue, ship: bool(ship.locks))).may(lock(who=CHOSEN)),
    ),
    pilot(
        "howlrunner",
        N_("Friends at Range 1 of her get one die rerolled in each primary attack."),
        overhear(
            ATTACKER_CHANGES_ATTACK, ATTACKER.that(friendly, is_not(is_me)).within(1), with_primary
        ).offer(reroll(most=1)),
    ),
    pilot(
        "maulermithel", N_("His attacks at Range 1 have an extra die."), at(ATTACK_DICE, at_range(1)).add(1)
    ),
    pilot(
        "backstabber",
        N_("His attack has an extra die if he is not in the target's firing arc."),
        at(ATTACK_DICE, ~DEFENDER.that(has_me_in_arc)).add(1),
    ),
    pilot(
        "darkcurse",
        N_("Attacks on him get no focus tokens and no rerolls."),
        overhear(MAY_SPEND, defending, ~SUBJECT.that(is_me), lambda cue: cue.it is Token.FOCUS).forbid(),
        overhear(PAYMENTS, lambda cue: cue.it.target is cue.me and cue.it.gun.spends)
        .last()
        .change(lambda cue, ways: [way for way in ways if way.what is not Token.FOCUS]),
        overhear(MOST_REROLLS, defending, ~SUBJECT.that(is_me)).set(0),
    ),
    pilot(
        "nightbeast",
        N_("A green maneuver gives him a free focus action."),
        at(AFTER_MANEUVER, flew(Colour.GREEN)).do(perform_free(Act.FOCUS)),
    ),
    pilot(
        "wingedgundark",
        N_("At Range 1, one of his hits can become a critical."),
        at(ATTACKER_CHANGES_ATTACK, at_range(1)).offer(turn(Face.HIT, Face.CRITICAL)),
    ),
    pilot("darthvader", N_("His action step has two actions."), at(ACTIONS_IN_STEP).add(1)),
    pilot(
        "maarekstele",
        N_("He picks each face-up damage card that he deals, from three."),
        overhear(DRAWING_FACE_UP, lambda cue: cue.it.attack and not cue.it.card, attacking).do(
            _pick_from_three
        ),
        ships=("tieadvanced", "tiedefender"),
    ),
)
