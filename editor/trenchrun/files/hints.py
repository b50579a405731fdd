"""Suggests what a misspelt word was meant to be."""

import difflib
from collections.abc import Iterable

from trenchrun.language import _


def did_you_mean(word: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence, with a space before it, that offers the nearest known word; or nothing."""
    by_lower = {name.lower(): name for name in known}
    nearest = difflib.get_close_matches(word[:100].lower(), by_lower, 1, cutoff)
    return " " + _('Did you mean "{word}"?').format(word=by_lower[nearest[0]]) if nearest else ""
