"""Text as outlines, for SVG and the screen, so that it looks as it does in the PDF on any machine."""

from collections.abc import Iterator
from functools import cache, lru_cache
from threading import Lock
from typing import Any

from trenchrun.drawing.lettering import Face, advance, runs

Step = tuple[str, tuple[float, ...]]
"""An SVG path command (`M`, `L`, `Q` or `Z`) and its coordinates, in ems with y up."""

_reading = Lock()


def placed_glyphs(text: str, bold: bool) -> Iterator[tuple[Face, str, float]]:
    """Each character with its typeface, and its distance along the baseline in ems."""
    x = 0.0
    for face, stretch in runs(text, bold):
        for character in stretch:
            yield face, character, x
            x += advance(face, character)


@lru_cache(maxsize=8192)
def outline(face: Face, character: str) -> tuple[Step, ...]:
    """To be filled by the non-zero rule."""
    from fontTools.pens.basePen import decomposeQuadraticSegment
    from fontTools.pens.recordingPen import DecomposingRecordingPen

    with _reading:  # fontTools unpacks a font bit by bit, as it is read.
        glyphs, names, em = _glyph_set(face)
        pen = DecomposingRecordingPen(glyphs)
        glyphs[names[ord(character)]].draw(pen)
    steps: list[tuple[str, Any]] = []
    for verb, points in pen.value:
        if verb != "qCurveTo":
            steps.append(({"moveTo": "M", "lineTo": "L"}.get(verb, "Z"), points))
            continue
        if points[-1] is None:  # A loop with no point on the curve.
            start = tuple((one + two) / 2 for one, two in zip(points[0], points[-2], strict=True))
            steps.append(("M", [start]))
            points = (*points[:-1], start)
        steps += [("Q", curve) for curve in decomposeQuadraticSegment(points)]
    return tuple((verb, tuple(value / em for point in points for value in point)) for verb, points in steps)


@cache
def _glyph_set(face: Face) -> tuple[Any, dict[int, str], int]:
    import io
    from pathlib import Path

    from fontTools.ttLib import TTFont

    file = TTFont(io.BytesIO(Path(face.path).read_bytes()), fontNumber=0, lazy=True)
    # Numbering the glyphs is much quicker than reading their names.
    file.setGlyphOrder([str(number) for number in range(file["maxp"].numGlyphs)])
    return file.getGlyphSet(), file.getBestCmap(), file["head"].unitsPerEm
