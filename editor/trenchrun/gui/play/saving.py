"""Asks where a game or a replay goes, and says so when it cannot be written."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from trenchrun.errors import TrenchRunError
from trenchrun.gui.messages import show_error
from trenchrun.gui.preferences import recall, remember
from trenchrun.language import _
from trenchrun.scenario.model import Scenario

GAME_SUFFIX, REPLAY_SUFFIX = ".game.json", ".replay.json"


def games_folder() -> Path:
    folder = Path(recall("play/folder", "."))
    return folder.absolute() if folder.is_dir() else Path.cwd()


def suggested_path(scenario: Scenario, suffix: str) -> Path:
    stem = re.sub(r"\W+", "-", scenario.title.lower()).strip("-")[:60] or "mission"
    return games_folder() / f"{stem}{suffix}"


def save_as(parent: QWidget, title: str, suggestion: Path, write: Callable[[Path], None]) -> Path | None:
    """The file that was written, if one was."""
    suffix = "".join(suggestion.suffixes[-2:])
    dialog = QFileDialog(parent, title, str(suggestion.parent), f"*{suffix}")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(suggestion.name)
    accepted = dialog.exec()
    dialog.deleteLater()
    return save_to(parent, Path(dialog.selectedFiles()[0]), write) if accepted else None


def save_to(parent: QWidget, path: Path, write: Callable[[Path], None]) -> Path | None:
    try:
        write(path)
    except TrenchRunError as error:
        text = _("{cause}\n\nThe game is still here. Try saving it in another folder.").format(cause=error)
        show_error(parent, _("Not saved"), text)
        return None
    remember("play/folder", str(path.absolute().parent))
    return path
