"""The verdict's figures, for the PDF and the window alike."""

from trenchrun.balance.verdict.judging import Verdict
from trenchrun.balance.verdict.wording import LEVELS, span
from trenchrun.balance.wording import EVEN
from trenchrun.drawing.charts import SMALL, quiet, titled
from trenchrun.drawing.lettering import fitted_size, wrap
from trenchrun.drawing.shapes import Align, Bounds, Shape, Style, Text, faded, line, rectangle
from trenchrun.drawing.themes import Theme
from trenchrun.language import _

HEIGHT = 58.0
_GAP = 6.0
_LEVELS_SHARE = 0.4
"""Of the width. The table of plans has more to say."""
_HALF_SHADE = 12
"""A pairing with this many games has half its colour, so that luck does not catch the eye."""


def verdict_figure(verdict: Verdict, theme: Theme, bounds: Bounds) -> list[Shape]:
    left, bottom, right, top = bounds
    middle = left + _LEVELS_SHARE * (right - left)
    return _levels(verdict, theme, (left, bottom, middle - _GAP / 2, top)) + _plans(
        verdict, theme, (middle + _GAP / 2, bottom, right, top)
    )


def _levels(verdict: Verdict, theme: Theme, bounds: Bounds) -> list[Shape]:
    """Each level's rate and its range, against the band that counts as fair."""
    shapes, (left, bottom, right, top) = titled(_("Rebel wins, at equal skill"), bounds, theme)
    left, right, bottom = left + 20, right - 4, bottom + 6

    def at(rate: float) -> float:
        return left + (right - left) * rate

    shapes.append(rectangle((at(EVEN[0]), bottom, at(EVEN[1]), top), Style(faded(quiet(theme), 0.18))))
    shapes.append(line([(left, bottom), (right, bottom)], quiet(theme), 0.25))
    for rate in (0, 0.2, *EVEN, 0.8, 1):
        shapes.append(Text(f"{rate:.0%}", (at(rate), bottom - 4), SMALL, quiet(theme), align=Align.CENTER))
    for number, level in enumerate(LEVELS):
        y = top - (top - bottom) * (number + 0.65) / len(LEVELS)
        shapes.append(Text(level.label, (left - 20, y - 1), SMALL, theme.ink))
        if estimate := verdict.rate_at(level):
            x, words = at(estimate.rate), f"{estimate.rate:.0%} ({span(estimate)})"
            shapes += [
                rectangle(
                    (at(estimate.low), y - 1.2, at(estimate.high), y + 1.2), Style(faded(theme.rebel, 0.45))
                ),
                rectangle((x - 0.5, y - 2.2, x + 0.5, y + 2.2), Style(theme.rebel)),
                Text(
                    words, (min(max(x, left + 14), right - 12), y + 3.4), SMALL, theme.ink, True, Align.CENTER
                ),
            ]
    return shapes


def _plans(verdict: Verdict, theme: Theme, bounds: Bounds) -> list[Shape]:
    """Each pairing in the colour of the side that it favours, with the best ones framed."""
    shapes, (left, bottom, right, top) = titled(_("Rebel wins, plan against plan"), bounds, theme)
    contest, best = verdict.contest, verdict.solution.pairings
    start, top = left + 0.2 * (right - left), top - 6.5
    width, height = (right - start) / len(contest.imperial), min(12.0, (top - bottom) / len(contest.rebel))
    # The headings share a size, at which the longest takes two lines.
    size = min(fitted_size(plan.label, SMALL, 1.6 * (width - 1)) for plan in contest.imperial)
    for column, plan in enumerate(contest.imperial):
        for above, words in enumerate(reversed(wrap(plan.label, size, width - 1))):
            place = start + width * (column + 0.5), top + 1.5 + 1.15 * size * above
            shapes.append(Text(words, place, size, theme.imperial, align=Align.CENTER))
    for row, rebel in enumerate(contest.rebel):
        y = top - height * (row + 0.5)
        shapes.append(
            Text(rebel.label, (left, y - 1), fitted_size(rebel.label, SMALL, start - left - 1), theme.rebel)
        )
        for column, imperial in enumerate(contest.imperial):
            wins, games = contest.results.get((rebel, imperial), (0, 0))
            x, rate = start + width * (column + 0.5), wins / games if games else 0.5
            lead = abs(rate - 0.5) * games / (games + _HALF_SHADE)
            fill = faded(theme.rebel if rate > 0.5 else theme.imperial, 0.04 + lead)
            frame = theme.ink if (rebel, imperial) in best else None
            cell = x - width / 2 + 0.4, y - height / 2 + 0.4, x + width / 2 - 0.4, y + height / 2 - 0.4
            words = _("{rate:.0%} of {games}").format(rate=rate, games=games) if games else "–"
            shapes += [
                rectangle(cell, Style(fill, frame, 0.5)),
                Text(words, (x, y - 1), fitted_size(words, SMALL, width - 2), theme.ink, align=Align.CENTER),
            ]
    return shapes
