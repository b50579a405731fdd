"""The changes that a designer may allow, each as a ladder of ever larger steps."""

import math
from collections.abc import Iterator
from dataclasses import replace

from trenchrun.balance.tuning import mission_levers as mission
from trenchrun.balance.tuning import port_levers as port
from trenchrun.balance.tuning import setting_levers as settings
from trenchrun.balance.tuning import squad_levers as squads
from trenchrun.balance.tuning.changes import EVERY_STEP, STEPS, Change, Lever
from trenchrun.cards.squad import Side
from trenchrun.checks.validation import is_legal, quick_problems
from trenchrun.design.trench.course import (
    course_length,
    distance_along,
    nearest_course,
    set_along,
    slid_along,
)
from trenchrun.geometry.lengths import format_length
from trenchrun.geometry.pose import Point
from trenchrun.language import _
from trenchrun.scenario.elements import TURRETS, Kind, Piece, display_name
from trenchrun.scenario.meaning.winning import needs_a_port
from trenchrun.scenario.model import Scenario
from trenchrun.scenario.settings import SETTINGS

_STEP_MM = {Kind.ENTRY_AREA: 100, Kind.FIRING_POSITION: 40}
_MOST_SITES = 60


def ladders(scenario: Scenario, lever: Lever, favour: Side) -> list[Iterator[Change]]:
    """The ways in which the lever may help that side. The changes are not yet checked for legality.

    A way keeps its place in the list whatever else has been changed, since a search knows it by that.
    """
    sign = 1 if favour is Side.REBEL else -1
    match lever:
        case Lever.COUNTDOWN:
            return [_countdown(scenario, sign)] if scenario.rules.countdown.drop else []
        case Lever.SHIELDS:
            return [port.shields(scenario, -sign)] if needs_a_port(scenario) else []
        case Lever.TURRETS:
            alter = _fewer_turrets if favour is Side.REBEL else _more_turrets
            return [alter(scenario, kind) for kind in TURRETS]
        case Lever.ENTRY_AREA | Lever.FIRING_POSITION:
            # Whom a move helps depends on the layout and the dials, so both ways are tried.
            kind = Kind.ENTRY_AREA if lever is Lever.ENTRY_AREA else Kind.FIRING_POSITION
            return [_slides(scenario, lever, kind, way) for way in (1, -1) if needs_a_port(scenario)]
        case Lever.SHIPS:
            more, fewer = squads.more_ships(scenario, favour), squads.fewer_ships(scenario, favour.opponent)
            if favour is Side.IMPERIAL:
                return [more, fewer]
            # Unless it is a carrier, a spare Rebel seldom matters, so the Empire's ships go first.
            if squads.short_of_carriers(scenario):
                return [squads.more_carriers(scenario), fewer, iter(())]
            return [iter(()), fewer, more]
        case Lever.POINTS:
            return [squads.more_upgrades(scenario, favour), squads.fewer_upgrades(scenario, favour.opponent)]
        case Lever.ZONES:
            return mission.zones(scenario, favour)
        case Lever.ARRIVALS:
            return mission.arrivals(scenario, favour)
        case Lever.TARGETS:
            weaker = [port.hull(scenario)] if favour is Side.REBEL and needs_a_port(scenario) else []
            return [*mission.targets(scenario, favour), *weaker]
        case Lever.STATIONS:
            return [mission.stations(scenario, favour)]
        case Lever.ROUND_LIMIT:
            return mission.round_limits(scenario, favour)
        case Lever.SETTINGS:
            return settings.eased(scenario, favour)


def _countdown(scenario: Scenario, sign: int) -> Iterator[Change]:
    now, bounds = scenario.rules.countdown, SETTINGS["countdown.start"]
    for steps in EVERY_STEP:
        start = now.start + sign * steps
        if max(bounds.low, now.lowest) <= start <= bounds.high:
            most = int(min(max(now.maximum + sign * steps, start), bounds.high))
            changed = scenario.with_setting("countdown.start", start).with_setting("countdown.maximum", most)
            text = _("Start the countdown at {start} instead of {old}, and let it reach {most}.")
            yield Change(Lever.COUNTDOWN, steps, text.format(start=start, old=now.start, most=most), changed)


def _fewer_turrets(scenario: Scenario, kind: Kind) -> Iterator[Change]:
    turrets = [
        turret
        for turret in scenario.pieces(kind)
        if not (turret.locked or mission.touched(scenario, turret.id))
    ]
    turrets.sort(key=lambda turret: _distance_from_the_action(scenario, kind, turret.center))
    for steps in sorted({min(steps, len(turrets)) for steps in STEPS} - {0}):
        gone = turrets[:steps]
        text = _("Remove: {turrets}.").format(turrets=", ".join(map(display_name, gone)))
        yield Change(Lever.TURRETS, steps, text, scenario.without(turret.id for turret in gone))


def _more_turrets(scenario: Scenario, kind: Kind) -> Iterator[Change]:
    size, added = scenario.rules.emplacements.size, []
    sites = sorted(
        _sites(scenario, kind), key=lambda site: _distance_from_the_action(scenario, kind, site[0])
    )
    for center, angle in sites[:_MOST_SITES]:
        if any(math.dist(center, other.center) < 2.5 * size for other in scenario.pieces(kind)):
            continue
        turret = replace(scenario.new_piece(kind, center), angle=angle)
        if is_legal(quick_problems(changed := scenario.with_elements(turret))):
            scenario = changed
            place = _("{name} at {x:g}, {y:g} mm")
            added.append(place.format(name=display_name(turret), x=round(center[0]), y=round(center[1])))
            if len(added) in STEPS:
                text = _("Add: {turrets}.").format(turrets="; ".join(added))
                yield Change(Lever.TURRETS, len(added), text, scenario)
            if len(added) == STEPS[-1]:
                return


def _sites(scenario: Scenario, kind: Kind) -> Iterator[tuple[Point, float]]:
    """Places against the walls: on the rim for a surface turret, on the floor for a trench turret."""
    size = scenario.rules.emplacements.size
    for trench in scenario.trenches:
        out = trench.width / 2 + (size / 2 + 1) * (1 if kind is Kind.SURFACE_TURRET else -1)
        for number, along in enumerate(range(50, int(course_length(trench)), 50)):
            site = set_along(scenario.new_piece(kind, (0, 0)), trench, along, -out if number % 2 else out)
            yield site.center, site.angle


def _distance_from_the_action(scenario: Scenario, kind: Kind, point: Point) -> float:
    """Surface turrets matter most where the Rebels dive in, and trench turrets where they take aim."""
    areas = scenario.pieces(Kind.ENTRY_AREA if kind is Kind.SURFACE_TURRET else Kind.FIRING_POSITION)
    return min((math.dist(point, area.center) for area in areas), default=0.0)


def _slides(scenario: Scenario, lever: Lever, kind: Kind, way: int) -> Iterator[Change]:
    areas = [area for area in scenario.pieces(kind) if not area.locked]
    for steps in STEPS if areas else ():
        length = steps * _STEP_MM[kind]
        moved = [piece for area in areas if (piece := _slid(scenario, area, way * length))]
        if not moved:
            return
        text = (
            _("Move {length} along the trench, towards the port: {areas}.")
            if way > 0
            else _("Move {length} along the trench, away from the port: {areas}.")
        ).format(length=format_length(length), areas=", ".join(map(display_name, moved)))
        yield Change(lever, steps, text, scenario.with_elements(*moved))


def _slid(scenario: Scenario, area: Piece, towards_port: float) -> Piece | None:
    trench = nearest_course(scenario.trenches, area.center)
    port = min(scenario.pieces(Kind.EXHAUST_PORT), key=lambda port: math.dist(port.center, area.center))
    is_ahead = distance_along(trench, port.center) >= distance_along(trench, area.center)
    return slid_along(area, trench, towards_port if is_ahead else -towards_port)
