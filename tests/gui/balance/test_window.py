"""The balance window, with real games on real worker processes."""

import multiprocessing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from trenchrun.balance.games import Match
from trenchrun.balance.levers import Lever
from trenchrun.balance.simulation import simulate
from trenchrun.gui.balance import job
from trenchrun.gui.balance import window as module
from trenchrun.gui.play import window as play
from trenchrun.scenario.templates import load_template

QUICK = load_template("quick")
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def window(qtbot, monkeypatch):
    monkeypatch.setattr(job, "all_cores", lambda: 1)
    window = module.BalanceWindow()
    qtbot.addWidget(window)
    window.show_scenario(QUICK)
    window.games.setValue(6)
    window.show()
    return window


@pytest.fixture
def press(window, qtbot):
    def press(button):
        qtbot.mouseClick(button, LEFT)
        qtbot.waitUntil(lambda: window.job is None, timeout=120_000)

    return press


def test_a_report_is_watched_saved_goes_stale_and_is_compared(window, press, monkeypatch, tmp_path):
    press(window.run)
    assert window.report == simulate(Match(QUICK), 6, 1) and window.stale.isHidden()
    for tab in (window.overview, window.maps, window.listing):
        window.tabs.setCurrentWidget(tab)
        assert not window.grab().isNull()
    watched = []
    monkeypatch.setattr(play, "open_replay", lambda replay, parent: watched.append(replay))
    window.listing.table.selectRow(4)
    press(window.listing.watch)
    assert (watched[0].events[-1].ending, watched[0].events[-1].round) == window.report.tally.outcome(4)
    monkeypatch.setattr(
        QFileDialog, "getSaveFileName", lambda *args: (str(tmp_path / "report"), "PDF (*.pdf)")
    )
    press(window.save)
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")

    window.show_scenario(harder := QUICK.with_setting("exhaust_port.shields", 30))
    assert window.stale.isVisible()
    window.tabs.setCurrentWidget(window.compare)
    press(window.compare.earlier)
    assert window.compare.report.match.scenario == QUICK
    assert window.report.match.scenario == harder and window.stale.isHidden()


def test_stop_keeps_the_games_so_far(window, qtbot, press):
    window.games.setValue(100_000)
    window.start()
    qtbot.waitUntil(lambda: window.report is not None, timeout=120_000)
    press(window.stop)
    assert window.status.text().startswith(f"Stopped after {window.report.tally.games} of 100000")
    assert window.run.isEnabled() and not multiprocessing.active_children()


def test_an_illegal_scenario_is_refused_with_its_problems(window, press, monkeypatch):
    shown = []
    monkeypatch.setattr(module, "show_error", lambda parent, title, text: shown.append(text))
    window.show_scenario(QUICK.without(["port"]))
    press(window.run)
    assert "exhaust port" in shown[0].lower() and window.report is None


def test_an_offer_is_applied_as_one_edit_and_only_to_the_version_that_was_searched(window, press):
    edits, fair = [], window.fair
    window.edited.connect(lambda scenario, label: edits.append(scenario))
    window.show_scenario(easy := QUICK.with_setting("exhaust_port.shields", 0))
    window.tabs.setCurrentWidget(fair)
    window.imperial.setCurrentIndex(0)
    fair.target.setValue(1)
    fair.games.setValue(10)
    for lever, box in fair.levers.items():
        box.setChecked(lever is Lever.COUNTDOWN)
    press(fair.search)
    press(fair.apply)
    (tuned,) = edits
    assert tuned.rules.countdown.start < easy.rules.countdown.start and tuned.elements == easy.elements
    window.show_scenario(easy.with_setting("setup.stations", 0))
    assert not fair.apply.isEnabled()
