"""Takes the scenario out of a PDF that carries one."""

import io
import logging

from trenchrun import limits
from trenchrun.errors import InputError
from trenchrun.files.disk import refuse_if_larger
from trenchrun.language import _

ATTACHMENT_NAME = "scenario.trench.json"


def attached_scenario(data: bytes, source: str) -> bytes:
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        attachments = pypdf.PdfReader(io.BytesIO(data)).attachment_list
        found = next((one.content for one in attachments if one.name == ATTACHMENT_NAME), None)
    except Exception as error:  # On a damaged file pypdf raises nearly every kind.
        raise InputError(_("{path}: this PDF is damaged.").format(path=source)) from error
    if found is None:
        raise InputError(_("{path}: this PDF carries no scenario.").format(path=source))
    refuse_if_larger(len(found), limits.FILE_BYTES, source)
    return found
