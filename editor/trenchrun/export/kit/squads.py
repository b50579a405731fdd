"""Both squads as tables, with each ship's figures and cost."""

from collections import Counter

from trenchrun.cards.catalogue import card_name
from trenchrun.cards.loadout import loadout_of, squad_points
from trenchrun.cards.squad import Side, SquadShip
from trenchrun.export.flow import QUIET, Flow
from trenchrun.language import _
from trenchrun.scenario.model import Scenario


def add_squads(flow: Flow, scenario: Scenario) -> None:
    setup = scenario.rules.setup
    flow.title(_("Squads"))
    names = [_("Pilot"), _("Upgrades"), _("Skill"), _("Attack"), _("Agility"), _("Hull"), _("Shields")]
    for side, limit in ((Side.REBEL, setup.rebel_points), (Side.IMPERIAL, setup.imperial_points)):
        squad = scenario.squad(side)
        total = _("{side}: {points} of {limit} points")
        flow.heading(total.format(side=side.label, points=squad_points(squad), limit=limit))
        if squad.name:
            flow.paragraph(squad.name, QUIET)
        rows = [_row(ship, count, squad.faction) for ship, count in Counter(squad.ships).items()]
        flow.table([[*names, _("Points")], *rows], [32, 31, 6.5, 8.5, 8.5, 6.5, 9.5, 8.5])


def _row(ship: SquadShip, count: int, faction: str) -> list[str]:
    times = f"{count} × " if count > 1 else ""
    upgrades = ", ".join(card_name(upgrade) for _slot, upgrade in ship.upgrades)
    flown = loadout_of(ship, faction)
    if flown is None:
        return [f"{times}{ship.pilot} ({ship.ship})", upgrades, *"??????"]
    figures = (flown.skill, flown.attack, flown.agility, flown.hull, flown.shields, flown.points)
    return [f"{times}{flown.pilot.name} ({flown.ship.name})", upgrades, *map(str, figures)]
