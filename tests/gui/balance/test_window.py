"""The balance window, with real games on real worker processes."""

import multiprocessing
import time

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QLabel

from tests.gui.file_dialogs import save_next_as
from tests.layouts import straight
from trenchrun.balance.games import Match
from trenchrun.balance.simulation import simulate
from trenchrun.balance.tuning.changes import Change, Lever
from trenchrun.balance.tuning.trials import Goal, Trial, Tuning
from trenchrun.balance.verdict.equilibrium import Contest
from trenchrun.balance.verdict.judging import Verdict
from trenchrun.design.surprise import random_scenario
from trenchrun.gui.balance import fair_surprise, job
from trenchrun.gui.balance import window as module
from trenchrun.gui.editor.window import open_editor
from trenchrun.gui.play import window as play
from trenchrun.scenario.writing import save_scenario

MISSION = straight()
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def window(qtbot, monkeypatch):
    monkeypatch.setattr(job, "all_cores", lambda: 1)
    window = module.BalanceWindow()
    qtbot.addWidget(window)
    window.show_scenario(MISSION)
    window.series.games.setValue(6)
    window.show()
    return window


@pytest.fixture
def press(window, qtbot):
    def press(button):
        qtbot.mouseClick(button, LEFT)
        qtbot.waitUntil(lambda: window.job is None, timeout=120_000)

    return press


def test_a_report_is_watched_saved_goes_stale_and_is_compared(window, press, monkeypatch, tmp_path):
    tabs = (window.overview, window.maps, window.listing)
    before = [window.tabs.setCurrentWidget(tab) or tab.grab().toImage() for tab in tabs]
    press(window.series.run)
    assert window.report == simulate(Match(MISSION), 6, 1) and window.stale.isHidden()
    for tab, empty in zip(tabs, before, strict=True):
        window.tabs.setCurrentWidget(tab)
        assert tab.grab().toImage() != empty
    watched = []
    monkeypatch.setattr(play, "open_replay", lambda replay, parent: watched.append(replay))
    window.listing.table.selectRow(4)
    press(window.listing.watch)
    assert (watched[0].events[-1].ending, watched[0].events[-1].round) == window.report.tally.outcome(4)
    save_next_as(tmp_path / "report")
    press(window.save)
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")
    save_next_as(tmp_path / "report", kind=1)
    press(window.save)
    assert "6 games, seed 1." in (tmp_path / "report.txt").read_text("utf-8")

    window.show_scenario(harder := MISSION.with_setting("exhaust_port.shields", 30))
    assert window.stale.isVisible()
    window.tabs.setCurrentWidget(window.compare)
    press(window.compare.earlier)
    assert window.compare.report.match.scenario == MISSION
    assert window.report.match.scenario == harder and window.stale.isHidden()


def test_the_verdict_leads_with_a_sentence_fills_the_other_tabs_and_is_saved(window, press, tmp_path):
    window.verdict_games = 60
    window.show_scenario(MISSION.with_setting("exhaust_port.shields", 30))
    press(window.judge)
    assert window.verdict.sentence.text().startswith("Lopsided: even with their best plan")
    assert "Empire: " in window.verdict.advice.text() and "No human games" in window.caveats.text()
    report = window.report
    assert report.tally.outcomes == simulate(report.match, report.tally.games, report.seed).tally.outcomes
    save_next_as(tmp_path / "verdict")
    press(window.save)
    assert (tmp_path / "verdict.pdf").read_bytes().startswith(b"%PDF")
    window.show_scenario(MISSION)
    assert window.stale.isVisible()


def test_a_fair_surprise_shows_its_progress_and_gives_the_layout_of_its_seed(window, monkeypatch):
    shown = []

    def search(seed, workers, progress):
        progress(Tuning(Match(MISSION), Goal(), games=35, activity="Trying things."))
        while not shown:
            time.sleep(0.05)
        return Verdict(random_scenario(seed), 1, 0, [], Contest((), ()))

    def look():
        labels = QApplication.activeModalWidget().findChildren(QLabel)
        shown.extend(label.text() for label in labels if "Trying things." in label.text())
        if shown:
            timer.stop()  # The dialog is about to close.

    monkeypatch.setattr(fair_surprise, "fair_surprise", search)
    timer = QTimer(window, interval=50, timeout=look)
    timer.start()
    verdict = fair_surprise.ask_for_fair_layout(window, 7)
    assert verdict.scenario == random_scenario(7) and "Games played: 35." in shown[0]


def test_stop_keeps_the_games_so_far(window, qtbot, press):
    window.series.games.setValue(100_000)
    window.tabs.setCurrentWidget(window.overview)
    window.play_series()
    qtbot.waitUntil(lambda: window.report is not None, timeout=120_000)
    press(window.stop)
    assert window.status.text().startswith(f"Stopped after {window.report.tally.games} of 100000")
    assert window.series.run.isEnabled() and not multiprocessing.active_children()


def test_an_illegal_scenario_is_refused_with_its_problems(window, press, monkeypatch):
    shown = []
    monkeypatch.setattr(module, "show_error", lambda parent, title, text: shown.append(text))
    window.show_scenario(MISSION.without(["port"]))
    press(window.judge)
    assert "exhaust port" in shown[0].lower() and window.report is None


def test_the_nearest_miss_can_be_applied_and_is_called_a_miss(window, qtbot):
    fair, weaker = window.fair, MISSION.with_setting("exhaust_port.shields", 1)
    miss = Trial((Change(Lever.SHIELDS, 1, "One shield.", weaker),), weaker, 2, 164, 400, None)
    fair.show_tuning(Tuning(Match(MISSION), Goal(), nearest=miss, tried=2), finished=True)
    assert fair.verdict.text().startswith("No change that was tried")
    assert fair.offers.item(0).text().startswith("The nearest: One shield.\nThe Rebels win 41")
    with qtbot.waitSignal(fair.applied) as applied:
        fair.apply.click()
    assert applied.args == [weaker]


def test_an_offer_is_one_undo_step_in_the_editor_and_only_for_the_version_that_was_searched(
    qtbot, monkeypatch, tmp_path
):
    monkeypatch.setattr(job, "all_cores", lambda: 1)
    easy = MISSION.with_setting("exhaust_port.shields", 0).with_setting("countdown.per_kill", 0)
    save_scenario(easy, path := tmp_path / "mission.trench.json")
    editor = open_editor(path)
    document = editor.document
    editor.show_balance()
    window, fair = editor.balance, editor.balance.fair
    window.cancel()
    qtbot.waitUntil(lambda: window.job is None, timeout=120_000)
    window.tabs.setCurrentWidget(fair)
    fair.target.setValue(1)
    fair.games.setValue(10)
    fair.wanted.setValue(2)
    assert fair.goal.offers == 2
    for lever, box in fair.levers.items():
        box.setChecked(lever is Lever.COUNTDOWN)
    qtbot.mouseClick(fair.search, LEFT)
    qtbot.waitUntil(lambda: window.job is None, timeout=120_000)
    qtbot.mouseClick(fair.apply, LEFT)
    tuned = document.scenario
    assert tuned.rules.countdown.start < easy.rules.countdown.start and tuned.elements == easy.elements
    assert (document.history.count(), document.history.undoText()) == (1, "Make it fair")
    document.history.undo()
    assert document.scenario == easy and fair.apply.isEnabled()
    document.adopt(MISSION.with_setting("setup.stations", 0), "Another edit")
    assert not fair.apply.isEnabled()
    document.history.undo()
    editor.close()
