"""The verdict: one sentence, the rate at each level, advice for each side, and what could change it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from trenchrun.balance.verdict import wording
from trenchrun.balance.verdict.judging import Verdict
from trenchrun.balance.wording import diagnosis_text
from trenchrun.cards.squad import Side
from trenchrun.drawing.verdict_figures import HEIGHT, verdict_figure
from trenchrun.gui.balance.sheet import Sheet
from trenchrun.gui.labels import plain_label
from trenchrun.language import _


class VerdictTab(QScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.verdict: Verdict | None = None
        self.sentence = plain_label(
            _("Press “Is it fair?”, and the computer plays plan against plan."),
            bold=True,
            scale=1.35,
            narrow=True,
        )
        self.advice, self.sensitivity = plain_label(narrow=True), plain_label(narrow=True)
        self.diagnosis = plain_label(narrow=True)
        self.diagnosis.hide()
        self._sheet = Sheet((220, HEIGHT + 8))
        self._sheet.setFixedHeight(round(4 * (HEIGHT + 8)))
        self._details = QWidget()
        details = QVBoxLayout(self._details)
        details.setContentsMargins(0, 0, 0, 0)
        details.addWidget(self._sheet)
        self._watch_out = plain_label(_("What could change it"), bold=True)
        for heading, text in (
            (plain_label(_("Advice for the table"), bold=True), self.advice),
            (self._watch_out, self.sensitivity),
        ):
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            details.addSpacing(6)
            details.addWidget(heading)
            details.addWidget(text)
        self._details.hide()
        page = QWidget()
        column = QVBoxLayout(page)
        column.addWidget(self.sentence)
        column.addWidget(self.diagnosis)
        column.addWidget(self._details)
        column.addStretch()
        self.setWidget(page)
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)

    def show_verdict(self, verdict: Verdict) -> None:
        self.verdict = verdict
        self.sentence.setText(wording.sentence(verdict))
        self.diagnosis.setText(fault := diagnosis_text(wording.diagnosis(verdict)))
        self.diagnosis.setVisible(bool(fault))
        self._sheet.show_drawing(
            partial(verdict_figure, verdict), " ".join(map(" ".join, wording.level_rows(verdict)))
        )
        self.advice.setText("\n".join(wording.advice(verdict, side) for side in Side))
        findings = wording.sensitivity(verdict) if verdict.finished else []
        self.sensitivity.setText("\n".join(one.text for one in findings))
        self._watch_out.setVisible(bool(findings))
        self._details.show()
