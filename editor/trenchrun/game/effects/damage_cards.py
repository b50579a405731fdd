"""What the core set's damage cards do while they are face up."""

from trenchrun.cards.catalogue import upgrades
from trenchrun.game.damage import harm, suffer, turn_face_down
from trenchrun.game.dice import RED
from trenchrun.game.events import CardUsed, Moved, TokensChanged, UpgradeDiscarded
from trenchrun.game.hooks import CardAction, Effect, Steps
from trenchrun.game.referee import Referee, ask
from trenchrun.game.requests import ChooseCard
from trenchrun.game.stats import player_of
from trenchrun.game.table import Ship
from trenchrun.game.terms import DamageCard as Card
from trenchrun.game.terms import Face, Harm, Roll, Token
from trenchrun.game.weapons import secondary_guns
from trenchrun.geometry.maneuvers import Bearing, Colour, Maneuver
from trenchrun.language import N_


def _rolls(referee: Referee, ship: Ship, card: Card, *wanted: Face) -> bool:
    return referee.roll(ship, RED, 1, Roll.CARD, card.value)[0] in wanted


def _mended_on(card: Card, *faces: Face) -> CardAction:
    """An action that turns the card down: on one of these results, or with no roll if none is named."""

    def mend(referee: Referee, ship: Ship, target: str) -> None:
        if not faces or _rolls(referee, ship, card, *faces):
            turn_face_down(referee, ship, card)

    return CardAction(mend)


def _console_fire(referee: Referee, ship: Ship) -> Steps[None]:
    if _rolls(referee, ship, Card.CONSOLE_FIRE, Face.HIT):
        yield from harm(referee, ship, 1, 0, Harm.DAMAGE_CARD)


def _cockpit(ship: Ship) -> int | None:
    card = Card.DAMAGED_COCKPIT
    return 0 if ship.face_up.count(card) > ship.fresh_damage.count(card) else None


def _engine(maneuver: Maneuver) -> Maneuver:
    turning = maneuver.bearing in (Bearing.TURN_LEFT, Bearing.TURN_RIGHT)
    return maneuver._replace(colour=Colour.RED) if turning else maneuver


def _explosion(referee: Referee, ship: Ship) -> Steps[None]:
    if _rolls(referee, ship, Card.MINOR_EXPLOSION, Face.HIT):
        yield from suffer(referee, ship, 1, 0, Harm.DAMAGE_CARD)
    turn_face_down(referee, ship, Card.MINOR_EXPLOSION)


def _hull_breach(referee: Referee, ship: Ship, moved: Moved) -> Steps[None]:
    if moved.maneuver.colour is Colour.RED and _rolls(referee, ship, Card.MINOR_HULL_BREACH, Face.HIT):
        yield from harm(referee, ship, 1, 0, Harm.DAMAGE_CARD)


def _munitions(referee: Referee, ship: Ship) -> Steps[None]:
    card, known = Card.MUNITIONS_FAILURE, secondary_guns()
    weapons = [
        name for name in dict.fromkeys(ship.upgrades) if name in upgrades() and upgrades()[name].weapon
    ]
    weapons.sort(key=lambda name: name in known and known[name].ordnance.proton_torpedo)
    if weapons and (
        lost := (yield from ask(ChooseCard(referee.table, player_of(ship), weapons, ship, card)))
    ):
        referee.emit(UpgradeDiscarded(ship.id, lost))
    turn_face_down(referee, ship, card)


def _stunned(referee: Referee, ship: Ship, moved: Moved) -> Steps[None]:
    if moved.bumped or moved.obstacles:
        referee.emit(CardUsed(ship.id, Card.STUNNED_PILOT.value))
        yield from harm(referee, ship, 1, 0, Harm.DAMAGE_CARD)


def _thrust_fire(referee: Referee, ship: Ship) -> None:
    referee.emit(TokensChanged(ship.id, Token.STRESS, 1))
    turn_face_down(referee, ship, Card.THRUST_CONTROL_FIRE)


DAMAGE_CARDS = (
    Effect(
        Card.BLINDED_PILOT,
        N_("Its next attack has no dice."),
        blinds=True,
        after_attacking=lambda referee, ship: turn_face_down(referee, ship, Card.BLINDED_PILOT),
    ),
    Effect(
        Card.CONSOLE_FIRE,
        N_("Each Combat phase opens with a red die, and a hit is 1 damage. An action puts the fire out."),
        combat_start=_console_fire,
        action=_mended_on(Card.CONSOLE_FIRE),
    ),
    Effect(Card.DAMAGED_COCKPIT, N_("Its skill is 0 from the next round on."), skill=_cockpit),
    Effect(Card.DAMAGED_ENGINE, N_("Its left and right turns are red."), recolour=_engine),
    Effect(
        Card.DAMAGED_SENSOR_ARRAY,
        N_("Its action bar is out of use. An action mends it if a red die shows a hit."),
        blocks_action_bar=True,
        action=_mended_on(Card.DAMAGED_SENSOR_ARRAY, Face.HIT),
    ),
    Effect(Card.DIRECT_HIT, N_("It is worth 2 damage."), damage=2),
    Effect(Card.INJURED_PILOT, N_("Its pilot ability and elite upgrades stop working."), silences_pilot=True),
    Effect(
        Card.MINOR_EXPLOSION,
        N_("A red die is rolled once, and a hit is 1 more damage."),
        when_dealt=_explosion,
    ),
    Effect(
        Card.MINOR_HULL_BREACH,
        N_("Each red maneuver costs a red die, and a hit is 1 damage."),
        after_maneuver=_hull_breach,
    ),
    Effect(
        Card.MUNITIONS_FAILURE,
        N_("It loses one secondary weapon, of its player's choice."),
        when_dealt=_munitions,
    ),
    Effect(
        Card.STRUCTURAL_DAMAGE,
        N_("It has 1 less agility. An action mends it if a red die shows a hit."),
        agility=lambda ship: -1,
        action=_mended_on(Card.STRUCTURAL_DAMAGE, Face.HIT),
    ),
    Effect(
        Card.STUNNED_PILOT,
        N_("Flying into a ship or an obstacle costs it 1 damage."),
        after_maneuver=_stunned,
    ),
    Effect(Card.THRUST_CONTROL_FIRE, N_("It takes one stress token."), when_dealt=_thrust_fire),
    Effect(
        Card.WEAPON_MALFUNCTION,
        N_("Its primary weapon has 1 less die. An action mends it if a red die shows a hit or a critical."),
        primary_dice=-1,
        action=_mended_on(Card.WEAPON_MALFUNCTION, Face.HIT, Face.CRITICAL),
    ),
)
