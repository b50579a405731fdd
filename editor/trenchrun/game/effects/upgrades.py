"""The upgrades of the core set and the first wave."""

from trenchrun.cards.catalogue import PROTON_TORPEDOES
from trenchrun.game.actions import offer_action, perform
from trenchrun.game.choices import Action
from trenchrun.game.damage import turn_face_down
from trenchrun.game.deck import PILOT_TRAIT
from trenchrun.game.dice import GREEN, Faces, turned
from trenchrun.game.effects.pilots import choose_ship
from trenchrun.game.events import CardUsed, LockRemoved, Moved, Repaired, SkillLent, TokensChanged
from trenchrun.game.hooks import CardAction, Effect, Offer, Ordnance, Steps
from trenchrun.game.locks import take_lock
from trenchrun.game.options import has_icon, hindrance, may_act
from trenchrun.game.referee import Referee, ask
from trenchrun.game.requests import ChooseCard
from trenchrun.game.stats import friends_within, player_of, skill
from trenchrun.game.table import Ship, Table
from trenchrun.game.terms import Act, DamageCard, Face, Roll, Span, Token
from trenchrun.geometry.maneuvers import Colour
from trenchrun.language import N_

R2_D2, R2_F2, R5_D8, R5_K6, R5 = "r2d2", "r2f2", "r5d8", "r5k6", "r5astromech"
SWARM_TACTICS, EXPERT_HANDLING, MARKSMANSHIP = "swarmtactics", "experthandling", "marksmanship"


def _for_the_round(card: str) -> CardAction:
    return CardAction(lambda referee, ship, target: referee.emit(CardUsed(ship.id, card, span=Span.ROUND)))


def _r2_d2(referee: Referee, ship: Ship, moved: Moved) -> None:
    if moved.maneuver.colour is Colour.GREEN and ship.shields < ship.stats.shields:
        referee.emit(CardUsed(ship.id, R2_D2))
        referee.emit(Repaired(ship.id, shields=1))


def _r5_d8(referee: Referee, ship: Ship, target: str) -> None:
    if referee.roll(ship, GREEN, 1, Roll.CARD, R5_D8) != (Face.BLANK,):
        referee.emit(Repaired(ship.id, hull=1))
        referee.deck.discard_face_down(ship.id, 1)


def _r5_k6(referee: Referee, ship: Ship, target: Ship) -> Steps[None]:
    if referee.roll(ship, GREEN, 1, Roll.CARD, R5_K6) == (Face.EVADE,):
        yield from take_lock(referee, ship, target)


def _r5(referee: Referee, ship: Ship) -> Steps[None]:
    cards = [card.value for card in dict.fromkeys(ship.face_up) if card not in PILOT_TRAIT]
    if name := (yield from ask(ChooseCard(referee.table, player_of(ship), [*cards, None], ship, R5))):
        referee.emit(CardUsed(ship.id, R5))
        turn_face_down(referee, ship, DamageCard(name))


def _juniors(table: Table, ship: Ship, farthest: int) -> list[Ship]:
    return sorted(
        (one for one in friends_within(table, ship, farthest) if skill(one) < skill(ship)), key=skill
    )


def _swarm_tactics(referee: Referee, ship: Ship) -> Steps[None]:
    juniors = _juniors(referee.table, ship, 1)
    seniors = [one for one in friends_within(referee.table, ship, 1) if skill(one) > skill(ship)]
    if friend := (yield from choose_ship(referee, ship, SWARM_TACTICS, juniors, unlikely=seniors)):
        referee.emit(SkillLent(friend.id, skill(ship)))


def _squad_leader(referee: Referee, ship: Ship, target: str) -> Steps[None]:
    yield from offer_action(referee, referee.table.by_id[target], free=True)


def _expert_handling(referee: Referee, ship: Ship, target: str) -> Steps[None]:
    yield from perform(referee, ship, Action(Act.BARREL_ROLL), free=True)
    if not has_icon(ship, Act.BARREL_ROLL):
        referee.emit(TokensChanged(ship.id, Token.STRESS, 1))
    hunters = [other for other in referee.table.ships if other.lock == ship.id]
    if hunter := (yield from choose_ship(referee, ship, EXPERT_HANDLING, hunters)):
        referee.emit(LockRemoved(hunter.id, ship.id))


def _marksman(faces: Faces) -> Faces:
    return turned(turned(faces, Face.FOCUS, Face.CRITICAL, 1), Face.FOCUS, Face.HIT)


def _one_die(old: Face, new: Face) -> Offer:
    return Offer(lambda faces: turned(faces, old, new, 1), automatic=True)


UPGRADES = (
    Effect(
        PROTON_TORPEDOES,
        N_("One shot, which costs the lock. One focus result becomes a critical."),
        weapon=Ordnance(one_use=True, offer=_one_die(Face.FOCUS, Face.CRITICAL), proton_torpedo=True),
    ),
    Effect(
        "concussionmissiles",
        N_("One shot, which costs the lock. One blank becomes a hit."),
        weapon=Ordnance(one_use=True, offer=_one_die(Face.BLANK, Face.HIT)),
    ),
    Effect(
        "clustermissiles",
        N_("One shot, which costs the lock, and makes two attacks on the target."),
        weapon=Ordnance(one_use=True, attacks=2),
    ),
    Effect(
        "ioncannonturret",
        N_("Fires all round. Whatever the dice show, a hit is 1 damage and an ion token."),
        weapon=Ordnance(ion=True),
    ),
    Effect("r2astromech", N_("Its maneuvers of speed 1 and 2 are green.")),  # The dial holds them.
    Effect(R2_D2, N_("Each green maneuver brings back a lost shield."), after_maneuver=_r2_d2),
    Effect(
        R2_F2,
        N_("An action gives 1 more agility for the round."),
        action=_for_the_round(R2_F2),
        agility=lambda ship: R2_F2 in ship.active,
    ),
    Effect(
        R5_D8,
        N_("An action rolls a green die; anything but a blank mends one face-down damage card."),
        action=CardAction(_r5_d8, lambda table, ship: [""] if ship.face_down else []),
    ),
    Effect(
        R5_K6,
        N_("A spent lock comes back, for a later attack, if a green die shows an evade."),
        after_spending_lock=_r5_k6,
    ),
    Effect(R5, N_("Each End phase, one Ship damage card can be turned face down."), end_phase=_r5),
    Effect(
        "determination",
        N_("Face-up Pilot damage cards are thrown away, and do no damage."),
        discards=PILOT_TRAIT.__contains__,
    ),
    Effect(
        SWARM_TACTICS,
        N_("One friend at Range 1 can fight this Combat phase at this pilot's skill."),
        combat_start=_swarm_tactics,
    ),
    Effect(
        "squadleader",
        N_("An action gives a free action to a friend of lower skill within Range 2."),
        action=CardAction(
            _squad_leader,
            lambda table, ship: [one.id for one in _juniors(table, ship, 2) if may_act(table, one)],
        ),
    ),
    Effect(
        EXPERT_HANDLING,
        N_("An action barrel rolls and shakes off one lock. A ship without the icon is stressed by it."),
        action=CardAction(
            _expert_handling, lambda table, ship: [] if hindrance(table, ship, Act.BARREL_ROLL) else [""]
        ),
    ),
    Effect(
        MARKSMANSHIP,
        N_(
            "After its action, this round's attacks turn one focus result to a critical and the rest to hits."
        ),
        action=_for_the_round(MARKSMANSHIP),
        attacking=lambda ship, attack: Offer(_marksman) if MARKSMANSHIP in ship.active else None,
    ),
)
