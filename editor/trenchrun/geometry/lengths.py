"""Lengths as people type and read them."""

import math
import re
import unicodedata
from enum import StrEnum

from trenchrun.errors import InputError
from trenchrun.geometry.measures import INCH, RANGE_BAND
from trenchrun.language import _


class Unit(StrEnum):
    MM = "mm"
    INCH = "in"


_MILLIMETRES = {
    **dict.fromkeys(["mm", "公釐", "毫米"], 1.0),
    **dict.fromkeys(["cm", "公分"], 10.0),
    **dict.fromkeys(["m", "公尺"], 1000.0),
    **dict.fromkeys(["in", "inch", "inches", '"', "”", "′′", "吋", "英吋"], INCH),
    **dict.fromkeys(["ft", "foot", "feet", "'", "’", "′"], 12 * INCH),
}
_NUMBER = r"[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+"
_BANDS = re.compile(rf"(?:r|range|distance)\s*({_NUMBER})")
_LENGTH = re.compile(rf"([+-]?)\s*(?:(?:([0-9]+)\s+)?([0-9]+)/(0*[1-9][0-9]*)|({_NUMBER}))\s*(\D*)")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")


def parse_length(text: str, unit: Unit = Unit.MM) -> float:
    """Millimetres from `36in`, `91,4 cm`, `1 1/2"` or `R2`. A bare number is in `unit`."""
    spaced = re.sub("([¼-¾⅐-⅞])", r" \1", text)
    tidy = unicodedata.normalize("NFKC", spaced).strip().lower().replace("−", "-").replace("⁄", "/")
    if len(tidy) <= 40:
        if bands := _BANDS.fullmatch(tidy):
            return _number(bands[1]) * RANGE_BAND
        if (match := _LENGTH.fullmatch(tidy)) and (scale := _MILLIMETRES.get(match[6] or unit)):
            sign, whole, top, bottom, plain = match.groups()[:5]
            value = _number(plain) if plain else int(whole or 0) + int(top) / int(bottom)
            return math.copysign(round(value * scale, 9), -1 if sign == "-" and value else 1)
    raise InputError(
        _('"{text}" is not a length. Write it like 914.4, 91,4 cm, 36in or R2.').format(text=text[:40])
    )


def format_length(mm: float, unit: Unit = Unit.MM, decimals: int | None = None) -> str:
    """`914.4 mm` or `36 in`, without trailing zeros."""
    if decimals is None:
        decimals = 1 if unit is Unit.MM else 2
    figure = f"{round(mm / _MILLIMETRES[unit], decimals) + 0.0:.{decimals}f}"
    return f"{figure.rstrip('0').rstrip('.') if decimals else figure} {unit}"


def _number(text: str) -> float:
    if _THOUSANDS.fullmatch(text):
        raise InputError(
            _('"{text}" can be read in two ways. Write {whole} or {decimal}.').format(
                text=text, whole=text.replace(",", ""), decimal=text.replace(",", ".")
            )
        )
    return float(text.replace(",", "."))
