"""What every scenario must satisfy, legal or not, to be stored and drawn."""

import math
from itertools import pairwise

from trenchrun import limits
from trenchrun.errors import InputError
from trenchrun.files.schemas import element_place, fault_at
from trenchrun.geometry.lengths import format_length
from trenchrun.language import _
from trenchrun.scenario.crossings import cross_more_often
from trenchrun.scenario.elements import Element, Trench
from trenchrun.scenario.model import Scenario

_SHORTEST_STRETCH = 0.01


def refuse_unsound(scenario: Scenario, source: str) -> None:
    """Quick enough for every edit. It covers what the schema cannot say, and the limits."""
    board = scenario.board
    if not all(limits.BOARD_MIN_MM <= side <= limits.BOARD_MAX_MM for side in (board.width, board.length)):
        cause = _("each side must be from {low} to {high}.").format(
            low=format_length(limits.BOARD_MIN_MM), high=format_length(limits.BOARD_MAX_MM)
        )
        raise fault_at(source, _('key "{key}"').format(key="board"), cause)
    refuse_too_many_points(sum(len(trench.path) for trench in scenario.trenches), source)
    _refuse_too_many(_("elements"), len(scenario.elements), limits.ELEMENTS, source)
    _refuse_too_many(_("characters in the title"), len(scenario.title), limits.LINE_CHARACTERS, source)
    _refuse_too_many(
        _("characters in the author's name"), len(scenario.author), limits.LINE_CHARACTERS, source
    )
    _refuse_too_many(
        _("characters in the briefing"), len(scenario.briefing), limits.BRIEFING_CHARACTERS, source
    )
    seen: set[str] = set()
    for number, element in enumerate(scenario.elements):
        fault = ("id", _("two elements have this id. Rename one.")) if element.id in seen else _fault(element)
        if fault:
            key, cause = fault
            raise fault_at(source, element_place(element.id, key), cause, ["elements", number, key])
        seen.add(element.id)
    if cross_more_often(scenario.trenches, limits.TRENCH_CROSSINGS):
        message = _("{path}: its trenches cross more than {limit} times, which is the limit.")
        raise InputError(message.format(path=source, limit=limits.TRENCH_CROSSINGS))


def refuse_too_many_points(count: int, source: str) -> None:
    _refuse_too_many(_("trench points"), count, limits.TRENCH_POINTS, source)


def _refuse_too_many(things: str, count: int, limit: int, source: str) -> None:
    if count > limit:
        message = _("{path}: has {count} {things}, but the limit is {limit}.")
        raise InputError(message.format(path=source, count=count, things=things, limit=limit))


def _fault(element: Element) -> tuple[str, str] | None:
    """The key at fault, and why."""
    if not 1 <= len(element.id) <= limits.ID_CHARACTERS:
        return "id", _("needs from 1 to {limit} characters.").format(limit=limits.ID_CHARACTERS)
    if isinstance(element, Trench):
        if not 2 <= len(element.path) <= limits.PATH_POINTS:
            return "path", _("needs from 2 to {limit} points.").format(limit=limits.PATH_POINTS)
        for number, (start, end) in enumerate(pairwise(element.path), 1):
            if math.dist(start, end) < _SHORTEST_STRETCH:
                return "path", _("points {first} and {second} are in the same place. Remove one.").format(
                    first=number, second=number + 1
                )
        place, points, extent, lengths = "path", element.path, "width", [element.width]
    else:
        if len(element.text) > limits.LINE_CHARACTERS:
            return "text", _("is longer than the limit of {limit} characters.").format(
                limit=limits.LINE_CHARACTERS
            )
        place, points, extent, lengths = "center", (element.center,), "size", list(element.size)
    farthest = limits.COORDINATE_MM
    if not all(abs(x) <= farthest and abs(y) <= farthest for x, y in points):
        return place, _("is more than {limit} from the board's corner.").format(limit=format_length(farthest))
    if not all(limits.SIZE_MIN_MM <= length <= farthest for length in lengths):
        return extent, _("must be from {low} to {high}.").format(
            low=format_length(limits.SIZE_MIN_MM), high=format_length(farthest)
        )
    return None
