"""Where the user's preferences and autosaved work are kept. TRENCHRUN_HOME names another folder."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths


def home() -> Path:
    standard = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericConfigLocation)
    return Path(os.environ.get("TRENCHRUN_HOME") or Path(standard, "trenchrun"))


def recall(key: str, default: str = "") -> str:
    value = _store().value(key)
    return value if isinstance(value, str) else default


def remember(key: str, value: str) -> None:
    _store().setValue(key, value)


def _store() -> QSettings:
    return QSettings(str(home() / "preferences.ini"), QSettings.Format.IniFormat)
