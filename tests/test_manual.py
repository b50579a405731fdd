"""The manual's examples run, its links lead somewhere, and its lists are complete."""

import json
import re
from pathlib import Path

import pytest

import trenchrun
from start import QT_LIBRARIES
from trenchrun import api, limits
from trenchrun.gui.app import LINUX_PACKAGES
from trenchrun.scenario.reading import scenario_from_document

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def example(name, language):
    return re.search(rf"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


def test_the_python_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(example("share.md", "python"), {})
    assert re.search(r"The Rebels won \d+ of 10\n$", capsys.readouterr().out)
    assert trenchrun.load_scenario("easy.pdf").rules.exhaust_port.shields == 1


def test_the_readmes_commands_make_a_pdf(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commands = re.findall(r"^python3 start\.py (\w.*)", PAGES[0].read_text("utf-8"), re.MULTILINE)
    assert [cli(*command.split())[0] for command in commands] == [0, 0]
    assert trenchrun.load_scenario("mission.pdf") == trenchrun.load_template("classic")


def test_the_readme_the_start_script_and_the_error_message_name_the_same_system_packages():
    assert f"`{LINUX_PACKAGES}`" in PAGES[0].read_text("utf-8")
    # apt installs libxkbcommon0 with libxkbcommon-x11-0.
    assert set(QT_LIBRARIES.values()) == {*LINUX_PACKAGES.split(), "libxkbcommon0"}


def test_the_manual_names_the_whole_api():
    named = re.findall(r"^\| `(\w+)", page("share.md").partition("the whole API")[2], re.MULTILINE)
    assert sorted(named) == sorted(trenchrun.__all__) == sorted(api.__all__)


def test_the_format_example_is_legal():
    scenario = scenario_from_document(json.loads(example("format.md", "json")), "format.md")
    assert trenchrun.find_problems(scenario) == []


def test_the_manual_states_the_limits_that_hold():
    table = page("share.md").partition("## Limits")[2].strip().partition("\n\n")[0]
    stated = {int(figure.replace(",", "")) for figure in re.findall(r"\d[\d,]*", table)}
    figures = {
        name: value for name, value in vars(limits).items() if name.isupper() and name != "SIZE_MIN_MM"
    }
    assert stated == {value // 10**6 if "BYTES" in name else value for name, value in figures.items()}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_link_and_picture_is_there(path):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", path.read_text(encoding="utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []
