"""Plain charts that fill a rectangle, in millimetres, for a page or a window alike."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from trenchrun.drawing.lettering import shortened, text_width
from trenchrun.drawing.shapes import (
    Align,
    Bounds,
    Circle,
    Colour,
    Path,
    Shape,
    Style,
    Text,
    faded,
    line,
    mixed,
    rectangle,
)
from trenchrun.drawing.themes import Theme
from trenchrun.geometry.pose import Point

SMALL = 2.8
_ROW = 5.0


@dataclass(frozen=True)
class Series:
    label: str
    colour: Colour
    values: Sequence[float]


def quiet(theme: Theme) -> Colour:
    return mixed(theme.ink, theme.ground, 0.3)


def titled(title: str, bounds: Bounds, theme: Theme) -> tuple[list[Shape], Bounds]:
    """The title, and the room that is left beneath it."""
    left, bottom, right, top = bounds
    text = Text(shortened(title, 3.6, right - left, True), (left, top - 3.6), 3.6, theme.ink, bold=True)
    return [text], (left, bottom, right, top - 7)


def legend(entries: Sequence[tuple[str, Colour]], bounds: Bounds, theme: Theme) -> tuple[list[Shape], Bounds]:
    """The key along the top, on as many lines as it needs, and the room that is left beneath it."""
    left, bottom, right, top = bounds
    shapes: list[Shape] = []
    x, y = left, top - 1.5
    for label, colour in entries:
        width = 3.6 + text_width(label, SMALL)
        if x > left and x + width > right:
            x, y = left, y - 4.2
        shapes += [
            rectangle((x, y - 1.2, x + 2.4, y + 1.2), Style(colour)),
            Text(label, (x + 3.6, y), SMALL, theme.ink, middle=True),
        ]
        x += width + 3.5
    return shapes, (left, bottom, right, y - 5)


def bars(
    labels: Sequence[str],
    series: Sequence[Series],
    bounds: Bounds,
    theme: Theme,
) -> list[Shape]:
    """A row for each label, with a bar and its figure for each series."""
    left, bottom, right, top = bounds
    start = left + min(max(text_width(label, SMALL) for label in labels) + 2, (right - left) / 2)
    scale = (right - start - 11) / (max(value for one in series for value in one.values) or 1)
    row = min((top - bottom) / len(labels), _ROW * len(series))
    thick = 0.8 * row / len(series)
    shapes: list[Shape] = []
    for number, label in enumerate(labels):
        y = top - number * row
        text = shortened(label, SMALL, start - left - 1)
        shapes.append(Text(text, (left, y - 0.4 * row), SMALL, theme.ink, middle=True))
        for one in series:
            end = start + scale * one.values[number]
            shapes += [
                rectangle((start, y - 0.9 * thick, max(end, start + 0.2), y), Style(one.colour)),
                Text(
                    f"{one.values[number]:.2f}",
                    (end + 1.2, y - 0.45 * thick),
                    min(SMALL, 1.1 * thick),
                    quiet(theme),
                    middle=True,
                ),
            ]
            y -= thick
    return shapes


def columns(first: int, series: Sequence[Series], caption: str, bounds: Bounds, theme: Theme) -> list[Shape]:
    """Stacked percentages, one column for each whole number from `first`."""
    totals = [sum(stack) for stack in zip(*(one.values for one in series), strict=True)]
    shapes, place = _axes(range(first, first + len(totals)), max(totals), "%", caption, bounds, theme)
    for index in range(len(totals)):
        floor = 0.0
        for one in series:
            if value := one.values[index]:
                corners = (*place(first + index - 0.4, floor), *place(first + index + 0.4, floor + value))
                shapes.append(rectangle(corners, Style(one.colour)))
                floor += value
    return shapes


def band(
    first: int,
    spread: Sequence[tuple[float, float, float]],
    colour: Colour,
    caption: str,
    bounds: Bounds,
    theme: Theme,
) -> list[Shape]:
    """A line through each middle value, on a band from the low values to the high ones."""
    steps = range(first, first + len(spread))
    shapes, place = _axes(steps, max(high for low, middle, high in spread), "", caption, bounds, theme)
    lows, middles, highs = (
        [place(x, row[part]) for x, row in zip(steps, spread, strict=True)] for part in range(3)
    )
    shapes += [Path([lows + highs[::-1]], Style(faded(colour, 0.22))), line(middles, colour, 0.6)]
    return shapes + [Circle(point, 0.7, Style(colour)) for point in (middles if len(middles) < 30 else ())]


def _axes(
    steps: range, most: float, unit: str, caption: str, bounds: Bounds, theme: Theme
) -> tuple[list[Shape], Callable[[float, float], Point]]:
    left, bottom, right, top = bounds[0] + 8, bounds[1] + 9, bounds[2], bounds[3]
    rise = _round_step(most / 5)
    ceiling = rise * max(math.ceil(most / rise), 1)

    def place(x: float, y: float) -> Point:
        return left + (right - left) * (x - steps[0] + 0.5) / len(steps), bottom + (
            top - bottom
        ) * y / ceiling

    shapes: list[Shape] = [
        Text(caption, ((left + right) / 2, bounds[1] + 0.8), SMALL, quiet(theme), align=Align.CENTER)
    ]
    for value in range(0, ceiling + 1, rise):
        y = place(0, value)[1]
        shapes += [
            line([(left, y), (right, y)], mixed(theme.ink, theme.ground, 0.85 if value else 0.5), 0.2),
            Text(f"{value}{unit}", (left - 1.2, y), SMALL, quiet(theme), align=Align.RIGHT, middle=True),
        ]
    stride = _round_step(len(steps) * 4.5 / (right - left))
    return shapes + [
        Text(str(step), (place(step, 0)[0], bottom - 3.8), SMALL, quiet(theme), align=Align.CENTER)
        for step in steps
        if step % stride == 0
    ], place


def _round_step(least: float) -> int:
    return next(step for step in (1, 2, 5, 10, 20, 25, 50, 100, 1000) if step >= least)
