"""Measures between two points, or between the nearest points of two elements, in range bands."""

import math

import shapely

from trenchrun.design.picking import elements_at
from trenchrun.design.trench.segments import Segment
from trenchrun.geometry.footprints import nearest_points
from trenchrun.geometry.measures import RANGE_BAND
from trenchrun.geometry.pose import Point
from trenchrun.geometry.ranges import band
from trenchrun.gui.editor.canvas.canvas import Canvas
from trenchrun.gui.editor.canvas.marks import SELECTED, Marks
from trenchrun.gui.editor.tools.tool import Pointer, Tool
from trenchrun.language import _


class Measure(Tool):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._start: Pointer | None = None
        self._line: Segment | None = None

    @property
    def hint(self) -> str:
        return _("Drag, or click twice, to measure. It runs from the edge of a piece, unless you hold Ctrl.")

    @property
    def reading(self) -> str:
        if self._line is None:
            return ""
        length = self._line.length
        return _("{length}, Range {band}").format(
            length=self.canvas.preferences.length(length), band=band(length)
        )

    def press(self, pointer: Pointer) -> None:
        if self._start is None:
            self._start, self._line = pointer, None

    def move(self, pointer: Pointer) -> None:
        if self._start and math.dist(self._start.at, pointer.at) > pointer.reach:
            self._line = Segment(*nearest_points(self._thing(self._start), self._thing(pointer)))

    def release(self, pointer: Pointer) -> None:
        self.move(pointer)
        if self._line:
            self._start = None
            self.canvas.notice.say(self.reading)

    def scenario_changed(self) -> None:
        self._start = self._line = None

    def paint(self, marks: Marks) -> None:
        if line := self._line:
            marks.line(line, SELECTED)
            bands = range(math.ceil(line.length / RANGE_BAND))
            ticks: list[Point] = [line.at(number * RANGE_BAND) for number in bands]
            for point in (*ticks, line.end):
                marks.tick(*line, point, SELECTED)
            marks.tag(self.reading, line.end, lift=26)

    def _thing(self, pointer: Pointer) -> shapely.Geometry:
        under = elements_at(self.document.scenario, pointer.at, pointer.reach) if pointer.snap.reach else []
        return under[0].footprint if under and under[0].kind.traits.solid else shapely.Point(pointer.at)
