"""Make it fair: the levers that the designer allows, and the offers that the search has confirmed."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QListWidget,
    QPushButton,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from trenchrun.balance.tuning import wording
from trenchrun.balance.tuning.changes import Lever
from trenchrun.balance.tuning.trials import Goal, Tuning
from trenchrun.balance.wording import diagnosis_text
from trenchrun.gui.labels import add_field, plain_label
from trenchrun.language import _
from trenchrun.scenario.model import Scenario


class FairTab(QWidget):
    applied = Signal(object)
    """The Scenario with the chosen offer in it."""

    def __init__(self) -> None:
        super().__init__()
        self.tuning: Tuning | None = None
        self._scenario: Scenario | None = None
        usual = Goal()
        self.target = QSpinBox(minimum=1, maximum=99, value=round(100 * usual.target), suffix="%")
        self.tolerance = QSpinBox(minimum=1, maximum=50, value=round(100 * usual.tolerance), prefix="± ")
        self.games = QSpinBox(minimum=10, maximum=100_000, value=usual.games, singleStep=100)
        self.wanted = QSpinBox(minimum=1, maximum=5, value=usual.offers)
        self.levers = {lever: QCheckBox(lever.label) for lever in Lever}
        self.search = QPushButton(_("Make it fair"))
        self.baseline, self.remark = plain_label(narrow=True), plain_label(narrow=True)
        self.diagnosis = plain_label(narrow=True)
        self.verdict = plain_label(bold=True, narrow=True)
        self.baseline.setText(
            _("The search offers the smallest legal changes that reach the target, for you to apply.")
        )
        self.offers = QListWidget()
        self.offers.setAccessibleName(_("Offers"))
        self.offers.setWordWrap(True)
        self.offers.setSpacing(4)
        self.offers.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.offers.currentRowChanged.connect(self._enable)
        self.apply = QPushButton(_("Apply this change"))
        self.apply.clicked.connect(self._apply)
        aim, allowed, foot = QHBoxLayout(), QGridLayout(), QHBoxLayout()
        add_field(aim, _("The Rebels should win"), self.target)
        aim.addWidget(self.tolerance)
        self.tolerance.setAccessibleName(_("Tolerance"))
        add_field(aim, _("Games that confirm each change"), self.games)
        add_field(aim, _("Offers"), self.wanted)
        aim.addStretch()
        aim.addWidget(self.search)
        allowed.addWidget(QLabel(_("What may change:")), 0, 0)
        for number, box in enumerate(self.levers.values()):
            box.setChecked(True)
            allowed.addWidget(box, number // 4, 1 + number % 4)
        allowed.setColumnStretch(5, 1)
        foot.addWidget(self.remark, 1)
        foot.addWidget(self.apply)
        column = QVBoxLayout(self)
        column.addLayout(aim)
        column.addLayout(allowed)
        column.addSpacing(8)
        for widget in (self.baseline, self.diagnosis, self.verdict, self.offers):
            column.addWidget(widget)
        column.addLayout(foot)
        self._enable()

    @property
    def goal(self) -> Goal:
        levers = tuple(lever for lever, box in self.levers.items() if box.isChecked())
        return Goal(
            self.target.value() / 100,
            self.tolerance.value() / 100,
            levers,
            self.games.value(),
            self.wanted.value(),
        )

    def show_scenario(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._enable()

    def show_tuning(self, tuning: Tuning, finished: bool) -> None:
        before, self.tuning = self.tuning, tuning
        start = tuning.baseline
        self.baseline.setText(
            _("Before any change: {result}").format(result=wording.trial_text(start)) if start else ""
        )
        self.diagnosis.setText(diagnosis_text(tuning.diagnosis))
        self.verdict.setText(wording.tuning_verdict(tuning) if finished or tuning.offers else _("Searching…"))
        if before is None or before.choices != tuning.choices:
            self.offers.clear()
            for one in tuning.choices:
                self.offers.addItem(f"{wording.choice_text(tuning, one)}\n{wording.trial_text(one)}")
            self.offers.setCurrentRow(0)
        self._enable()

    def _enable(self) -> None:
        """An offer is a whole scenario, so applying one after other edits would undo them."""
        tuning, row = self.tuning, self.offers.currentRow()
        versions = [one.scenario for one in tuning.choices] if tuning else []
        stale = tuning is not None and self._scenario not in (tuning.match.scenario, *versions)
        applied = 0 <= row < len(versions) and versions[row] == self._scenario
        self.apply.setEnabled(row >= 0 and not stale and not applied)
        if stale:
            self.remark.setText(_("The scenario has changed since this search. Search again."))
        else:
            self.remark.setText(_("Applied. Undo in the editor takes it back.") if applied else "")

    def _apply(self) -> None:
        assert self.tuning
        self.applied.emit(self.tuning.choices[self.offers.currentRow()].scenario)
