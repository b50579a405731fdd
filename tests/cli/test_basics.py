"""`templates`, `new` and `validate`, and the exit statuses."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.layouts import straight
from trenchrun.design.surprise import random_scenario
from trenchrun.scenario.elements import Kind, Piece
from trenchrun.scenario.reading import load_scenario
from trenchrun.scenario.templates import template_names
from trenchrun.scenario.writing import save_scenario, scenario_to_document


def test_templates_are_listed_name_first(cli):
    status, out, _err = cli("templates")
    names = [line.split()[0] for line in out.splitlines()]
    assert (status, names) == (
        0,
        [
            "classic",
            "club",
            "dogleg",
            "fork",
            "gauntlet",
            "narrow",
            "original-2014",
            "original-2018",
            "quick",
            "reactor",
            "blank",
        ],
    )


@pytest.mark.parametrize("name", [name for name in template_names() if name != "blank"])
def test_each_template_is_legal_with_no_warning(cli, tmp_path, name):
    path = tmp_path / "mission.trench.json"
    assert cli("new", name, "-o", path)[0] == 0
    assert cli("validate", path) == (0, f"{path}: legal\n", "")


def test_new_does_not_replace_someones_work_unless_forced(cli, tmp_path):
    path = tmp_path / "mine.trench.json"
    save_scenario(straight(), path)
    status, _out, err = cli("new", "classic", "-o", path)
    assert (status, "--force" in err, load_scenario(path)) == (2, True, straight())
    assert cli("new", "--random", 7, "-o", path, "--force")[0] == 0
    assert load_scenario(path) == random_scenario(7)


def test_a_misspelt_template_gets_a_hint(cli, tmp_path):
    status, _out, err = cli("new", "clasic", "-o", tmp_path / "x")
    assert (status, 'Did you mean "classic"?' in err) == (2, True)


def test_validate_reports_every_file_and_exits_with_the_worst(cli, tmp_path):
    good, close, broken = (tmp_path / name for name in ("good", "close", "broken"))
    save_scenario(straight(), good)
    save_scenario(straight().with_elements(straight().by_id["station-1"].moved(-50, 0)), close)
    broken.write_text("{")
    assert cli("validate", good, close)[0] == 1
    status, out, err = cli("validate", "--json", broken, close, good)
    files = json.loads(out)["files"]
    assert (status, "line 1, column 2" in err) == (2, True)
    assert [(file["path"], file["valid"]) for file in files] == [
        (str(broken), False),
        (str(close), False),
        (str(good), True),
    ]
    assert files[1]["problems"][0] | {"message": ""} == {
        "code": "station-too-close",
        "severity": "error",
        "elements": ["station-1"],
        "message": "",
        "measured_mm": 180,
        "required_mm": 200,
    }


@pytest.mark.parametrize("words", [["fly"], ["validate"], ["new", "-o", "x"], ["templates", "--lang", "xx"]])
def test_wrong_usage_exits_with_2(cli, words):
    assert cli(*words)[0] == 2


def test_an_id_cannot_drive_the_terminal(cli, tmp_path):
    name = "\x1b[2J\x9b"
    save_scenario(straight().with_elements(Piece(name, Kind.OBSTACLE, (-100, 900))), tmp_path / "mission")
    assert r'Obstacle "\u001b[2J\u009b" reaches' in cli("validate", tmp_path / "mission")[1]
    (file,) = json.loads(cli("validate", "--json", tmp_path / "mission")[1])["files"]
    assert file["problems"][0]["elements"] == [name]


def test_the_verdict_survives_a_reader_that_leaves_early(tmp_path):
    save_scenario(straight().without(["port"]), tmp_path / "mission")
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "trenchrun", "validate", tmp_path / "mission"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_under_standard_output_gets_a_message():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "trenchrun", "templates"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert (done.returncode, done.stderr.partition(":")[0]) == (2, "The output cannot be written")


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="counts threads as Linux lists them")
def test_numpy_starts_no_threads_in_a_command(tmp_path, monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS")
    save_scenario(straight(), tmp_path / "mission")
    program = "import os; from trenchrun.cli.main import main; main(); import numpy; "
    program += "print(len(os.listdir('/proc/self/task')))"
    command = [sys.executable, "-c", program, "validate", tmp_path / "mission"]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()[-1] == "1"


def test_validate_says_how_another_spelling_of_a_card_was_read(cli, tmp_path):
    document = scenario_to_document(straight())
    ship = {"name": "greysquadronpilot", "ship": "ywing", "upgrades": {"torpedo": ["protontorpedoes"]}}
    document["squads"] = {"rebel": {"faction": "rebel", "pilots": [ship]}}
    (path := tmp_path / "mission").write_text(json.dumps(document), encoding="utf-8")
    note = 'Read "greysquadronpilot" as Gray Squadron Pilot ("graysquadronpilot").'
    assert note in cli("validate", path)[1]
    assert json.loads(cli("validate", path, "--json")[1])["files"][0]["notes"] == [note]
