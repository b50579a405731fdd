"""`simulate` and `tune`, as they are typed."""

import json
import signal

import pypdfium2
import pytest

from tests.balance.bookmaker import Bookmaker
from tests.cards.lists import squad
from tests.layouts import straight
from trenchrun.ai.levels import Level
from trenchrun.balance import documents, simulation
from trenchrun.balance.seeds import MAX_SEED, game_seed
from trenchrun.balance.tuning import search
from trenchrun.balance.tuning.changes import Lever
from trenchrun.cards.squad import Side
from trenchrun.cli.commands.tune import LEVERS
from trenchrun.cli.series import LEVELS
from trenchrun.game.records.replays import load_replay
from trenchrun.scenario.reading import load_scenario
from trenchrun.scenario.writing import save_scenario

MISSION = straight()
HOPELESS = MISSION.with_setting("exhaust_port.shields", 30)


@pytest.fixture
def saved(tmp_path):
    def save(scenario, name="mission"):
        save_scenario(scenario, path := tmp_path / f"{name}.trench.json")
        return path

    return save


def test_the_flags_offer_every_level_and_lever():
    assert (tuple(Level), tuple(Lever)) == (LEVELS, LEVERS)


def test_one_game_prints_its_log_and_its_replay_ends_as_the_json_says(cli, saved, tmp_path):
    status, log, err = cli("simulate", saved(MISSION), "--seed", 7, "--replay", tmp_path / "game.json")
    assert (status, err) == (0, "") and "Round 2" in log
    assert log == cli("simulate", saved(MISSION), "--seed", 7)[1]
    assert log != cli("simulate", saved(MISSION), "--seed", 8)[1]
    ending = load_replay(tmp_path / "game.json").events[-1].ending
    assert json.loads(cli("simulate", saved(MISSION), "--seed", 7, "--json")[1])["endings"][ending] == 1


def test_the_json_adds_up(cli, saved):
    status, out, err = cli("simulate", saved(MISSION), "--games", 10, "--imperial", "random", "--json")
    report = json.loads(out)
    assert (status, err, report["pilots"]) == (0, "", {"rebel": "quick", "imperial": "random"})
    assert list(report["endings"]) == ["port_destroyed", "countdown", "no_torpedoes"]
    assert report["rebel_wins"] + report["imperial_wins"] == sum(report["endings"].values()) == 10
    assert (
        report["rebel_wins"] == report["endings"]["port_destroyed"] <= report["totals"]["torpedoes_at_port"]
    )
    assert sum(sum(one["endings"].values()) for one in report["rounds"]) == 10
    for side in Side:
        assert sum(map(sum, report["heat_maps"]["losses"][side])) == sum(report["losses"][side].values())


def test_a_report_s_example_seed_plays_a_game_with_that_ending(cli, saved):
    words = ("simulate", saved(MISSION), "--json", "--rebel", "random")
    report = json.loads(cli(*words, "--games", 6, "--seed", 3)[1])
    for ending, seed in report["example_seeds"].items():
        assert (seed is None) == (report["endings"][ending] == 0)
        assert seed is None or json.loads(cli(*words, "--seed", seed)[1])["endings"][ending] == 1


def test_every_form_of_the_report_names_what_was_not_simulated(cli, saved, tmp_path, unwritten):
    unwritten("bb8")
    path = saved(MISSION.with_squad(Side.REBEL, squad("rebel", "lukeskywalker xwing protontorpedoes bb8")))
    status, text, err = cli("simulate", path, "--games", 3, "-o", tmp_path / "report.PDF")
    pages = pypdfium2.PdfDocument(tmp_path / "report.PDF")
    printed = " ".join(" ".join(page.get_textpage().get_text_range().split()) for page in pages)
    assert status == 0 and "Rebel routes" in printed and "Wrote" in err
    for words in ("in full: BB-8", "computer games", "95% interval", "3 games"):
        assert words in text and words in printed
    assert "BB-8" in cli("simulate", path)[1]
    assert json.loads(cli("simulate", path, "--json")[1])["not_simulated"] == ["bb8"]


def test_a_comparison_pairs_the_games_by_seed(cli, saved, tmp_path):
    def compared(other, *more):
        words = ("simulate", saved(MISSION), "--games", 10, "--imperial", "random", "--json", *more)
        return json.loads(cli(*words, "--compare", saved(other, "other"))[1])

    same = compared(MISSION)["comparison"]
    assert (same["rebel_wins_gained"], same["rebel_wins_lost"]) == (0, 0)
    report = compared(HOPELESS, "-o", tmp_path / "both.pdf")
    assert report["comparison"]["rebel_wins_lost"] == report["rebel_wins"] > 0
    assert report["comparison"]["rebel_change"]["rate"] == -report["rebel_wins"] / 10
    assert "compared" in pypdfium2.PdfDocument(tmp_path / "both.pdf")[0].get_textpage().get_text_range()


def test_a_second_ctrl_c_does_not_cost_the_report(cli, saved, monkeypatch):
    def ctrl_c_in(module, name, when):
        work = getattr(module, name)

        def interrupted(*args):
            if when(*args):
                signal.raise_signal(signal.SIGINT)
            return work(*args)

        monkeypatch.setattr(module, name, interrupted)

    ctrl_c_in(simulation, "tally_game", lambda match, seed, maps: seed == 1 + 5 * 1_000_003)
    ctrl_c_in(documents, "report_document", lambda report: True)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    status, out, err = cli("simulate", saved(MISSION), "--games", 10, "--level", "random", "--json")
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler
    assert (status, json.loads(out)["games"], err) == (130, 5, "Stopped.\n")


def test_refusals_come_before_any_game(cli, saved, tmp_path):
    path = saved(MISSION)
    assert cli("simulate", saved(MISSION.without(["port"]), "broken"))[0] == 1
    for output in (tmp_path / "report.docx", tmp_path / "nowhere" / "report.pdf", path):
        assert cli("simulate", path, "-o", output)[:2] == (2, "")
    assert cli("simulate", path, "--replay", tmp_path)[:2] == (2, "")
    assert cli("tune", path, "--pick", 4)[:2] == (2, "")
    assert load_scenario(path) == MISSION


@pytest.mark.parametrize(("changed", "helps"), [(0.41, True), (0.1, False)])
def test_tune_writes_a_miss_only_if_asked_and_if_it_helps(cli, saved, tmp_path, monkeypatch, changed, helps):
    def wins(scenario, seed, numbers):
        return round(len(numbers) * {2: 0.1, 1: changed, 0: 0.95}[scenario.rules.exhaust_port.shields])

    monkeypatch.setattr(search, "ComputerReferee", lambda *_arguments: Bookmaker(wins))
    output = tmp_path / "better.json"
    words = ("tune", saved(MISSION), "--levers", "shields", "--jobs", 1, "-o", output)
    status, _out, err = cli(*words)
    assert (status, "--nearest" in err, output.exists()) == (1, helps, False)
    status, out, _err = cli(*words, "--nearest")
    assert (status, "The nearest:" in out, output.exists()) == (0 if helps else 1, helps, helps)
    if helps:
        assert load_scenario(output) == MISSION.with_setting("exhaust_port.shields", 1)


def test_tune_writes_the_offer_that_it_confirmed(cli, saved, tmp_path):
    path = saved(MISSION.with_setting("exhaust_port.shields", 0).with_setting("countdown.per_kill", 0))
    goal = ("--target", 1, "--games", 10, "--offers", 1)
    words = ("tune", path, *goal, "--jobs", 1, "--imperial", "random", "--json")
    status, out, err = cli(*words, "--levers", "countdown", "-o", tmp_path / "fair.json")
    (offer,) = json.loads(out)["offers"]
    assert status == 0 and offer["rebel_wins"] == 0 and offer["seed"] != 1 and "Wrote" in err
    expected = MISSION.rules.countdown.start - offer["changes"][0]["steps"]
    assert load_scenario(tmp_path / "fair.json").rules.countdown.start == expected


def test_tune_says_so_when_no_change_will_do(cli, saved, tmp_path):
    words = ("--games", 10, "--jobs", 1, "--level", "random", "--levers", "firing-position")
    status, out, err = cli("tune", saved(HOPELESS), *words, "-o", tmp_path / "fair.json")
    assert status == 1 and "No change that was tried" in out and "not written" in err
    assert not (tmp_path / "fair.json").exists()


def test_json_is_not_written_over_a_printed_kit(cli, saved, tmp_path):
    cli("export", path := saved(MISSION), "-o", kit := tmp_path / "kit.pdf", "--layout", "mat")
    assert cli("tune", kit, "--games", 10, "--tolerance", 50, "--jobs", 1, "-o", kit)[:2] == (2, "")
    assert cli("simulate", path, "--replay", kit)[:2] == (2, "")
    assert kit.read_bytes().startswith(b"%PDF")


def test_the_scenario_is_not_replaced_under_a_second_name(cli, saved, tmp_path):
    (tmp_path / "second.json").hardlink_to(path := saved(MISSION))
    assert cli("simulate", path, "--replay", tmp_path / "second.json")[:2] == (2, "")


@pytest.mark.parametrize("words", ["simulate -o", "simulate --replay", "simulate --compare", "tune -o"])
def test_an_empty_name_as_from_an_unset_variable_is_refused(cli, saved, words):
    assert cli(*words.split(), "", saved(MISSION), "--games", 10, "--jobs", 1)[:2] == (2, "")


def test_every_game_of_the_highest_seed_can_be_played_alone(cli, saved):
    second = game_seed(MAX_SEED, 1)
    assert cli("simulate", saved(MISSION), "--seed", second, "--level", "random")[0] == 0
