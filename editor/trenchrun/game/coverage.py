"""Names the cards whose effects the game does not apply, so that no result hides them."""

from collections.abc import Iterable, Iterator

from trenchrun.cards.catalogue import find_upgrade
from trenchrun.cards.loadout import Loadout, loadout_of, loadouts
from trenchrun.cards.squad import Side, Squad
from trenchrun.game.hooks import pilot_effect, upgrade_effect
from trenchrun.game.options import BAR_ACTS
from trenchrun.game.reinforcements import is_reinforced, replacement_pilots
from trenchrun.game.weapons import ARCS
from trenchrun.scenario.model import Scenario


def not_simulated(squad: Squad) -> list[str]:
    """The ids of cards that are unknown or have no effect here, and of ships with such an action or arc."""
    found: list[str] = []
    for ship in squad.ships:
        loadout = loadout_of(ship, squad.faction)
        found += gaps(loadout) if loadout else [ship.pilot]
        found += [card for slot, card in ship.upgrades if find_upgrade(card, slot) is None]
    return list(dict.fromkeys(found))


def not_simulated_in(scenario: Scenario) -> list[str]:
    """For both squads, and the pilots who may reinforce them."""
    found = [card for side in Side for card in not_simulated(scenario.squad(side))]
    for side in Side:
        for loadout in loadouts(scenario.squad(side)) if is_reinforced(scenario.rules, side) else ():
            for pilot in replacement_pilots(scenario.rules, side, loadout.pilot):
                found += gaps(Loadout(pilot))
    return list(dict.fromkeys(found))


def gaps(loadout: Loadout) -> Iterator[str]:
    """The ship, pilot and upgrades of this loadout that do less here than at the table."""
    ship, pilot = loadout.ship, loadout.pilot
    if not _all_known(ship.actions) or any(arc not in ARCS for arc in ship.arcs):
        yield ship.id
    if pilot.ability and not pilot_effect(pilot.id):
        yield pilot.id
    for card in loadout.upgrades:
        if (card.ability and not upgrade_effect(card.id)) or not _all_known(card.grants.actions):
            yield card.id


def _all_known(icons: Iterable[str]) -> bool:
    return all(icon in BAR_ACTS for icon in icons)
