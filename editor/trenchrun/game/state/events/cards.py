"""Tokens, target locks, and the use of cards."""

from dataclasses import replace

from trenchrun.cards.card import Grants
from trenchrun.cards.catalogue import upgrades
from trenchrun.game.state.events.base import Event, Signed, event
from trenchrun.game.state.ship import Held, Ship, less_one
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import Span
from trenchrun.game.state.tokens import Token


@event
class TokensChanged(Event):
    ship: str
    token: Token
    change: Signed

    def apply(self, table: Table) -> None:
        table.by_id[self.ship].add_tokens(self.token, self.change)


@event
class Locked(Event):
    """The lock takes the place of any others, unless the ship `keeps` them."""

    ship: str
    target: str
    keeps: bool = False

    def apply(self, table: Table) -> None:
        ship = table.by_id[self.ship]
        ship.locks = (*ship.locks, self.target) if self.keeps else (self.target,)


@event
class LockRemoved(Event):
    ship: str
    target: str
    spent: bool = False

    def apply(self, table: Table) -> None:
        ship = table.by_id[self.ship]
        ship.locks = less_one(ship.locks, self.target)
        if self.spent and table.attack:
            table.attack.spent_locks += (ship.id,)


@event
class CardUsed(Event):
    """A pilot's ability, an upgrade or a face-up damage card takes effect."""

    ship: str
    card: str
    target: str = ""
    span: Span = Span.INSTANT

    def apply(self, table: Table) -> None:
        if self.span is Span.INSTANT:
            return
        ship = table.by_id[self.ship]
        if self.span is Span.ATTACK and table.attack:
            table.attack.triggered += ((ship.id, self.card),)
        else:
            ship.active += (self.card,)
        if self.span is Span.GAME:
            ship.spent += (self.card,)


@event
class SkillLent(Event):
    """Until the end of the phase."""

    ship: str
    skill: int

    def apply(self, table: Table) -> None:
        table.by_id[self.ship].lent_skill = self.skill
        table.roster.revision += 1


@event
class UpgradeDiscarded(Event):
    ship: str
    card: str

    def apply(self, table: Table) -> None:
        ship = table.by_id[self.ship]
        ship.upgrades = less_one(ship.upgrades, self.card)
        _refit(ship, self.card, -1)


def _refit(ship: Ship, card: str, sign: int) -> None:
    """The hull and the shields that an upgrade adds come and go with it."""
    grants = upgrades()[card].grants if card in upgrades() else Grants()
    if grants.hull or grants.shields:
        hull, shields = ship.stats.hull + sign * grants.hull, ship.stats.shields + sign * grants.shields
        ship.stats = replace(ship.stats, hull=max(1, hull), shields=max(0, shields))
        ship.shields = min(ship.shields, ship.stats.shields)


@event
class UpgradeFitted(Event):
    """A discarded card comes back, or a new one is taken on."""

    ship: str
    card: str

    def apply(self, table: Table) -> None:
        table.by_id[self.ship].upgrades += (self.card,)
        _refit(table.by_id[self.ship], self.card, 1)


@event
class CardFlipped(Event):
    """A card with two sides is turned over."""

    ship: str
    card: str

    def apply(self, table: Table) -> None:
        ship = table.by_id[self.ship]
        was = self.card in ship.flipped
        ship.flipped = less_one(ship.flipped, self.card) if was else (*ship.flipped, self.card)


@event
class StockChanged(Event):
    """Tokens are put on a card, or taken off it."""

    ship: str
    card: str
    change: Signed

    def apply(self, table: Table) -> None:
        ship = table.by_id[self.ship]
        ship.stock = {**ship.stock, self.card: max(0, ship.stock.get(self.card, 0) + self.change)}


@event
class StatusGiven(Event):
    """The ship has one more ability for a time: a condition card, or what a card leaves behind."""

    ship: str
    card: str
    by: str = ""
    span: Span = Span.GAME
    amount: Signed = 0

    def apply(self, table: Table) -> None:
        table.by_id[self.ship].statuses += (Held(self.card, self.by, self.span, self.amount),)


@event
class StatusRemoved(Event):
    ship: str
    card: str

    def apply(self, table: Table) -> None:
        ship = table.by_id[self.ship]
        if held := ship.status(self.card):
            ship.statuses = less_one(ship.statuses, held)
