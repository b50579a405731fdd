"""What the weighing takes things to be worth, in the points of `Weights`. They are set by hand."""

DOUBT = 0.015
"""What a choice must gain over the one that is offered first."""
TRUST = 0.3
"""The same, where that one puts a card into effect, for what may come of it unforeseen."""
SLIGHT = 0.02
"""Fire that is worth fewer points is not looked into."""
TOKEN = 0.02
"""A helpful token with no fire in sight."""
TOKEN_KEPT = 0.15
"""More for one that a card keeps for a later round."""
LEAST_TOLL = 0.1
"""An action that is worth less is not tried against a card's price for it."""
AFFLICTION = 0.15
"""A harmful token that the dice do not show."""
CLOAK, CLOAK_IN_TRENCH = 0.4, 1.0
"""A cloak token. To fire again its ship must first jump, which seldom leads where it wants to go."""
BREAKING_RANKS = 3.0
"""Changing the dial of a ship in a charge."""
SHOT_TO_COME = 1.0
"""A round's attack, before the dials show whether there will be one."""
LOCK_KEPT = 0.04
"""A target lock, as a share of one damage to its target."""
STAYS_IN_REACH = 0.5
"""The chance that a ship which has yet to move is still in a missile's reach when it has."""
LOCK_ON_PORT = 40.0
"""A torpedo carrier's lock on a port that it has in sight."""
CARD = 0.04
"""An upgrade that is still held, for each squad point."""
CHARGE = 0.15
"""A token that lies on a card, or a use that is allowed once in a game."""
BLESSING, CURSE = 0.15, 0.4
"""A status from a friend, and one from an enemy."""
FACE_UP = 0.3
"""A face-up damage card, as a share of one damage. It counts twice if it can do more."""
ONE_DIE = 0.3
"""A die more or less, as a share of the fire that it bears on."""
NO_ACTION_BAR = 1.0
"""Losing the use of the action bar; three times that for a runner."""
SKILL = 0.02
"""A point of skill, as a share of the fire given and taken."""
FIRST_STRESS, MORE_STRESS = 0.5, 0.8
"""As shares of what stress from a red maneuver costs. One token is cleared in time for the next action."""
DAMAGE = 0.8
"""All of a ship's health, as a share of its worth. The rest is for finishing it."""
MENDING = 0.6
"""A shield that a maneuver would bring back, as a share of the ship's worth for each point of its health."""
FAVOUR = 0.25
"""An action, a token or a lock that a maneuver would bring."""
