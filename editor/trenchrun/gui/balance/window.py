"""The balance window: it starts and stops the games, and keeps each tab up to date."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QHBoxLayout,
    QProgressBar,
    QPushButton,
    QSpinBox,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from trenchrun.balance import wording
from trenchrun.balance.games import Match, replay_game
from trenchrun.balance.seeds import VERDICT_GAMES
from trenchrun.balance.simulation import Report, simulate
from trenchrun.balance.tuning.search import tune
from trenchrun.balance.tuning.trials import Tuning
from trenchrun.balance.tuning.wording import search_caveats, search_text
from trenchrun.balance.verdict import wording as words
from trenchrun.balance.verdict.judging import Verdict, judge
from trenchrun.balance.workers import WorkerLost, Workers
from trenchrun.checks.validation import require_legal
from trenchrun.drawing.balance_figures import maps_page, overview
from trenchrun.errors import TrenchRunError
from trenchrun.export.balance_report import SUFFIXES, save_report
from trenchrun.gui.balance.compare_tab import CompareTab
from trenchrun.gui.balance.fair_tab import FairTab
from trenchrun.gui.balance.games_tab import GamesTab
from trenchrun.gui.balance.job import Job, Work
from trenchrun.gui.balance.series_bar import SeriesBar
from trenchrun.gui.balance.sheet import Sheet
from trenchrun.gui.balance.verdict_tab import VerdictTab
from trenchrun.gui.labels import add_field, plain_label, plain_title
from trenchrun.gui.messages import show_error
from trenchrun.gui.opening import choose_scenario
from trenchrun.gui.saving import ask_where_to_save
from trenchrun.language import _
from trenchrun.scenario.model import Scenario
from trenchrun.scenario.reading import load_scenario

_STALE = "background: #ffe9a8; color: #3d2e00; padding: 5px; border-radius: 3px"


class BalanceWindow(QWidget):
    edited = Signal(object, str)
    """The tuned Scenario, and a name for the undo step."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.report: Report | None = None
        self.job: Job | None = None
        self._scenario: Scenario | None = None
        self._measured: list[Scenario] = []
        self._playing: Scenario | None = None
        self._result: Report | Tuning | Verdict | None = None
        self._start_again = False
        self.verdict_games = VERDICT_GAMES
        self.series = SeriesBar()
        self.seed = QSpinBox(minimum=0, maximum=999_999, value=1)
        self.judge = QPushButton(_("Is it fair?"))
        self.stop, self.save = QPushButton(_("Stop")), QPushButton(_("Save report…"))
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedHeight(6)
        self.status, self.caveats = plain_label(narrow=True), plain_label(quiet=True)
        self.stale = plain_label(
            _("This report is stale: the scenario has changed since these games were played.")
        )
        self.stale.setStyleSheet(_STALE)
        self.overview, self.maps = Sheet((220, 135)), Sheet((220, 135))
        self.listing, self.compare, self.fair = GamesTab(), CompareTab(), FairTab()
        self.verdict = VerdictTab()
        self.tabs = QTabWidget()
        self.tabs.addTab(self.verdict, _("Verdict"))
        self.tabs.addTab(self.overview, _("Report"))
        self.tabs.addTab(self.maps, _("Heat maps"))
        self.tabs.addTab(self.listing, _("Replays"))
        self.tabs.addTab(self.compare, _("Compare"))
        self.tabs.addTab(self.fair, _("Make it fair"))
        self.tabs.currentChanged.connect(self._refresh)
        self.judge.clicked.connect(self.start)
        self.series.run.clicked.connect(self.play_series)
        self.stop.clicked.connect(self.cancel)
        self.save.clicked.connect(self._save)
        self.listing.chosen.connect(self._watch)
        self.compare.earlier.clicked.connect(lambda: self._simulate(self._earlier))
        self.compare.file.clicked.connect(self._compare_with_file)
        self.fair.search.clicked.connect(self._tune)
        self.fair.applied.connect(lambda scenario: self.edited.emit(scenario, _("Make it fair")))
        self._lay_out()
        self._refresh()

    def show_scenario(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self.setWindowTitle(plain_title(_("Balance: {title}").format(title=scenario.title)))
        self.fair.show_scenario(scenario)
        self.series.show_scenario(scenario)
        self._refresh()

    def start(self) -> None:
        """Reaches a verdict. Games of an earlier version that are under way are stopped first."""
        if self.job is None:
            assert self._scenario
            self.tabs.setCurrentWidget(self.verdict)
            work = partial(judge, self._scenario, self.seed.value(), games=self.verdict_games)
            self._begin(work, self._show_verdict, self._scenario)
        elif self._scenario != self._playing:
            self.job.cancel()
            self._start_again = True

    def play_series(self) -> None:
        if self.tabs.currentWidget() is self.compare:
            self.tabs.setCurrentWidget(self.overview)
        self._simulate(None)

    def cancel(self) -> None:
        self._start_again = False
        if self.job:
            self.job.cancel()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.cancel()
        super().closeEvent(event)

    def _lay_out(self) -> None:
        top, foot = QHBoxLayout(), QHBoxLayout()
        top.addWidget(self.judge)
        top.addWidget(self.stop)
        top.addSpacing(8)
        top.addWidget(self.status, 1)
        add_field(top, _("Seed"), self.seed)
        foot.addWidget(self.caveats, 1)
        foot.addWidget(self.save)
        column = QVBoxLayout(self)
        column.addLayout(top)
        for widget in (self.progress, self.stale):
            column.addWidget(widget)
        column.addWidget(self.tabs, 1)
        column.addWidget(self.series)
        column.addLayout(foot)
        room = self.screen().availableSize()
        self.resize(min(980, room.width() - 40), min(760, room.height() - 80))

    @property
    def _earlier(self) -> Scenario | None:
        return next((one for one in reversed(self._measured) if one != self._scenario), None)

    @property
    def _report_in_view(self) -> Report | Verdict | None:
        own = {self.verdict: self.verdict.verdict, self.compare: self.compare.report, self.fair: None}
        return next((one for tab, one in own.items() if tab is self.tabs.currentWidget()), self.report)

    def _refresh(self) -> None:
        idle, report = self.job is None and self._scenario is not None, self._report_in_view
        for button in (self.judge, self.series.run, self.compare.file, self.fair.search):
            button.setEnabled(idle)
        self.compare.earlier.setEnabled(idle and self._earlier is not None)
        self.stop.setEnabled(self.job is not None)
        self.series.setVisible(self.tabs.currentWidget() not in (self.verdict, self.fair))
        waiting = _("Play the games to see how fair the mission is.")
        for sheet in (self.overview, self.maps):
            sheet.show_placeholder(_("Playing the first games…") if self.job else waiting)
        self.save.setEnabled(report is not None)
        summary, caveats, played = "", [], self._scenario
        if isinstance(report, Verdict):
            summary, caveats, played = words.progress_text(report), words.caveats(report), report.scenario
        elif report:
            summary = " ".join([wording.games_text(report), *wording.advice(report)])
            caveats, played = wording.report_caveats(report), (report.other or report).match.scenario
        elif self.tabs.currentWidget() is self.fair and (tuning := self.fair.tuning):
            summary, caveats = search_text(tuning), search_caveats(tuning)
        if self.job is None:
            self.status.setText(summary)
        self.caveats.setText(" ".join(caveats))
        self.stale.setVisible(played != self._scenario)

    def _begin(self, work: Work, show: Callable[[Any], None], *scenarios: Scenario) -> None:
        def checked(workers: Workers, progress: Callable[[Any], None]) -> Any:
            for scenario in scenarios:
                require_legal(scenario, scenario.title)
            return work(workers, progress)

        self._playing, self._result = self._scenario, None
        self.job = Job(self)
        self.job.progressed.connect(lambda so_far: show(*so_far))
        self.job.done.connect(show)
        self.job.done.connect(lambda _result: self._ended(None))
        self.job.failed.connect(self._ended)
        self.job.play(checked)
        self.progress.setRange(0, 0)
        self.status.setText(wording.starting_text())
        self._refresh()

    def _simulate(self, earlier: Scenario | None) -> None:
        assert self._scenario
        match, games, seed = self.series.match(self._scenario), self.series.games.value(), self.seed.value()
        first, second = (replace(match, scenario=earlier), match.scenario) if earlier else (match, None)
        self._begin(
            lambda workers, progress: simulate(
                first, games, seed, workers, compare=second, progress=progress
            ),
            self._show_report,
            *filter(None, (first.scenario, second)),
        )

    def _tune(self) -> None:
        assert self._scenario
        match = Match(self._scenario)
        self._begin(
            partial(tune, match, self.fair.goal, self.seed.value()), self._show_tuning, match.scenario
        )

    def _show_report(self, result: Report) -> None:
        self._result = result
        self.progress.setRange(0, result.planned)
        self.progress.setValue(result.tally.games)
        self.status.setText(wording.games_text(result))
        if not result.tally.games:
            return
        if result.other:
            self.compare.show_comparison(result)
        self._show_games(replace(result.other or result, interruption=result.interruption))

    def _show_verdict(self, result: Verdict) -> None:
        self._result = result
        self.progress.setRange(0, result.planned)
        self.progress.setValue(result.planned if result.finished else min(result.games, result.planned))
        self.status.setText(words.progress_text(result))
        if result.games:
            self.verdict.show_verdict(result)
        if result.report and result.report.tally.games:
            self._show_games(result.report)
        self._refresh()

    def _show_games(self, report: Report) -> None:
        self.report = report
        if report.match.scenario not in self._measured[-1:]:
            self._measured = [*self._measured[-1:], report.match.scenario]
        self.overview.show_drawing(partial(overview, report), wording.verdict(report))
        self.maps.show_drawing(partial(maps_page, report))
        self.listing.show_report(report)
        self._refresh()

    def _show_tuning(self, result: Tuning) -> None:
        self._result = result
        self.fair.show_tuning(result, finished=False)
        self.status.setText(search_text(result) + " " + result.activity)
        self._refresh()

    def _ended(self, error: Exception | None) -> None:
        assert self.job
        self.job.deleteLater()
        self.job, result = None, self._result
        if not isinstance(result, Report | Verdict):
            self.progress.setRange(0, 1)
            self.progress.reset()
        if isinstance(result, Tuning):
            self.fair.show_tuning(result, finished=True)
        self._refresh()
        if result and isinstance(result.interruption, WorkerLost):
            error = result.interruption
        again, self._start_again = self._start_again, False
        if again:
            self.start()
        elif isinstance(error, TrenchRunError):
            show_error(self, _("Balance"), str(error))

    def _compare_with_file(self) -> None:
        kinds = _("Scenarios") + " (*.json *.pdf *.html);;" + _("All files (*)")
        if path := QFileDialog.getOpenFileName(self, _("Compare"), "", kinds)[0]:
            try:
                if chosen := choose_scenario(self, Path(path)):
                    self._simulate(load_scenario(chosen))
            except TrenchRunError as error:
                show_error(self, _("Compare"), str(error))

    def _save(self) -> None:
        report = self._report_in_view
        assert report
        kinds = dict(zip(("PDF", _("Text"), "JSON"), SUFFIXES, strict=True))
        path = ask_where_to_save(self, _("Save report"), Path("balance.pdf"), kinds)
        try:
            if path:
                save_report(report, path)
        except TrenchRunError as error:
            show_error(self, _("Save report"), str(error))

    def _watch(self, match: Match, seed: int) -> None:
        from trenchrun.gui.play.window import open_replay

        QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            replay = replay_game(match, seed)
        finally:
            QApplication.restoreOverrideCursor()
        open_replay(replay, self)
