"""Turns a file's bytes into text, however an editor saved them."""

import codecs
import json

from trenchrun.errors import InputError
from trenchrun.language import _


def decode(data: bytes, source: str) -> str:
    """Reads UTF-8, UTF-16 and UTF-32, with or without a byte-order mark.

    A legacy encoding is refused: Big5, Shift JIS and the Windows code pages cannot be told apart
    from a title's few bytes, and a wrong guess would garble it in silence.
    """
    encoding = json.detect_encoding(data)
    if encoding == "utf-8-sig":
        data, encoding = data.removeprefix(codecs.BOM_UTF8), "utf-8"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding == "utf-8" and b"\0" in data:
            raise InputError(_("{path}: is not a text file.").format(path=source)) from error
        before = data[: error.start].decode(encoding, "replace")
        raise InputError(
            _(
                "{path}: line {line}, column {column}: this is not UTF-8 or UTF-16 text. If it is in a "
                "legacy encoding (such as Big5 or Windows-1252), save it again as UTF-8."
            ).format(path=source, line=before.count("\n") + 1, column=len(before) - before.rfind("\n"))
        ) from error
