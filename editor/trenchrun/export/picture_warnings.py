"""Says which of the designer's pictures an export leaves out, or prints larger than their pixels allow."""

import math
from collections.abc import Mapping, Sequence

from trenchrun.export.page import Page, pixels_wanted
from trenchrun.language import _
from trenchrun.pictures.picture import Picture
from trenchrun.scenario.elements import display_name
from trenchrun.scenario.model import Scenario

SHARP_DPI = 75
"""Below this, single pixels can be seen by someone who stands at the table."""
_NAMED = 5


def picture_warnings(
    scenario: Scenario, pages: Sequence[Page], dpi: float, names_left_out: bool
) -> list[str]:
    wanted = pixels_wanted(pages, dpi) if scenario.pictures else {}
    return _coarse(scenario, wanted, dpi) + (_left_out(scenario, wanted) if names_left_out else [])


def _coarse(scenario: Scenario, wanted: Mapping[Picture, float], dpi: float) -> list[str]:
    """A warning for each picture that the pages show at less than `dpi`."""
    message = _(
        "{name} is too coarse for its size: its {width} × {height} pixels give {found} dpi, and it "
        "will look blurred. Use one that is at least {wanted} pixels wide ({dpi:g} dpi), or make it smaller."
    )
    return [
        message.format(
            name=_name(scenario, stored.id),
            width=picture.pixels[0],
            height=picture.pixels[1],
            found=math.floor(dpi * picture.pixels[0] / across),
            wanted=math.ceil(across),
            dpi=dpi,
        )
        for stored in scenario.pictures
        if (across := round(wanted.get(picture := stored.picture, 0), 3)) > picture.pixels[0]
    ]


def _left_out(scenario: Scenario, shown: Mapping[Picture, float]) -> list[str]:
    """One warning for the map's pictures that are on none of the pages."""
    on_map = {scenario.board.background, *(piece.picture for piece in scenario.placed_pictures)}
    names = [
        _name(scenario, one.id) for one in scenario.pictures if one.id in on_map and one.picture not in shown
    ]
    message = _("These pictures are not printed: {names}. To print them, choose the tiles or the mat.")
    listed = ", ".join(names[:_NAMED]) + ("…" if names[_NAMED:] else "")
    return [message.format(names=listed)] if names else []


def _name(scenario: Scenario, picture_id: str) -> str:
    """By its largest use."""
    if scenario.board.background == picture_id:
        return _("The background")
    if pieces := [piece for piece in scenario.placed_pictures if piece.picture == picture_id]:
        return display_name(max(pieces, key=lambda piece: math.prod(piece.size)))
    return _("The logo")
