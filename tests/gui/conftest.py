"""Keeps every window test away from the user's own preferences and autosaved work."""

import pytest


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    home = tmp_path / "trenchrun-home"
    monkeypatch.setenv("TRENCHRUN_HOME", str(home))
    return home
