"""Fixtures for every test: no screen, English, seeded property tests, and the reference data."""

import os
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from trenchrun.cli.main import keep_numpy_to_one_thread, main
from trenchrun.language import set_language

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["LANGUAGE"] = "en"
keep_numpy_to_one_thread()

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def english():
    set_language("en")


@pytest.fixture(scope="session")
def reference():
    """The folder of outside data (xwing-data, the XWS samples) that some tests compare against."""
    folder = Path(os.environ.get("TRENCHRUN_REFERENCE") or Path(__file__).parents[2] / "shared")
    if not (folder / "data").is_dir():
        pytest.skip("the reference data is absent: set TRENCHRUN_REFERENCE to its folder")
    return folder


@pytest.fixture
def unwritten(monkeypatch):
    """Takes the abilities of the cards with these ids away, as if nobody had written them."""
    from trenchrun.game.state.roster import Rulebook

    def forget(*ids, of_card=Rulebook.of_card):
        monkeypatch.setattr(
            Rulebook, "of_card", lambda book, card: None if card.id in ids else of_card(book, card)
        )

    return forget


@pytest.fixture
def cli(capsys):
    """Runs a command in this process, and gives its exit status, standard output and standard error."""

    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return (status, *capsys.readouterr())

    return run


@pytest.fixture
def open_in_viewer(monkeypatch):
    """Holds a file open, which on Windows stops it being replaced. Elsewhere Windows' refusal is acted."""

    @contextmanager
    def hold(path):
        replace = Path.replace

        def refuse(source, target):
            if target != Path(path).resolve():
                return replace(source, target)
            error = PermissionError()
            error.winerror = 32
            raise error

        with Path(path).open("rb"), monkeypatch.context() as patch:
            if os.name != "nt":
                patch.setattr(Path, "replace", refuse)
            yield

    return hold


@pytest.fixture
def make_link():
    """Makes a symbolic link, or skips: Windows allows few users one, and Wine only pretends to make it."""

    def make(link, target):
        with suppress(OSError):
            link.symlink_to(target)
        if not link.is_symlink():
            pytest.skip("symbolic links cannot be made here")

    return make
