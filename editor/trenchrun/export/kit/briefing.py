"""The kit's first page: the title, a picture of the mission, its main figures and the briefing."""

from trenchrun.drawing.board import board_in, scenario_in
from trenchrun.drawing.lettering import fitted_size
from trenchrun.drawing.plan import plan_shapes
from trenchrun.drawing.shapes import Bounds, Group, Shape, Text, grown, line
from trenchrun.drawing.themes import INK, Theme
from trenchrun.export.flow import QUIET, RULE, Flow
from trenchrun.export.wording import credit, format_size
from trenchrun.geometry.lengths import Unit
from trenchrun.language import _
from trenchrun.scenario.elements import Kind
from trenchrun.scenario.model import Scenario


def add_briefing(flow: Flow, scenario: Scenario, theme: Theme) -> None:
    flow.title(scenario.title.strip() or _("Trench mission"))
    if scenario.author:
        flow.paragraph(_("By {author}").format(author=scenario.author), QUIET)
    across = 0.6 * flow.width
    height = min(max(across * scenario.board.length / scenario.board.width, 110), 0.6 * flow.room)
    flow.figure(height, lambda place: _overview(scenario, theme, place, across))
    flow.heading(_("Briefing"))
    flow.paragraph(
        scenario.briefing.strip()
        or _(
            "The Rebels must fly down the trench and put a proton torpedo into the exhaust port. "
            "The Empire must hold them off until the countdown runs out."
        )
    )
    flow.paragraph(credit(), QUIET, 0.75)


def _overview(scenario: Scenario, theme: Theme, place: Bounds, across: float) -> list[Shape]:
    left, bottom, right, top = place
    frame = grown((left, bottom, left + across, top), -0.3)
    if theme.solid:
        picture = scenario_in(scenario, theme, frame)
    else:
        placed = board_in(scenario.board, (), frame)
        picture = Group(plan_shapes(scenario, placed.scale), placed.at, scale=placed.scale)
    shapes: list[Shape] = [Group([picture], (left - picture.bounds[0], 0))]
    x = left + picture.bounds[2] - picture.bounds[0] + 8
    facts = _facts(scenario)
    pitch = (top - bottom) / len(facts)
    for index, (name, value) in enumerate(facts):
        y = top - index * pitch
        size = fitted_size(value, min(5.6, 0.36 * pitch), right - x, bold=True)
        shapes += [
            line([(x, y), (right, y)], RULE, 0.2),
            Text(name, (x, y - 0.3 * pitch), fitted_size(name, min(3, 0.22 * pitch), right - x), QUIET),
            Text(value, (x, y - 0.72 * pitch), size, INK.ink, bold=True),
        ]
    return shapes


def _facts(scenario: Scenario) -> list[tuple[str, str]]:
    board, rules = scenario.board, scenario.rules
    metric, imperial = (format_size((board.width, board.length), unit) for unit in Unit)
    stations = _("{fixed} fixed, {free} to place").format(
        fixed=len(scenario.pieces(Kind.POWER_STATION)), free=scenario.stations_to_place
    )
    turrets = _("{surface} surface, {trench} trench").format(
        surface=len(scenario.pieces(Kind.SURFACE_TURRET)), trench=len(scenario.pieces(Kind.TRENCH_TURRET))
    )
    ports = scenario.pieces(Kind.EXHAUST_PORT)
    return [
        (_("Table: {size}").format(size=imperial), metric),
        (_("Rebel squad points"), str(rules.setup.rebel_points)),
        (_("Imperial squad points"), str(rules.setup.imperial_points)),
        (_("Countdown"), str(rules.countdown.start)),
        (_("Power stations"), stations),
        (_("Turrets"), turrets),
        (_("Exhaust port shields"), str((scenario.stats(ports[0]) if ports else rules.exhaust_port).shields)),
    ]
