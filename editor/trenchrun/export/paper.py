"""The papers that home printers take, and the one that is usual where the user lives."""

import locale
import os
import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Paper:
    name: str
    """As `--paper` takes it."""
    label: str
    width: float
    height: float


PAPERS = {
    paper.name: paper
    for paper in (
        Paper("a4", "A4", 210, 297),
        Paper("letter", "Letter", 215.9, 279.4),
        Paper("a3", "A3", 297, 420),
        Paper("legal", "Legal", 215.9, 355.6),
        Paper("tabloid", "Tabloid", 279.4, 431.8),
    )
}
# Where Letter is usual, after the Unicode CLDR's measurement data.
_LETTER = re.compile(
    r"[_-](BZ|CA|CL|CO|CR|GT|MX|NI|PA|PH|PR|SV|US|VE|United States|Canada|Mexico)\b", re.IGNORECASE
)


def local_paper(system_locale: str = "") -> Paper:
    """By the locale that the environment names, else by `system_locale` (such as `en_US`), else Python's."""
    names = [os.environ.get(key) for key in ("LC_ALL", "LC_PAPER", "LANG")]
    name = next(filter(None, names), None) or system_locale or locale.getlocale()[0] or ""
    return PAPERS["letter" if _LETTER.search(name) else "a4"]
