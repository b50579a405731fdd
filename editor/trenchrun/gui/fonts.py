"""Gives the interface the bundled typefaces, so that it reads well on a machine with no fonts of its own."""

from functools import cache

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

from trenchrun.drawing.lettering import Face


def install_fonts(app: QApplication) -> None:
    """Keeps the size that the desktop asks for. Its own fonts still draw any script that ours lack."""
    font = app.font()
    font.setFamilies(_families())
    app.setFont(font)


@cache
def _families() -> list[str]:
    loaded = (QFontDatabase.addApplicationFont(face.path) for face in Face)
    names = [QFontDatabase.applicationFontFamilies(number) for number in loaded]
    return list(dict.fromkeys(families[0] for families in names if families))
