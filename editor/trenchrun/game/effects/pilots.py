"""The pilot abilities of the core set and the first wave."""

from collections.abc import Sequence

from trenchrun.game.actions import perform
from trenchrun.game.choices import Action
from trenchrun.game.dice import turned
from trenchrun.game.events import CardUsed, Moved, TokensChanged
from trenchrun.game.hooks import Effect, Offer, Steps
from trenchrun.game.locks import take_lock
from trenchrun.game.modifying import ANY_DIE
from trenchrun.game.options import hindrance, lock_targets, may_act
from trenchrun.game.referee import Referee, ask
from trenchrun.game.requests import ChooseCard, ChooseShip, UseCard
from trenchrun.game.stats import friends_within, player_of, reaches
from trenchrun.game.table import Attack, Ship
from trenchrun.game.terms import Act, DamageCard, Face, Span, Token
from trenchrun.game.weapons import in_firing_arc
from trenchrun.geometry.maneuvers import Colour
from trenchrun.language import N_

BIGGS, GARVEN, DUTCH = "biggsdarklighter", "garvendreis", "dutchvander"
NIGHT_BEAST, MAAREK = "nightbeast", "maarekstele"


def choose_ship(
    referee: Referee, ship: Ship, card: str, among: list[Ship], unlikely: Sequence[Ship] = ()
) -> Steps[Ship | None]:
    """Lets the card's holder pick one of these, or none, and records the card's use if it does."""
    options = [*(other.id for other in among), None, *(other.id for other in unlikely)]
    name = yield from ask(ChooseShip(referee.table, player_of(ship), options, ship, card))
    if name is None:
        return None
    referee.emit(CardUsed(ship.id, card, name))
    return referee.table.by_id[name]


def _biggs(referee: Referee, ship: Ship) -> Steps[None]:
    table = referee.table
    if BIGGS not in ship.spent and friends_within(table, ship, 1):
        threatened = any(reaches(ship, other, 3) for other in table.ships if other.side is not ship.side)
        if (yield from ask(UseCard(table, player_of(ship), (threatened, not threatened), ship, BIGGS))):
            referee.emit(CardUsed(ship.id, BIGGS, span=Span.GAME))


def _biggs_draws_fire(ship: Ship, friend: Ship) -> bool:
    return (
        BIGGS in ship.active
        and friend.side is ship.side
        and friend.pilot != BIGGS
        and reaches(ship, friend, 1)
    )


def _garven(referee: Referee, ship: Ship) -> Steps[None]:
    if friend := (yield from choose_ship(referee, ship, GARVEN, friends_within(referee.table, ship, 2))):
        referee.emit(TokensChanged(friend.id, Token.FOCUS, 1))


def _dutch(referee: Referee, ship: Ship) -> Steps[None]:
    table = referee.table
    able = [friend for friend in friends_within(table, ship, 2) if lock_targets(table, friend)]
    if friend := (yield from choose_ship(referee, ship, DUTCH, sorted(able, key=lambda one: bool(one.lock)))):
        # The lock that Dutch took comes first, unless the friend already has one to keep.
        names = sorted((one.id for one in lock_targets(table, friend)), key=lambda name: name != ship.lock)
        options = [None, *names] if friend.lock else [*names, None]
        if name := (yield from ask(ChooseShip(table, player_of(ship), options, friend, DUTCH, to_lock=True))):
            yield from take_lock(referee, friend, table.by_id[name], granted_by=DUTCH)


def _night_beast(referee: Referee, ship: Ship, moved: Moved) -> Steps[None]:
    table = referee.table
    if (
        moved.maneuver.colour is Colour.GREEN
        and may_act(table, ship)
        and not hindrance(table, ship, Act.FOCUS)
    ):
        referee.emit(CardUsed(ship.id, NIGHT_BEAST))
        yield from perform(referee, ship, Action(Act.FOCUS), free=True)


def _howlrunner(ship: Ship, attack: Attack) -> Offer | None:
    return Offer(reroll=ANY_DIE, most=1) if not attack.weapon and reaches(ship, attack.attacker, 1) else None


def _maarek(referee: Referee, ship: Ship) -> Steps[DamageCard]:
    drawn = [referee.deck.draw(referee.dice) for _card in range(3)]
    options = sorted({card.value for card in drawn}, key=lambda card: (card != DamageCard.DIRECT_HIT, card))
    referee.emit(CardUsed(ship.id, MAAREK))
    name = yield from ask(ChooseCard(referee.table, player_of(ship), options, ship, MAAREK))
    assert name
    drawn.remove(chosen := DamageCard(name))
    referee.deck.discards += drawn
    return chosen


_HIT_TO_CRITICAL = Offer(lambda faces: turned(faces, Face.HIT, Face.CRITICAL, 1))

PILOTS = (
    Effect("wedgeantilles", N_("His target has 1 less agility."), defender_agility=-1),
    Effect(
        "lukeskywalker",
        N_("In defence, one of his focus results becomes an evade."),
        defending=Offer(lambda faces: turned(faces, Face.FOCUS, Face.EVADE, 1), automatic=True),
    ),
    Effect(
        GARVEN,
        N_("A focus token that he spends can go to a friend within Range 2."),
        after_spending_focus=_garven,
    ),
    Effect(
        BIGGS,
        N_("For one round a game, a weapon that can reach him may not aim at friends at Range 1 of him."),
        combat_start=_biggs,
        draws_fire=_biggs_draws_fire,
    ),
    Effect(
        "hortonsalm",
        N_("His blanks can be rerolled in an attack at Range 2 or 3."),
        attacking=lambda ship, attack: Offer(reroll=(Face.BLANK,)) if attack.range >= 2 else None,
    ),
    Effect(
        DUTCH, N_("Whenever he takes a lock, a friend within Range 2 can take one too."), after_locking=_dutch
    ),
    Effect(
        "howlrunner",
        N_("Friends at Range 1 of her get one die rerolled in each primary attack."),
        friend_attacking=_howlrunner,
    ),
    Effect(
        "maulermithel",
        N_("His attacks at Range 1 have an extra die."),
        extra_dice=lambda table, ship, target, band: band == 1,
    ),
    Effect(
        "backstabber",
        N_("His attack has an extra die if he is not in the target's firing arc."),
        extra_dice=lambda table, ship, target, band: not in_firing_arc(table, target, ship),
    ),
    Effect(
        "darkcurse", N_("Attacks on him get no focus tokens and no rerolls."), denies_focus_and_rerolls=True
    ),
    Effect(NIGHT_BEAST, N_("A green maneuver gives him a free focus action."), after_maneuver=_night_beast),
    Effect(
        "wingedgundark",
        N_("At Range 1, one of his hits can become a critical."),
        attacking=lambda ship, attack: _HIT_TO_CRITICAL if attack.range == 1 else None,
    ),
    Effect("darthvader", N_("His action step has two actions."), extra_actions=1),
    Effect(MAAREK, N_("He picks each face-up damage card that he deals, from three."), draws_face_up=_maarek),
)
