"""Lays a scenario out as pages. A new layout is a member of `Layout` and a function in the table here."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from shapely.geometry.base import BaseGeometry

from trenchrun.cards.squad import Side
from trenchrun.drawing.board import element_shapes, scenario_shapes
from trenchrun.drawing.lettering import STAND_IN, missing_characters
from trenchrun.drawing.shapes import Group, Shape, Style, rectangle
from trenchrun.drawing.themes import INK, THEMES, Theme
from trenchrun.errors import InputError
from trenchrun.export.flow import MARGIN, Flow, type_size
from trenchrun.export.kit.chapters import add_chapters, add_virtual_chapters
from trenchrun.export.kit.tokens import token_warnings
from trenchrun.export.legibility import Keyed, keyed, legible
from trenchrun.export.options import ExportOptions, FileType, Layout, usual_theme
from trenchrun.export.page import Page, Progress, unwatched
from trenchrun.export.paper import LONGEST_PAGE, Paper, local_paper, paper_named
from trenchrun.export.phone.preview import preview_pages
from trenchrun.export.picture_warnings import SHARP_DPI, picture_warnings
from trenchrun.export.tiles.assembly import add_strip_guide, add_tile_guide
from trenchrun.export.tiles.cuts import kept_whole
from trenchrun.export.tiles.sheets import sheet_page
from trenchrun.export.tiles.strip import strip_area, strip_shapes
from trenchrun.export.tiles.tiling import (
    Frame,
    Tiling,
    fewest_tiles,
    frames,
    refuse_if_too_many,
    tile_board,
    tile_strip,
)
from trenchrun.export.virtual.packing import Program, refuse_too_large, zip_bytes
from trenchrun.export.virtual.parts import parts_of
from trenchrun.export.virtual.tabletop_simulator import TABLETOP_SIMULATOR
from trenchrun.export.virtual.vassal import VASSAL
from trenchrun.export.words.setup import Printed
from trenchrun.export.writers.png import pixel_size
from trenchrun.language import _
from trenchrun.scenario.model import Scenario

_CHARACTERS_NAMED = 20


class NoStrip(InputError):
    """There is no trench to print."""


@dataclass(frozen=True)
class Printout:
    pages: list[Page] = field(default_factory=list)
    sheets: int = 0
    """How many of the pages are sheets of the map, to be joined."""
    warnings: tuple[str, ...] = ()
    dpi: float = SHARP_DPI
    """The detail that the file can show of a picture."""
    pack: Callable[[Progress], bytes] | None = None
    """Makes a virtual table's zip, of which the pages are only a preview."""


@dataclass(frozen=True)
class _Job:
    scenario: Scenario
    options: ExportOptions
    paper: Paper
    theme: Theme

    @property
    def frames(self) -> list[Frame]:
        return frames(self.paper, self.options.margin, self.options.overlap)

    def flow(self) -> Flow:
        margin = max(min(MARGIN, 0.07 * self.paper.width), self.options.margin)
        return Flow(self.paper, self.scenario.title or "Trench Run", margin, type_size(self.paper))

    @cached_property
    def map(self) -> Keyed:
        """The scenario as it is printed at true size."""
        return keyed(self.scenario, 1, lambda label: element_shapes(self.scenario, label, self.theme))


def lay_out(
    scenario: Scenario, file_type: FileType, options: ExportOptions, progress: Progress = unwatched
) -> Printout:
    """The pages that an export would hold. Refuses one that is past the limit on pages or pixels."""
    if file_type is FileType.JSON:
        return Printout()
    layout = Layout(options.layout or file_type.layouts[0])
    if file_type is FileType.ZIP and options.layout not in file_type.layouts:
        raise InputError(_("A zip is for a virtual table. Choose the layout vassal or tts."))
    if layout not in file_type.layouts and layout in FileType.ZIP.layouts:
        raise InputError(_("The {layout} layout is several files, so it needs a .zip.").format(layout=layout))
    if layout not in file_type.layouts and file_type is FileType.HTML:
        raise InputError(_("A web page has no {layout} layout. Leave the layout out.").format(layout=layout))
    if layout not in file_type.layouts:
        raise InputError(
            _(
                "The {layout} layout has several pages, so it needs a .pdf file. "
                "A picture can show the mat or the strip."
            ).format(layout=layout)
        )
    paper = local_paper() if options.paper is None else paper_named(options.paper)
    job = _Job(scenario, options, paper, THEMES[options.theme or usual_theme(layout, file_type)])
    for piece in scenario.pieces():  # Fitting labels is the slow part, and the layouts find it cached.
        progress(0, 0)
        element_shapes(scenario, piece, job.theme)
    if file_type is FileType.HTML:
        pages = preview_pages(scenario, job.theme, options.unit)
        return Printout(pages, warnings=tuple(_undrawable(scenario, Layout.MAT)))  # Only its map is drawn.
    whole_strip = layout is Layout.STRIP and file_type is not FileType.PDF
    printout = _strip_picture(job) if whole_strip else _LAYOUTS[layout](job)
    refuse_if_too_many(len(printout.pages))
    warnings = [*printout.warnings, *_undrawable(scenario, layout)]
    dpi = options.dpi if file_type is FileType.PNG else printout.dpi
    warnings += picture_warnings(scenario, printout.pages, min(dpi, SHARP_DPI), layout is Layout.KIT)
    if file_type is FileType.PNG:
        pixel_size(printout.pages[0].size, options.dpi)
    if file_type is FileType.PDF and max(printout.pages[0].size) > LONGEST_PAGE:
        warnings.append(_("This page is over 5080 mm (200 in) long, which some PDF viewers cannot show."))
    return replace(printout, warnings=tuple(warnings))


def _mat(job: _Job) -> Printout:
    board, bleed = job.scenario.board, job.options.bleed
    shapes = [Group(legible(scenario_shapes(job.map.scenario, job.theme, bleed)), (bleed, bleed))]
    page = Page((board.width + 2 * bleed, board.length + 2 * bleed), shapes, bleed=bleed)
    letters = ", ".join(key for key, _text in job.map.notes)
    message = _(
        "Labels that are too small to read show only a letter: {letters}. "
        "Enlarge them, or print the kit, which lists them."
    )
    return Printout([page], warnings=(message.format(letters=letters),) if letters else ())


def _tiles(job: _Job, flow: Flow | None = None) -> Printout:
    """`flow` holds any pages that go before."""
    scenario, flow = job.scenario, flow or job.flow()
    fewest_tiles(scenario.board, job.frames)  # Refuses a vast board before any slow work.
    shapes = legible(scenario_shapes(job.map.scenario, job.theme))
    tiling = tile_board(scenario.board, job.frames, kept_whole(scenario, shapes))
    if not job.theme.solid:
        shapes.append(rectangle(scenario.board.footprint.bounds, Style(None, INK.ink, 0.2)))
    flow.chapter(lambda part: add_tile_guide(part, scenario, tiling, job.options.unit))
    return _with_sheets(job, flow, tiling, shapes)


def _strip(job: _Job, flow: Flow | None = None) -> Printout:
    scenario, strip, flow = job.scenario, _strip_area(job.scenario), flow or job.flow()
    shapes = legible(strip_shapes(job.map.scenario, strip, job.theme))
    tiling = tile_strip(strip, scenario, job.frames, kept_whole(scenario, shapes))
    flow.chapter(lambda part: add_strip_guide(part, scenario, tiling, job.options.unit))
    return _with_sheets(job, flow, tiling, shapes)


def _with_sheets(job: _Job, flow: Flow, tiling: Tiling, shapes: list[Shape]) -> Printout:
    sheets = [sheet_page(tiling, sheet, shapes, job.scenario.title, job.theme) for sheet in tiling.sheets]
    return Printout(flow.pages() + sheets, len(sheets))


def _strip_picture(job: _Job) -> Printout:
    strip = _strip_area(job.scenario)
    left, bottom, right, top = strip.bounds
    shapes = [Group(strip_shapes(job.scenario, strip, job.theme), (-left, -bottom))]
    return Printout([Page((right - left, top - bottom), shapes)])


def _strip_area(scenario: Scenario) -> BaseGeometry:
    strip = strip_area(scenario)
    if strip.is_empty:
        raise NoStrip(_("There is no trench on the board, so there is no strip. Choose another layout."))
    return strip


def _kit(job: _Job) -> Printout:
    scenario, theme, flow = job.scenario, job.theme, job.flow()
    tiled = job.options.sheets == Layout.TILES
    if tiled:
        fewest_tiles(scenario.board, job.frames)  # Refuses a vast board before any slow work.
    printed = Printed.TABLE if tiled else Printed.NOTHING if strip_area(scenario).is_empty else Printed.STRIP
    add_chapters(flow, scenario, theme, job.options.unit, printed)
    warnings = tuple(token_warnings(flow, scenario, theme))
    if printed is Printed.NOTHING:
        return Printout(flow.pages(), 0, warnings)
    whole = (_tiles if tiled else _strip)(job, flow)
    return Printout(whole.pages, whole.sheets, warnings)


def _virtual_table(program: Program, job: _Job) -> Printout:
    flow = job.flow()
    add_virtual_chapters(flow, job.scenario, job.options.unit)
    parts = parts_of(job.scenario, job.theme, flow.pages())
    refuse_too_large(parts, program)
    dpi = math.floor(program.dpi(parts.map))
    return Printout(parts.preview(), dpi=dpi, pack=partial(zip_bytes, parts, program))


def _undrawable(scenario: Scenario, layout: Layout) -> list[str]:
    """Looks at all of the user's text that this layout shows."""
    texts = [piece.text + piece.name for piece in scenario.pieces()] + [
        group.label for group in scenario.groups
    ]
    if layout is not Layout.MAT:
        texts.append(scenario.title)
    if layout in (Layout.KIT, *FileType.ZIP.layouts):
        texts += [scenario.author, scenario.briefing, *scenario.by_id]
        texts += [one.text for one in scenario.triggers] + [
            one.title + one.text for one in scenario.special_rules
        ]
        for squad in (squad for side in Side for squad in scenario.squads(side)):
            texts += [squad.name, *(ship.pilot + ship.ship for ship in squad.ships)]
            texts += [upgrade for ship in squad.ships for _slot, upgrade in ship.upgrades]
    missing = missing_characters(" ".join(texts))
    if not missing:
        return []
    names = ", ".join(f"{one} (U+{ord(one):04X})" for one in missing[:_CHARACTERS_NAMED])
    message = _("The bundled fonts lack these characters, which are printed as {stand_in}: {characters}.")
    return [
        message.format(stand_in=STAND_IN, characters=names + ("…" if missing[_CHARACTERS_NAMED:] else ""))
    ]


_LAYOUTS: dict[Layout, Callable[[_Job], Printout]] = {
    Layout.KIT: _kit,
    Layout.TILES: _tiles,
    Layout.STRIP: _strip,
    Layout.MAT: _mat,
    Layout.VASSAL: partial(_virtual_table, VASSAL),
    Layout.TTS: partial(_virtual_table, TABLETOP_SIMULATOR),
}
