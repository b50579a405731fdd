"""The benchmarks' players can still fly on today's rules: their scripts, and version 1.0's from git."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from trenchrun.cards.squad import Side
from trenchrun.checks.validation import is_legal, quick_problems
from trenchrun.game.game import play_game

ROOT = Path(__file__).parents[2]


def test_the_released_players_can_be_measured_against():
    release = ["git", "cat-file", "-e", "4a91095"]
    if (
        not shutil.which("git")
        or subprocess.run(release, cwd=ROOT, capture_output=True, check=False).returncode
    ):
        pytest.skip("needs the project's git history")
    flags = ["--only", "quick:released", "--games", "1", "--layouts", "1", "--jobs", "1"]
    command = [sys.executable, ROOT / "benchmarks" / "players.py", *flags]
    assert "of 2 games" in subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_every_kind_of_designed_mission_is_legal_and_every_script_can_fly_it(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    from designed import KINDS, designed_mission, with_odds
    from single_minded import SINGLE_MINDED

    scripts = SINGLE_MINDED[Side.REBEL]
    for seed in range(len(KINDS)):
        scenario = with_odds(designed_mission(seed), seed % 7 - 3)
        assert is_legal(quick_problems(scenario))
        pair = scripts[seed % len(scripts)], scripts[-seed % len(scripts)]
        players = (script(scenario, side, seed, None) for script, side in zip(pair, Side, strict=True))
        assert play_game(scenario, seed, *players).result.winner in Side
