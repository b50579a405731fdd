"""Every element by name; its selection is the map's."""

from functools import cache

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QFrame, QHeaderView, QTreeWidget, QTreeWidgetItem

from trenchrun.gui.editor.document.document import Document
from trenchrun.gui.editor.icons import icon, kind_icon
from trenchrun.language import _
from trenchrun.scenario.elements import KIND_ORDER, Piece, display_name


class ElementList(QTreeWidget):
    picked = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(columnCount=2)
        self._document = document
        self._rows: list[tuple[str, str, bool]] = []
        self._following = False
        self._icon = cache(kind_icon)
        self.setAccessibleName(_("Elements"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.header().setStretchLastSection(False)
        self.header().setMinimumSectionSize(20)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.setColumnWidth(1, 22)
        self.itemSelectionChanged.connect(self._select)
        document.changed.connect(self._follow)
        document.selection_changed.connect(self._follow)
        self._follow()

    def _select(self) -> None:
        if not self._following:
            self._following = True
            self._document.select(
                self._rows[index.row()][0] for index in self.selectionModel().selectedRows()
            )
            self._following = False
            self.picked.emit()

    def _follow(self) -> None:
        if self._following:
            return
        self._following = True
        elements = sorted(self._document.scenario.elements, key=lambda element: KIND_ORDER[element.kind])
        rows = [(element.id, display_name(element), element.locked) for element in elements]
        if rows != self._rows:
            self._rows, scrolled = rows, self.verticalScrollBar().value()
            self.clear()
            for element, (_id, name, locked) in zip(elements, rows, strict=True):
                item = QTreeWidgetItem(self, [name])
                item.setIcon(
                    0, self._icon(element.kind, element.side if isinstance(element, Piece) else None)
                )
                if locked:
                    item.setIcon(1, icon("lock"))
                    item.setData(1, Qt.ItemDataRole.AccessibleTextRole, _("Locked"))
            self.verticalScrollBar().setValue(scrolled)
        chosen, wanted, flag = (
            QItemSelection(),
            set(self._document.selection),
            QItemSelectionModel.SelectionFlag,
        )
        for row in (row for row, entry in enumerate(rows) if entry[0] in wanted):
            chosen.select(self.model().index(row, 0), self.model().index(row, 1))
        self.selectionModel().select(chosen, flag.ClearAndSelect)
        if chosen.count():
            self.selectionModel().setCurrentIndex(chosen.indexes()[0], flag.NoUpdate)
        self._following = False
