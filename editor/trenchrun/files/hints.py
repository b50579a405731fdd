"""Suggests what a misspelt word was meant to be."""

import difflib
from collections.abc import Iterable
from itertools import islice

from trenchrun.language import _

_MOST_WORDS = 100
"""Comparing is slow, and a file may hold a great many words."""


def did_you_mean(word: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence, with a space before it, that offers the nearest known word; or nothing."""
    by_lower = {name.lower(): name for name in known}
    nearest = difflib.get_close_matches(word[:100].lower(), by_lower, 1, cutoff)
    return " " + _('Did you mean "{word}"?').format(word=by_lower[nearest[0]]) if nearest else ""


def misspelling_of(meant: str, words: Iterable[str], cutoff: float) -> str | None:
    """The first of `words` that is nearly `meant`."""
    return next((word for word in islice(words, _MOST_WORDS) if did_you_mean(word, [meant], cutoff)), None)
