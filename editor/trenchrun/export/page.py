"""A page of shapes, which every layout makes and every file format and the preview take."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from trenchrun.drawing.shapes import Shape
from trenchrun.geometry.pose import Size

Progress = Callable[[int, int], None]
"""Told how many steps are done, of how many: 0 while that is unknown. It may raise `Cancelled`.

It is called again within a long step, so that the work can be stopped there.
"""


def unwatched(done: int, total: int) -> None:
    """The progress of work that nobody follows."""


@dataclass(frozen=True)
class Page:
    size: Size
    """In millimetres, with any bleed. The origin is its bottom left corner."""
    shapes: Sequence[Shape]
    title: str = ""
    """For the PDF's bookmarks."""
    bleed: float = 0.0
