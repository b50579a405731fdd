"""The public Python API, which every later release must keep."""

import inspect
import json
import re
from pathlib import Path

import pytest

import trenchrun
from tests import released_program
from tests.layouts import straight


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("load_scenario", "path"),
        ("save_scenario", "scenario path"),
        ("load_template", "name"),
        ("find_problems", "scenario"),
        ("export_scenario", "scenario path layout paper theme force"),
        ("simulate", "scenario games seed level jobs"),
    ],
)
def test_released_arguments_keep_their_names_and_order(name, arguments):
    released = arguments.split()
    assert list(inspect.signature(getattr(trenchrun, name)).parameters)[: len(released)] == released


def whatever_the_dice(lines):
    """An ending's example seed is a number, or null if no game happened to end that way."""
    return {re.sub(r"(\.example_seeds\.\w+: )NoneType$", r"\1number", line) for line in lines}


def test_a_program_for_the_first_release_still_gets_every_status_file_and_key(tmp_path, monkeypatch):
    released = json.loads(Path(__file__).with_name("released_shapes.json").read_text(encoding="utf-8"))
    monkeypatch.chdir(tmp_path)
    found = released_program.run()
    lost = {
        name: whatever_the_dice(lines) - whatever_the_dice(found[name]) for name, lines in released.items()
    }
    assert {name: lines for name, lines in lost.items() if lines} == {}


def test_simulate_gives_what_the_command_prints(cli, tmp_path):
    trenchrun.save_scenario(straight(), tmp_path / "mission")
    printed = cli("simulate", tmp_path / "mission", "--games", 3, "--seed", 5, "--json")[1]
    assert trenchrun.simulate(straight(), games=3, seed=5) == json.loads(printed)


def test_an_illegal_scenario_is_not_played_and_is_exported_only_by_force(tmp_path):
    portless, out = straight().without(["port"]), tmp_path / "mat.svg"
    assert [(p.severity, p.code) for p in trenchrun.find_problems(portless)] == [("error", "missing-element")]
    with pytest.raises(trenchrun.RuleError, match="missing-element"):
        trenchrun.simulate(portless, games=1)
    with pytest.raises(trenchrun.RuleError, match="missing-element"):
        trenchrun.export_scenario(portless, out)
    assert not out.exists()
    assert trenchrun.export_scenario(portless, out, theme="ink", force=True) == []
    assert b"<svg" in out.read_bytes()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s: s.with_setting("countdown.strat", 5), 'mean "countdown.start"'),
        (lambda s: trenchrun.find_problems(s.with_setting("countdown.start", "5")), r"countdown\.start"),
        (lambda s: trenchrun.find_problems(s.with_setting("walls.head_on_angle", float("nan"))), "head_on"),
        (lambda s: trenchrun.simulate(s.with_setting("countdown.start", {5})), r"countdown\.start"),
        (lambda s: trenchrun.simulate(s, games=0), "games: 0 is not a whole number from 1"),
        (
            lambda s: trenchrun.simulate(s, level="ace"),
            "level: 'ace' is not one of random, beginner, quick, careful",
        ),
        (lambda s: trenchrun.export_scenario(s, "unused.pdf", paper="a44"), 'no paper called "a44"'),
    ],
)
def test_a_bad_argument_is_named(call, message):
    with pytest.raises(trenchrun.InputError, match=message):
        call(straight())
