"""The one-page rules reference, with this scenario's departures from the standard mission marked."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from trenchrun.cards.catalogue import card_name
from trenchrun.drawing.lettering import shortened, wrap
from trenchrun.drawing.shapes import Align, Bounds, Shape, Text, line
from trenchrun.drawing.themes import INK
from trenchrun.export.flow import ACCENT, QUIET, RULE, Flow
from trenchrun.export.kit.clauses import SECTIONS, Clause, Section
from trenchrun.language import _
from trenchrun.scenario.rules import Rules
from trenchrun.scenario.settings import SETTINGS, Setting, Value, departures

MARK = "†"
_LEADING = 1.27
_GUTTER = 6.0
_LARGEST = 3.2


@dataclass(frozen=True)
class Passage:
    text: str
    departs: bool


def passages(section: Section, rules: Rules) -> list[Passage]:
    """Standard sentences run together. Each that departs stands alone, and gives the standard value."""
    found = []
    first = section.clauses[0]
    idle = section.optional and any(isinstance(one.default, bool) for one in _changed(first, rules))
    stated = [one for one in section.clauses if not one.fine_print or _changed(one, rules)]
    for changed, clauses in groupby([first] if idle else stated, lambda clause: _changed(clause, rules)):
        text = " ".join(sentence(clause, rules) for clause in clauses)
        if changed:
            usual = "; ".join(_standard(setting) for setting in changed)
            text = f"{MARK} {text} " + _("(Standard: {values})").format(values=usual)
        found.append(Passage(text, bool(changed)))
    return found


def add_reference(flow: Flow, rules: Rules) -> None:
    flow.title(_("Rules reference"))
    if departures(rules):
        flow.paragraph(_("† marks where this scenario departs from the standard mission."), ACCENT, 0.85)
    note = _(
        "The usual first-edition rules apply, with these added. The mission is Dave Graffam's; "
        "the wording, and the rulings where it is silent, are ours."
    )
    flow.paragraph(note, QUIET, 0.75)
    flow.figure(flow.room, lambda place: _columns(rules, place))


def _changed(clause: Clause, rules: Rules) -> list[Setting]:
    settings = (SETTINGS[key] for key in clause.keys)
    return [setting for setting in settings if setting.value_in(rules) != setting.default]


def _standard(setting: Setting) -> str:
    clause = next(one for section in SECTIONS for one in section.clauses if setting.key in one.keys)
    if isinstance(setting.default, bool):
        return sentence(clause, Rules())
    value = _shown(setting, setting.default)
    if len(clause.keys) == 1:
        return value
    return _("{setting} = {value}").format(setting=_(setting.label), value=value)


def sentence(clause: Clause, rules: Rules) -> str:
    settings = [SETTINGS[key] for key in clause.keys]
    on = not clause.switch or settings[0].value_in(rules) == 1
    values = {setting.name: _shown(setting, setting.value_in(rules)) for setting in settings}
    others = {value for name, value in values.items() if name != "edge"}
    if "edge" in values and len(others) == 1:
        alike = _(
            "Between nearest points, a station keeps {edge} from the table's edge and {others} from "
            "everything else in play."
        )
        return alike.format(edge=values["edge"], others=others.pop())
    return _(clause.text if on else clause.otherwise).format(**values)


def _shown(setting: Setting, value: Value) -> str:
    if isinstance(value, tuple):
        return shortened(" / ".join(map(card_name, value)), 1, 80) or "–"
    return setting.show(value).replace(" ", "\N{NO-BREAK SPACE}")


def _columns(rules: Rules, place: Bounds) -> Iterator[Shape]:
    """Two columns, in the largest type at which everything fits."""
    left, bottom, right, top = place
    width, size = (right - left - _GUTTER) / 2, _LARGEST
    texts = [passages(section, rules) for section in SECTIONS]
    while True:
        blocks = [
            [(words, one.departs) for one in text for words in wrap(one.text, size, width, one.departs)]
            for text in texts
        ]
        heights = [(len(block) + 1.9) * _LEADING * size for block in blocks]
        split = min(range(len(blocks)), key=lambda n: max(sum(heights[:n]), sum(heights[n:])))
        if max(sum(heights[:split]), sum(heights[split:])) <= top - bottom:
            break
        size *= 0.97
    for index, (section, block) in enumerate(zip(SECTIONS, blocks, strict=True)):
        x = left if index < split else right - width
        y = top - sum(heights[0 if index < split else split : index]) - 1.1 * size
        heading = shortened(_(section.heading), 1.12 * size, width - 4 * size, bold=True)
        yield Text(heading, (x, y), 1.12 * size, INK.ink, bold=True)
        yield Text(section.rule, (x + width, y), 0.85 * size, QUIET, align=Align.RIGHT)
        yield line([(x, y - 0.4 * size), (x + width, y - 0.4 * size)], RULE, 0.15)
        for number, (words, departs) in enumerate(block):
            at = (x, y - (number + 1.2) * _LEADING * size)
            yield Text(words, at, size, ACCENT if departs else INK.ink, departs)
