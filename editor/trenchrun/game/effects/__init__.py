"""What the cards do. To add a card, add its `Effect` to one of these tables."""

from trenchrun.game.effects.damage_cards import DAMAGE_CARDS
from trenchrun.game.effects.pilots import PILOTS
from trenchrun.game.effects.upgrades import UPGRADES

__all__ = ["EFFECTS", "PILOTS", "UPGRADES"]

EFFECTS = (*PILOTS, *UPGRADES, *DAMAGE_CARDS)
