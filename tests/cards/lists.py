"""Squads for tests, written as `pilot ship upgrade upgrade...`."""

from trenchrun.cards.catalogue import upgrades
from trenchrun.cards.squad import Squad, SquadShip


def ship(words):
    pilot, kind, *cards = words.split()
    slots = [upgrades()[card].slot.value if card in upgrades() else "torpedo" for card in cards]
    return SquadShip(pilot, kind, tuple(zip(slots, cards, strict=True)))


def squad(faction, *ships):
    return Squad(faction, tuple(map(ship, ships)))
