"""Takes the scenario out of a PDF that carries one."""

import io
import logging
import time

from trenchrun import limits
from trenchrun.errors import InputError
from trenchrun.language import _

ATTACHMENT_NAME = "scenario.trench.json"

_SECONDS = 2.5
"""Of processor time. A sound PDF needs a hundredth of that; mending a broken one can take minutes."""


class _TooSlow(BaseException):
    """Not an Exception, which pypdf would swallow and carry on from."""


class _TimedStream(io.BytesIO):
    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self._deadline = time.thread_time() + _SECONDS

    def read(self, size: int | None = -1, /) -> bytes:
        if time.thread_time() > self._deadline:
            raise _TooSlow
        return super().read(size)


def attached_scenario(data: bytes, source: str) -> bytes:
    """The attachment under our name; failing that, the first JSON one, in case a tool renamed it."""
    import pypdf
    from pypdf.errors import FileNotDecryptedError, LimitReachedError

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    unpacked = ("zlib", "lzw", "run_length", "brotli", "jbig2", "ascii85", "array_based_stream")
    caps = {f"{name}_maximum_output_length": limits.FILE_BYTES for name in unpacked}
    try:
        with pypdf.apply_configuration(None, maximum_declared_stream_length=limits.FILE_BYTES, **caps):
            files = pypdf.PdfReader(_TimedStream(data)).attachment_list
            ours = [file for file in files if file.name.lower().endswith(".json")]
            found = min(ours, key=lambda file: file.name != ATTACHMENT_NAME).content if ours else None
    except LimitReachedError as error:
        message = _("{path}: this PDF's attachment or index is larger than the limit of {limit:g} MB.")
        raise InputError(message.format(path=source, limit=limits.FILE_BYTES / 1e6)) from error
    except FileNotDecryptedError as error:
        message = _("{path}: this PDF is locked with a password. Open the original export instead.")
        raise InputError(message.format(path=source)) from error
    except (Exception, _TooSlow) as error:  # On a damaged file pypdf raises nearly every kind.
        message = _("{path}: this PDF is damaged, so no scenario can be read from it. Ask for a new copy.")
        raise InputError(message.format(path=source)) from error
    if found is None:
        raise InputError(
            _(
                "{path}: this PDF carries no scenario. Only one exported by Trench Run does, and printing "
                "it to a new PDF drops it. Ask for the original export or the .trench.json file."
            ).format(path=source)
        )
    return found
