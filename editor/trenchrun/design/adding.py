"""Adds elements: a new one from the palette, or copies by paste, duplicate and mirror image."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from trenchrun.cards.squad import Side
from trenchrun.checks.stations.legal_region import Slide
from trenchrun.design.arranging import Axis, middle_of, reflection
from trenchrun.design.guard import vet
from trenchrun.design.properties import unused_name
from trenchrun.design.trench.course import nearest_course
from trenchrun.design.trench.following import with_followers
from trenchrun.design.trench.walls import AREAS
from trenchrun.design.zones import new_zone
from trenchrun.geometry.pose import Point
from trenchrun.language import _
from trenchrun.scenario.elements import Element, Kind, Piece
from trenchrun.scenario.model import Scenario
from trenchrun.scenario.references import candidates
from trenchrun.scenario.triggers import Role

COPY_OFFSET = 50.0


def new_piece(scenario: Scenario, kind: Kind, center: Point, side: Side | None = None) -> Piece:
    """As the palette offers it: a zone is at an edge, an area spans the trench, a label has words."""
    if kind is Kind.DEPLOYMENT_ZONE:
        return new_zone(scenario, side, center)
    piece = scenario.new_piece(kind, center, side)
    if kind in AREAS and scenario.trenches:
        nearest = nearest_course(scenario.trenches, center)
        return replace(piece, size=(nearest.width, piece.size[1]))
    return replace(piece, text=_("Label")) if kind is Kind.LABEL else piece


def drawn_area(scenario: Scenario, corner: Point, opposite: Point) -> Piece:
    (left, right), (bottom, top) = map(sorted, zip(corner, opposite, strict=True))
    area = scenario.new_piece(Kind.AREA, (round((left + right) / 2, 6), round((bottom + top) / 2, 6)))
    return replace(area, size=(round(right - left, 6), round(top - bottom, 6)))


def lost_shields(scenario: Scenario, elements: Sequence[Element]) -> list[Piece]:
    """Those of these elements whose copies would lose a shield, as it is neither copied nor on this map."""
    known = {*candidates(scenario, Role.STATIONARY_SHIP), *(element.id for element in elements)}
    return [one for one in elements if isinstance(one, Piece) and not known.issuperset(one.shielded_by)]


def copied(scenario: Scenario, ids: Sequence[str]) -> list[Element]:
    """What copying these takes: a trench comes with all that follows it."""
    return [scenario.by_id[name] for name in with_followers(scenario, ids)]


def pasted(
    scenario: Scenario, elements: Sequence[Element], at: Point | None = None, *, enforce: bool = True
) -> tuple[Scenario, list[str]]:
    """Copies with their middle at `at`, or else where they were; and their ids.

    They step aside from their originals and, with `enforce`, go to the nearest place that M3 allows.
    """
    if at is not None:
        x, y = middle_of(elements)
        elements = [element.moved(round(at[0] - x), round(at[1] - y)) for element in elements]
    taken = {element.footprint.bounds for element in scenario.elements}
    while elements[0].footprint.bounds in taken:
        elements = [element.moved(COPY_OFFSET, -COPY_OFFSET) for element in elements]
    result, ids = _with_copies(scenario, elements)
    vet(scenario, result, enforce=False)
    if enforce and (slide := Slide(result, ids)).close_gaps(0, 0) and (shift := slide.nearest(0, 0)):
        result = result.with_elements(*(result.by_id[name].moved(*shift) for name in ids))
    return result, ids


def with_mirror_image(scenario: Scenario, ids: Sequence[str], axis: Axis) -> tuple[Scenario, list[str]]:
    """Copies on the other side of the board's centre line, and their ids."""
    middle = scenario.board.width / 2, scenario.board.length / 2
    return _with_copies(scenario, [reflection(element, axis, middle) for element in copied(scenario, ids)])


def _with_copies(scenario: Scenario, elements: Sequence[Element]) -> tuple[Scenario, list[str]]:
    """A copy is shielded by the copies of its shields, or else by those of them that are on this map."""
    used, numbers = set(scenario.by_id), {kind: count(1) for kind in Kind}
    new_ids = {}
    for element in elements:
        name = element.id
        while name in used:
            name = f"{element.kind.traits.id_stem}-{next(numbers[element.kind])}"
        used.add(name)
        new_ids[element.id] = name
    shields = {name: name for name in candidates(scenario, Role.STATIONARY_SHIP)} | new_ids
    copies: list[Element] = []
    for element in elements:
        copy = replace(element, id=new_ids[element.id], locked=False)
        if isinstance(copy, Piece) and (copy.name or copy.shielded_by):
            copy = replace(
                copy,
                name=copy.name and unused_name(scenario.with_elements(*copies), copy.name),
                shielded_by=tuple(shields[name] for name in copy.shielded_by if name in shields),
            )
        copies.append(copy)
    return scenario.with_elements(*copies), [copy.id for copy in copies]
