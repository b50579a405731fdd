"""The timing hooks through which cards act. The rules call these, and name no card."""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from trenchrun.cards.card import Slot
from trenchrun.cards.catalogue import upgrades
from trenchrun.game.dice import Faces
from trenchrun.game.events import Moved
from trenchrun.game.table import Attack, Ship, Table
from trenchrun.game.terms import DamageCard
from trenchrun.geometry.maneuvers import Maneuver

if TYPE_CHECKING:
    from trenchrun.game.referee import Referee
    from trenchrun.game.requests import Request

T = TypeVar("T")
Steps = Generator["Request[Any]", Any, T]
"""A piece of play: it yields requests, and is sent their answers."""
Outcome = Steps[None] | None
"""What a hook gives back. One that asks nothing can be a plain function."""


class Offer(NamedTuple):
    """A change to the dice that a card allows once in an attack: it turns them, or rerolls them."""

    turn: Callable[[Faces], Faces] | None = None
    reroll: Faces = ()
    """The results that it may reroll."""
    most: int = 99
    automatic: bool = False
    """It can only help, so nobody is asked."""


class CardAction(NamedTuple):
    perform: Callable[["Referee", Ship, str], Outcome]
    targets: Callable[[Table, Ship], Sequence[str]] = lambda table, ship: ("",)
    """The ids that it may name: just "" if it names none, and nothing if it cannot be performed."""


class Ordnance(NamedTuple):
    """How a secondary weapon works, beyond the dice, range and arc that are printed on it."""

    one_use: bool = False
    """Firing it spends the target lock and discards the card."""
    attacks: int = 1
    offer: Offer | None = None
    ion: bool = False
    """A hit deals 1 damage and an ion token in place of the dice; M6 against emplacements."""
    proton_torpedo: bool = False


@dataclass(frozen=True, slots=True)
class Effect:
    """What one card does. The ship that each hook is given is the one that holds the card."""

    card: str
    summary: str

    skill: Callable[[Ship], int | None] | None = None
    agility: Callable[[Ship], int] | None = None
    primary_dice: int = 0
    damage: int = 1
    """What a face-up damage card counts for."""
    silences_pilot: bool = False

    recolour: Callable[[Maneuver], Maneuver] | None = None
    after_maneuver: Callable[["Referee", Ship, Moved], Outcome] | None = None
    extra_actions: int = 0
    blocks_action_bar: bool = False
    action: CardAction | None = None
    after_locking: Callable[["Referee", Ship], Outcome] | None = None

    combat_start: Callable[["Referee", Ship], Outcome] | None = None
    weapon: Ordnance | None = None
    draws_fire: Callable[[Ship, Ship], bool] | None = None
    """Whether this friend may not be attacked while the ship itself can be."""
    extra_dice: Callable[[Table, Ship, Ship, int], int] | None = None
    """Given the defender and the range."""
    blinds: bool = False
    defender_agility: int = 0
    attacking: Callable[[Ship, Attack], Offer | None] | None = None
    friend_attacking: Callable[[Ship, Attack], Offer | None] | None = None
    defending: Offer | None = None
    denies_focus_and_rerolls: bool = False
    after_spending_focus: Callable[["Referee", Ship], Outcome] | None = None
    after_spending_lock: Callable[["Referee", Ship, Ship], Outcome] | None = None
    after_attacking: Callable[["Referee", Ship], Outcome] | None = None

    draws_face_up: Callable[["Referee", Ship], Steps[DamageCard]] | None = None
    """Picks the face-up card that the ship's attack deals."""
    discards: Callable[[DamageCard], bool] | None = None
    when_dealt: Callable[["Referee", Ship], Outcome] | None = None

    end_phase: Callable[["Referee", Ship], Outcome] | None = None


@cache
def known_effects() -> Mapping[str, Effect]:
    """By card id. A pilot and a crew card can share an id, so a ship's own cards are looked up apart."""
    # Imported late, because the effects are written with the rules that call them.
    from trenchrun.game.effects import EFFECTS

    return {effect.card: effect for effect in EFFECTS}


def pilot_effect(pilot: str) -> Effect | None:
    from trenchrun.game.effects import PILOTS

    return next((effect for effect in PILOTS if effect.card == pilot), None)


def upgrade_effect(upgrade: str) -> Effect | None:
    from trenchrun.game.effects import UPGRADES

    return next((effect for effect in UPGRADES if effect.card == upgrade), None)


def effects_of(ship: Ship) -> tuple[Effect, ...]:
    """Those of its pilot, its upgrades and its face-up damage, in that order."""
    return _effects(ship.pilot, ship.upgrades, ship.face_up)


def is_silenced(ship: Ship, upgrade: str) -> bool:
    return upgrades()[upgrade].slot is Slot.ELITE and any(e.silences_pilot for e in effects_of(ship))


@lru_cache(maxsize=4096)
def _effects(pilot: str, carried: tuple[str, ...], face_up: tuple[DamageCard, ...]) -> tuple[Effect, ...]:
    damage = [known_effects()[card] for card in face_up]
    fitted = list(filter(None, map(upgrade_effect, dict.fromkeys(carried))))
    if any(effect.silences_pilot for effect in damage):
        return (*(effect for effect in fitted if upgrades()[effect.card].slot is not Slot.ELITE), *damage)
    return (*filter(None, [pilot_effect(pilot)]), *fitted, *damage)
