"""When Qt cannot start, the program says what to do; and the other commands do not need it."""

import sys

import pytest

from trenchrun.errors import TrenchRunError
from trenchrun.gui import app


@pytest.fixture
def linux(monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)


def test_no_display(linux):
    with (
        pytest.raises(TrenchRunError, match=r"(?s)There is no display.*ssh -X.*validate, export"),
        app._working_platform(),
    ):
        pytest.fail("Qt would have been started")


def test_a_platform_that_qt_lacks_is_a_message_and_no_abort(linux, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "nonsense")
    with pytest.raises(TrenchRunError, match="QT_QPA_PLATFORM is set to nonsense"), app._working_platform():
        pytest.fail("Qt would have been started")


def test_a_missing_library_names_the_packages(linux, monkeypatch, cli, tmp_path):
    monkeypatch.setitem(sys.modules, "PySide6.QtWidgets", None)
    status, _out, error = cli("edit")
    assert status == 2 and "apt install libegl1" in error and "Traceback" not in error
    assert cli("new", "classic", "-o", tmp_path / "a.trench.json")[0] == 0


def test_an_unreachable_display_and_a_missing_plugin_library_get_different_advice(linux):
    assert '":9" cannot be reached' in str(app._diagnosis("could not connect to display :9\n", None))
    assert "apt install" in str(app._diagnosis("xcb-cursor0 or libxcb-cursor0 is needed\n", None))
