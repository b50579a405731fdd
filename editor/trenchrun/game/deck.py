"""The core set's 33-card damage deck, which all ships share."""

from dataclasses import dataclass, field

from trenchrun.game.dice import Dice
from trenchrun.game.terms import DamageCard

FULL_DECK = tuple(card for card in DamageCard for _copy in range(7 if card is DamageCard.DIRECT_HIT else 2))
PILOT_TRAIT = frozenset(
    {DamageCard.BLINDED_PILOT, DamageCard.DAMAGED_COCKPIT, DamageCard.INJURED_PILOT, DamageCard.STUNNED_PILOT}
)
"""The others have the Ship trait."""


@dataclass
class Deck:
    """The cards that the players cannot see. The pile has no order: each draw is made at random."""

    pile: list[DamageCard] = field(default_factory=lambda: list(FULL_DECK))
    discards: list[DamageCard] = field(default_factory=list)
    face_down: dict[str, list[DamageCard]] = field(default_factory=dict)
    """By the ship that holds them."""

    def draw(self, dice: Dice) -> DamageCard:
        if not self.pile:
            # With every card on a ship, the players would fetch a second deck.
            self.pile, self.discards = self.discards or list(FULL_DECK), []
        return self.pile.pop(dice.below(len(self.pile)))

    def lay_face_down(self, ship: str, card: DamageCard) -> None:
        self.face_down.setdefault(ship, []).append(card)

    def discard_face_down(self, ship: str, count: int) -> None:
        held = self.face_down.get(ship, [])
        self.discards += held[:count]
        del held[:count]
        if not held:
            self.face_down.pop(ship, None)

    def copy(self) -> "Deck":
        held = {ship: list(cards) for ship, cards in self.face_down.items()}
        return Deck(list(self.pile), list(self.discards), held)
