"""The drags of the select tool. Each previews as it goes, and is one undo step when it ends."""

import math
from collections.abc import Callable

from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from trenchrun.checks.clearance import Gap, limiting_gap
from trenchrun.design.dragging import Drag
from trenchrun.design.guard import Refusal, changed_ids, concerned, unlocked, vet
from trenchrun.design.picking import elements_within
from trenchrun.gui.editor.canvas.marks import SELECTED, Marks
from trenchrun.gui.editor.document.document import Document, what
from trenchrun.gui.editor.tools.tool import Pointer
from trenchrun.language import _
from trenchrun.scenario.elements import Piece
from trenchrun.scenario.model import Scenario

Shaper = Callable[[Pointer], tuple[Scenario, str]]
"""What the scenario becomes with the pointer here, and a figure to show beside the pointer."""

_HALVINGS = 10


class Gesture:
    region: BaseGeometry | None = None

    def __init__(self, document: Document, start: Pointer, label: str = "") -> None:
        self.document, self.start, self._label = document, start, label
        self._gap: Gap | None = None

    def move(self, pointer: Pointer) -> None: ...

    def rest(self) -> None:
        """The pointer has paused."""

    def finish(self) -> None:
        self.document.adopt(self.document.shown, self._label)

    def paint(self, marks: Marks) -> None:
        if self._gap:
            marks.gap(self._gap)


class Band(Gesture):
    def __init__(self, document: Document, start: Pointer) -> None:
        super().__init__(document, start)
        self._kept, self._end = document.selection, start.at

    def move(self, pointer: Pointer) -> None:
        self._end = pointer.at

    def finish(self) -> None:
        inside = elements_within(self.document.scenario, self.start.at, self._end)
        self.document.select([*self._kept, *(element.id for element in inside)])

    def paint(self, marks: Marks) -> None:
        (left, bottom), (right, top) = self.start.at, self._end
        marks.shape([(left, bottom), (right, bottom), (right, top), (left, top)], SELECTED, 40)


class Move(Gesture):
    def __init__(self, document: Document, start: Pointer, grabbed: str) -> None:
        free = unlocked(document.scenario, dict.fromkeys([grabbed, *document.selection]))
        super().__init__(document, start, _("Move {what}").format(what=what(free)))
        self._drag = Drag(document.scenario, [element.id for element in free], enforce=document.enforce)
        slide = self._drag.slide
        self.region = slide.region
        if not isinstance(free[0], Piece):  # A trench has no centre, so its region is the pointer's.
            self.region = translate(
                slide.region, start.at[0] - slide.anchor[0], start.at[1] - slide.anchor[1]
            )

    def move(self, pointer: Pointer) -> None:
        dx, dy = pointer.at[0] - self.start.at[0], pointer.at[1] - self.start.at[1]
        if pointer.shift:
            dx, dy = (dx, 0) if abs(dx) > abs(dy) else (0, dy)
        step = self._drag.step(dx, dy, pointer.snap)
        self._gap = step.gap
        self.document.preview(self.document.scenario.with_elements(*step.elements))


class Reshape(Gesture):
    """Any drag of a handle. Where the guard refuses, it stops as near to the pointer as is allowed."""

    def __init__(self, document: Document, start: Pointer, label: str, shaper: Shaper) -> None:
        super().__init__(document, start, label)
        self._shaper = shaper
        self._allowed = self._at = start.at
        self._figure = ""
        self._refusal: Refusal | None = None
        self._beyond: Pointer | None = None
        """The nearest place known to be refused; the limit lies between it and `_allowed`."""

    def move(self, pointer: Pointer) -> None:
        self._at = pointer.at
        shaped = self._try(pointer)
        self._refusal = shaped if isinstance(shaped, Refusal) else None
        self._beyond = pointer if self._refusal else None
        if isinstance(shaped, Refusal):
            self._close_in(1)
        else:
            self._show(*shaped)

    def rest(self) -> None:
        self._close_in(_HALVINGS)

    def finish(self) -> None:
        self.rest()
        stopped_at = self.document.shown
        moved = stopped_at != self.document.scenario
        super().finish()
        if self._refusal:
            self.document.refused.emit(self._refusal.partial() if moved else self._refusal)

    def paint(self, marks: Marks) -> None:
        super().paint(marks)
        if self._figure:
            marks.tag(self._figure, self._at, lift=28)

    def _close_in(self, halvings: int) -> None:
        """A step has time for one halving. The rest are made when the pointer pauses or lets go."""
        best = None
        for _halving in range(halvings):
            beyond = self._beyond
            if beyond is None or math.dist(self._allowed, beyond.at) < beyond.reach / 8:
                break
            x, y = ((near + far) / 2 for near, far in zip(self._allowed, beyond.at, strict=True))
            if isinstance(shaped := self._try(middle := beyond._replace(at=(x, y))), Refusal):
                self._beyond = middle
            else:
                best = shaped
        if best:
            self._show(*best)

    def _show(self, after: Scenario, figure: str) -> None:
        changed = changed_ids(self.document.scenario, after)
        self._figure, self._gap = figure, limiting_gap(concerned(after, changed), changed)
        self.document.preview(after)

    def _try(self, pointer: Pointer) -> tuple[Scenario, str] | Refusal:
        try:
            after, figure = self._shaper(pointer)
            vet(self.document.scenario, after, enforce=self.document.enforce)
        except Refusal as refusal:
            return refusal
        self._allowed = pointer.at
        return after, figure
