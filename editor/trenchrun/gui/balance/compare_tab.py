"""Two versions of a scenario side by side, played on the same seeds."""

from functools import partial

from PySide6.QtWidgets import (
    QHBoxLayout,
    QHeaderView,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from trenchrun.balance import wording
from trenchrun.balance.simulation import Report
from trenchrun.drawing.balance_figures import versions
from trenchrun.gui.balance.sheet import Sheet
from trenchrun.gui.labels import plain_label
from trenchrun.language import _


class CompareTab(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.report: Report | None = None
        self.earlier = QPushButton(_("Compare with the version last measured"))
        self.file = QPushButton(_("Compare with a file…"))
        self.finding, self._figures = plain_label(bold=True), plain_label()
        self._sheet = Sheet((220, 40))
        self._sheet.show_placeholder(_("Choose a version to compare with. Both meet the same seeds."))
        self._sheet.setFixedHeight(160)
        self._table = QTreeWidget()
        self._table.setRootIsDecorated(False)
        self._table.setAlternatingRowColors(True)
        self._table.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self._table.setHeaderLabels(["", "A", "B"])
        top = QHBoxLayout()
        top.addWidget(self.earlier)
        top.addWidget(self.file)
        top.addWidget(plain_label(_("A is the other version, and B is the one in the editor.")), 1)
        column = QVBoxLayout(self)
        column.addLayout(top)
        for widget in (self._sheet, self.finding, self._figures):
            column.addWidget(widget)
        column.addWidget(self._table, 1)

    def show_comparison(self, report: Report) -> None:
        self.report = report
        finding, *figures = wording.comparison_lines(report)
        self.finding.setText(finding)
        self._figures.setText(" ".join(figures))
        self._sheet.show_drawing(partial(versions, report), finding)
        header, *rows = wording.comparison_rows(report)
        self._table.clear()
        self._table.setHeaderLabels(header)
        self._table.addTopLevelItems([QTreeWidgetItem(row) for row in rows])
