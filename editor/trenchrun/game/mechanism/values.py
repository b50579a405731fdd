"""Every value that an ability can change. Each is about one ship, which its note names if there is doubt."""

from typing import NamedTuple

from trenchrun.cards.card import ActionIcon
from trenchrun.game.mechanism.clauses import Value
from trenchrun.game.state.acts import Act
from trenchrun.game.state.attack import Attack
from trenchrun.game.state.bombs import Bomb, BombKind
from trenchrun.game.state.choices import Action, Claim, Dial, Gun, Instead, Route, Shot
from trenchrun.game.state.dice import Cancelling
from trenchrun.game.state.events import Moved
from trenchrun.game.state.roster import Listener
from trenchrun.game.state.ship import Ship
from trenchrun.game.state.terms import Hindrance, Roll
from trenchrun.game.state.tokens import Token
from trenchrun.geometry.blocks import Block
from trenchrun.geometry.maneuvers import Bearing, Maneuver
from trenchrun.geometry.ranges import AnyArc


class Flight(NamedTuple):
    """A maneuver that has been flown."""

    moved: Moved
    from_trench: bool


class Release(NamedTuple):
    kind: BombKind
    revealing: bool = False
    """By its own card, as the dial is revealed."""


class Aim(NamedTuple):
    attacker: Ship
    gun: Gun
    target: Ship


class Proposal(NamedTuple):
    """A change to the dice of one colour, by an ability's key or a kind of token."""

    attack: Attack
    roll: Roll
    source: str


class Payment(NamedTuple):
    """A token of `ship`'s, or its target lock on the other ship of the attack."""

    ship: Ship
    what: Token | Act


# A ship's figures.
SKILL = Value[None, int]("skill")
AGILITY = Value[None, int]("agility")
PRIMARY_DICE = Value[None, int]("primary weapon value")
REACH_TO_FRIENDS = Value[None, int]("reach to friends")
"""How far away a friend counts as being at Range 1, for its actions and upgrades."""

# Flying.
DEPLOYMENT_ZONES = Value[None, list[Block]]("deployment zones")
DEPLOYS_THERE = Value[Block, bool]("may deploy there")
"""Asked of each place in a zone whose id is `BY_A_CARD`."""
BY_A_CARD = "by a card"
MANEUVERS = Value[None, tuple[Maneuver, ...]]("maneuvers")
"""The maneuvers of its dial, in the colours that they have for it."""
DIALS = Value[None, tuple[Dial, ...]]("dials")
"""What may be set in the Planning phase."""
AS_FLOWN = Value[None, Dial]("as flown")
"""What a revealed dial comes to, before stress is looked at."""
FLIES_RED_WHILE_STRESSED = Value[None, bool]("flies red while stressed")
STEERING = Value[Dial, float]("steering")
"""How far the player may angle or slide the maneuver."""
IGNORES_OBSTACLES = Value[None, bool]("ignores obstacles")
SLIDES_OVER_OBSTACLES = Value[None, bool]("may boost or barrel roll over obstacles")
"""It suffers them as usual, unless it ignores them."""
BOOSTS = Value[None, tuple[Bearing, ...]]("boost templates")
ROLLS = Value[None, tuple[Maneuver, ...]]("barrel roll templates")

# Actions.
ACTION_BAR = Value[None, tuple[ActionIcon, ...]]("action bar")
BORROWED_ACTIONS = Value[None, tuple[Listener, ...]]("actions of other ships' cards")
SKIPS_ACTION = Value[Flight, Hindrance | None]("skips its action")
ACTIONS_IN_STEP = Value[None, int]("actions in its action step")
MAY_ACT = Value[None, bool]("may act")
ACTS_WHILE_STRESSED = Value[Action, bool]("acts while stressed")
BARRED = Value[Act, str | None]("barred from an action")
"""The reason, as a message still to be translated."""

# Bombs and cloaks.
DROPS = Value[Release, tuple[Route, ...]]("bomb templates")
IGNORES_BOMB = Value[Bomb, bool]("ignores a bomb")
DECLOAKS = Value[None, tuple[Route, ...]]("decloak templates")

# Tokens and locks.
MOST_TOKENS = Value[Token, int]("most tokens")
KEEPS_TOKENS = Value[Token, bool]("keeps tokens past the End phase")
MAY_SPEND = Value[Token | Act, bool]("may spend")
LENDERS = Value[Token | Act, list[Claim]]("lenders")
"""The ships whose tokens of this kind it may spend in its attacks, each with the card that allows it."""
MOST_LOCKS = Value[None, int]("most ships locked")
LOCKS_ON_ONE = Value[None, int]("most locks on one ship")
MAY_LOCK = Value[Ship, bool]("may lock")
"""However the lock is acquired."""
LOCKABLE = Value[None, list[Ship]]("lockable ships")

# Choosing a target.
FIGHTS = Value[None, bool]("takes part in the Combat phase")
TURNS_TO_FIRE = Value[None, int]("turns to fire")
HOLDS_FIRE = Value[None, Hindrance | None]("cannot attack")
WEAPONS = Value[None, tuple[Gun, ...]]("weapons")
FIRING_ARCS = Value[None, list[AnyArc]]("firing arcs")
ENEMIES = Value[float, list[Ship]]("enemies")
"""What it may attack or lock. Those that are farther than so many millimetres need not be added."""
PAYMENTS = Value[Aim, list[Payment]]("payments")
"""The ways to meet what a weapon needs. About the attacker."""
TOUCHING = Value[Aim, bool]("touching")
"""Whether touching keeps the attacker from this target. About the attacker."""
PROTECTED = Value[Aim, str | None]("protected")
"""Why the target may not be attacked so, as a message still to be translated. About the target."""
SHOT = Value[Aim, Shot | None]("shot")
"""The range and the obstruction, or None if it is out of reach. About the target."""
OPEN_TO_FIRE = Value[Gun, list[Ship]]("open to fire")
"""Of the ships that a weapon reaches, those that it may be aimed at. About the attacker."""
CHOOSES_TARGETS = Value[None, bool]("chooses its targets")
PRIZED = Value[None, bool]("prized")
"""Whether a shot at it is offered before any other."""

# An attack. Those about dice are about the ship that rolls them.
ATTACK_DICE = Value[Attack, int]("attack dice")
TARGETS_AGILITY = Value[Attack, int]("target's agility")
"""About the attacker, whose cards change it before the defender's do."""
DEFENDERS_AGILITY = Value[Attack, int]("defender's agility")
DEFENCE_DICE = Value[Attack, int]("defence dice")
RANGE_BONUS = Value[Attack, int]("range bonus")
MAY_CHANGE_DICE = Value[Attack, bool]("may change dice")
"""About the ship that would change them."""
MODIFIABLE = Value[Proposal, bool]("dice can be changed")
"""Whoever would change them."""
MOST_REROLLS = Value[Attack, int]("most rerolls")
"""How many of its own dice the ship may reroll in all."""
CANCELLING = Value[Attack, Cancelling]("how evades cancel")
"""About the attacker."""
HITS_ANYWAY = Value[Attack, bool]("hits anyway")
"""About the defender."""
INSTEAD = Value[Attack, Instead | None]("effect in place of the dice")
"""About the defender."""

# Damage.
READS_DAMAGE_CARDS = Value[None, bool]("takes face-up damage cards")
