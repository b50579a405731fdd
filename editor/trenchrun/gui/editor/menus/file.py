"""The File menu."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from trenchrun.gui.editor.document.recent import forget_recent, recent_files
from trenchrun.gui.editor.menus.commands import always
from trenchrun.language import _

if TYPE_CHECKING:
    from trenchrun.gui.editor.window import EditorWindow

_Key = QKeySequence.StandardKey


def fill(window: "EditorWindow") -> None:
    menu, storage = window.menuBar().addMenu(_("&File")), window.storage
    add = partial(window.commands.add, menu)
    add("new", _("&New…"), window.show_start_screen, _Key.New, tip=_("Start from a template"), when=always)
    add("new-window", _("New &window"), lambda: type(window)().show(), "Ctrl+Shift+N", when=always)
    tip = _("A scenario, a PDF exported from here, a replay or a saved game")
    add("open", _("&Open…"), lambda: _open(window), _Key.Open, tip=tip, when=always)
    recent = menu.addMenu(_("Open &recent"))
    recent.aboutToShow.connect(lambda: _list_recent(window, recent))
    add("reload", _("Re&load from disk"), storage.reload, "F5", when=lambda: storage.origin)
    menu.addSeparator()
    add("save", _("&Save"), lambda: storage.save(window), _Key.Save)
    add("save-as", _("Save &as…"), lambda: storage.save_as(window), "Ctrl+Shift+S")
    tip = _("A print kit, tiles or a mat as PDF; or SVG or PNG")
    add(
        "export", _("&Export and print…"), lambda: _export(window), "Ctrl+E", _Key.Print, tip=tip
    ).setIconText(_("Export"))
    menu.addSeparator()
    add("close", _("&Close window"), window.close, "Ctrl+W", when=always)
    add("quit", _("&Quit"), QApplication.closeAllWindows, "Ctrl+Q", when=always)


def _open(window: "EditorWindow") -> None:
    kinds = ";;".join([_("Scenarios, kits and games (*.json *.pdf)"), _("All files (*)")])
    name, _kind = QFileDialog.getOpenFileName(
        window, _("Open"), str(window.storage.suggested_path().parent), kinds
    )
    if name:
        window.open_path(Path(name))


def _list_recent(window: "EditorWindow", menu: QMenu) -> None:
    menu.clear()
    for path in recent_files():
        menu.addAction(str(path).replace("&", "&&"), partial(window.open_path, path))
    menu.addSeparator()
    menu.addAction(_("Clear the list"), forget_recent).setEnabled(bool(recent_files()))


def _export(window: "EditorWindow") -> None:
    from trenchrun.gui.export.dialog import ExportDialog

    dialog = ExportDialog(window.document.scenario, window.storage.suggested_path(), window)
    dialog.exec()
    dialog.deleteLater()
