"""Changes to the squads: a ship more or less, or some points' worth of upgrades."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import starmap

from trenchrun.balance.tuning.changes import STEPS, Change, Lever
from trenchrun.cards.building import (
    free_slots,
    pilots_on_offer,
    ships_on_offer,
    upgrades_on_offer,
    with_upgrade,
)
from trenchrun.cards.card import Pilot, Upgrade
from trenchrun.cards.catalogue import PROTON_TORPEDOES, card_name, upgrades
from trenchrun.cards.loadout import loadout_of, loadouts
from trenchrun.cards.side_legality import side_points
from trenchrun.cards.squad import Side, SquadShip
from trenchrun.cards.xws import with_ships
from trenchrun.language import _
from trenchrun.scenario.meaning.winning import needs_a_port
from trenchrun.scenario.model import Scenario

_MOST_SHIPS = 4
_STURDIER = "shieldupgrade"


def short_of_carriers(scenario: Scenario) -> bool:
    """Whether the Rebels need a port, and the trench holds more ships than they have torpedo carriers."""
    ships = (one for squad in scenario.squads(Side.REBEL) for one in loadouts(squad))
    carriers = sum(one.proton_torpedoes > 0 for one in ships)
    return needs_a_port(scenario) and carriers < scenario.rules.trench.rebel_limit


def more_ships(scenario: Scenario, side: Side) -> Iterator[Change]:
    """The cheapest unnamed pilot of a ship that the side already flies."""
    pilots = _unnamed_pilots(scenario, side, (ship.ship for ship in scenario.squad(side).ships))
    if pilots:
        yield from _joined_by(scenario, side, pilots[0], None)


def more_carriers(scenario: Scenario) -> Iterator[Change]:
    """The same with a proton torpedo: in a ship like their carriers, or like their others, or in any."""
    squad, rules = scenario.squad(Side.REBEL), scenario.squad_rules(Side.REBEL)
    card = upgrades()[PROTON_TORPEDOES]
    flown = loadouts(squad)
    for ships in (
        [one.ship.id for one in flown if one.proton_torpedoes],
        [one.ship.id for one in flown],
        [one.id for one in ships_on_offer(squad.faction, rules)],
    ):
        for pilot in _unnamed_pilots(scenario, Side.REBEL, ships):
            if _can_take(scenario, Side.REBEL, SquadShip(pilot.id, pilot.ship.id), card):
                yield from _joined_by(scenario, Side.REBEL, pilot, card)
                return


def fewer_ships(scenario: Scenario, side: Side) -> Iterator[Change]:
    """The cheapest first, but none that a trigger or a squad rule names."""
    squad = scenario.squad(side)
    named = {getattr(trigger.when, "pilot", "") for trigger in scenario.triggers}
    named.update(scenario.squad_rules(side).required)
    ships, gone = list(squad.ships), list[str]()
    for loadout in sorted(loadouts(squad), key=lambda one: one.points):
        if (
            len(ships) > 1
            and len(gone) < _MOST_SHIPS
            and named.isdisjoint({loadout.pilot.id, *(card.id for card in loadout.upgrades)})
        ):
            ships.remove(next(one for one in reversed(ships) if loadout_of(one, squad.faction) == loadout))
            gone.append(loadout.pilot.name)
            names = starmap(_counted, Counter(gone).items())
            text = _("{side}: leave out {ships}.").format(side=side.label, ships=", ".join(names))
            yield _change(Lever.SHIPS, len(gone), text, scenario, side, ships)


def more_upgrades(scenario: Scenario, side: Side) -> Iterator[Change]:
    """Torpedoes where a port needs them, and then shields, a card at a time."""
    squad = scenario.squad(side)
    ships, added = list(squad.ships), []
    wanted = [*[PROTON_TORPEDOES] * 2 * (side is Side.REBEL and needs_a_port(scenario)), _STURDIER]
    for card in map(upgrades().__getitem__, wanted):
        for number, ship in enumerate(ships):
            if _can_take(scenario, side, ship, card):
                ships[number] = with_upgrade(ship, None, card, squad)
                added.append((number, card.id))
                if len(added) in STEPS:
                    text = _("{side}: add {cards}.").format(side=side.label, cards=_cards_on(ships, added))
                    yield _change(Lever.POINTS, len(added), text, scenario, side, ships)


def fewer_upgrades(scenario: Scenario, side: Side) -> Iterator[Change]:
    """The dearest cards first."""
    squad, required = scenario.squad(side), scenario.squad_rules(side).required
    ships, gone = list(squad.ships), []
    cards = [
        (number, card) for number, ship in enumerate(ships) for card in ship.upgrades if card[1] in upgrades()
    ]
    for number, card in sorted(cards, key=lambda one: -upgrades()[one[1][1]].points):
        if card in ships[number].upgrades and card[1] not in required and upgrades()[card[1]].points > 0:
            ships[number] = with_upgrade(ships[number], card, None, squad)
            gone.append((number, card[1]))
            if len(gone) in STEPS:
                text = _("{side}: leave out {ships}.").format(side=side.label, ships=_cards_on(ships, gone))
                yield _change(Lever.POINTS, len(gone), text, scenario, side, ships)


def _counted(name: str, count: int) -> str:
    return f"{count} × {name}" if count > 1 else name


def _cards_on(ships: list[SquadShip], cards: list[tuple[int, str]]) -> str:
    """Each card is given with its ship's number. Like cards and like pilots are counted, not repeated."""
    alike = Counter(
        (_counted(card_name(card), copies), card_name(ships[number].pilot))
        for (number, card), copies in Counter(cards).items()
    )
    one, several = _("{card} on {pilot}"), _("{card} on each of {count} × {pilot}")
    return "; ".join(
        (several if count > 1 else one).format(card=card, count=count, pilot=pilot)
        for (card, pilot), count in alike.items()
    )


def _unnamed_pilots(scenario: Scenario, side: Side, ships: Iterable[str]) -> list[Pilot]:
    """Cheapest first."""
    faction, rules = scenario.squad(side).faction, scenario.squad_rules(side)
    offer = (pilot for ship in ships for pilot in pilots_on_offer(ship, faction, rules) if not pilot.unique)
    return sorted(offer, key=lambda pilot: pilot.points)


def _can_take(scenario: Scenario, side: Side, ship: SquadShip, card: Upgrade) -> bool:
    squad = scenario.squad(side)
    loadout = loadout_of(ship, squad.faction)
    return (
        loadout is not None
        and card.slot in free_slots(loadout)
        and card in upgrades_on_offer(card.slot, loadout, squad, scenario.squad_rules(side))
    )


def _joined_by(scenario: Scenario, side: Side, pilot: Pilot, card: Upgrade | None) -> Iterator[Change]:
    squad = scenario.squad(side)
    ship = with_upgrade(SquadShip(pilot.id, pilot.ship.id), None, card, squad)
    words = _("{side}: add {count} × {pilot} ({ship}).")
    kit = pilot.ship.name + (f", {card.name}" if card else "")
    for steps in range(1, _MOST_SHIPS + 1):
        text = words.format(side=side.label, count=steps, pilot=pilot.name, ship=kit)
        yield _change(Lever.SHIPS, steps, text, scenario, side, [*squad.ships, *[ship] * steps])


def _change(
    lever: Lever, steps: int, text: str, scenario: Scenario, side: Side, ships: list[SquadShip]
) -> Change:
    """The side's points move with its squad, so that players who bring their own get the same change."""

    def points(one: Scenario) -> int:
        return side_points(one.squads(side, reserves=False), one.squad_rules(side))

    changed = scenario.with_squad(side, replace(with_ships(scenario.squad(side), ships), respelt=()))
    old: int = getattr(scenario.rules.setup, f"{side}_points")
    more = points(changed) - points(scenario)
    new = max(old, points(changed)) if more > 0 else max(1, old + more)
    if new != old:
        changed = changed.with_setting(f"setup.{side}_points", new)
        text += " " + _("Its limit becomes {new} points instead of {old}.").format(new=new, old=old)
    return Change(lever, steps, text, changed)
