"""Replays and saved games: they come back whole, outlast changes of rule, and refuse damage politely."""

import json
import runpy
from pathlib import Path
from random import Random

import pytest
from jsonschema import Draft202012Validator

from tests.game.random_games import bold_player, random_game, random_layout
from trenchrun.cards.catalogue import upgrades
from trenchrun.errors import InputError
from trenchrun.files.schemas import published_schema
from trenchrun.game import requests as r
from trenchrun.game.game import Game
from trenchrun.game.narration.log import log_text
from trenchrun.game.records.history import MOST_EVENTS, MOST_VALUES
from trenchrun.game.records.replays import Players, Replay, load_replay, replay_of, save_replay
from trenchrun.game.records.saves import SavedGame, load_game, load_playable, save_game
from trenchrun.game.rulebook import table_after
from trenchrun.game.rules import attacking, flying
from trenchrun.game.state import events
from trenchrun.scenario.writing import save_scenario

PLAYERS = Players("person", "careful")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "存檔 1.json"


def game_at(kind, layout=2, from_round=3):
    """A game that has stopped at a request of this kind, in the middle of a round."""
    for seed in range(50):
        game, player = Game(random_layout(layout), seed), bold_player(seed)
        while request := game.request:
            if isinstance(request, kind) and game.table.round >= from_round and game.checkpoint.finished:
                return game
            game.answer(player(request))
    raise AssertionError(f"no game came to {kind}")


def rewrite(path, change):
    document = json.loads(path.read_text("utf-8"))
    change(document)
    path.write_text(json.dumps(document), "utf-8")


def play_out(game):
    player = bold_player(3)
    while request := game.request:
        game.answer(player(request))
    return game


def test_the_published_schemas_are_those_of_the_code():
    made = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "make_game_schemas.py"))["schemas"]()
    for name, schema in made.items():
        Draft202012Validator.check_schema(schema)
        assert published_schema(name) == schema, "run scripts/make_game_schemas.py"


def test_a_replay_plays_back_from_its_events_alone(path, monkeypatch, unwritten):
    unwritten(*upgrades())
    game = random_game(random_layout(1), 2)
    save_replay(replay_of(game, PLAYERS), path)
    for rules in ("game.game.Game._play", "game.state.dice.Dice.below", "game.queries.flying.resolve_move"):
        monkeypatch.setattr(f"trenchrun.{rules}", None)
    replay = load_replay(path)
    assert replay == replay_of(game, PLAYERS) and replay.not_simulated
    assert log_text(replay.scenario, replay.events) == log_text(game.scenario, game.events)
    table = table_after(replay.scenario, replay.events)
    for name, ship in game.table.by_id.items():
        facts = set(ship.__slots__) - {"roster", "answers"}
        assert all(getattr(table.by_id[name], fact) == getattr(ship, fact) for fact in facts)


def test_a_saved_game_fits_its_published_schema(path):
    save_game(game_at(r.ChooseAction, from_round=1), PLAYERS, path)
    Draft202012Validator(published_schema("game")).validate(json.loads(path.read_text("utf-8")))


@pytest.mark.parametrize("layout", [3, 4, 7])
def test_a_game_taken_up_again_at_every_decision_is_the_same_game(layout):
    scenario, player = random_layout(layout), bold_player(layout)
    game, resumed = Game(scenario, 1), Game(scenario, 1)
    while request := game.request:
        point = resumed.checkpoint
        resumed = Game(scenario, 1, resumed.events[: point.events], point)
        for _kind, answer in point.answers:
            resumed.answer(answer)
        assert resumed.request.prompt == request.prompt
        game.answer(answer := player(request))
        resumed.answer(answer)
    assert resumed.events == game.events


@pytest.mark.parametrize("kind", [r.Deploy, r.ChooseAction, r.Steer, r.RollTo, r.ChooseShot, r.ChangeDice])
def test_a_saved_game_goes_on_as_if_it_had_never_stopped(path, kind):
    game = game_at(kind)
    save_game(game, PLAYERS, path)
    saved = load_game(path)
    assert (saved.players, saved.notice, saved.game.events) == (PLAYERS, "", game.events)
    assert play_out(saved.game).events == play_out(game).events


def test_a_finished_game_can_be_saved(path):
    save_game(game := random_game(random_layout(2), 0), PLAYERS, path)
    saved = load_game(path)
    assert (saved.game.request, saved.game.result, saved.notice) == (None, game.result, "")


@pytest.fixture
def change_the_rules(monkeypatch):
    """As a later release might: every attack has another die, and every maneuver is a little slower."""

    def slower(table, ship, maneuver, *steering, fly=flying.preview_move):
        return fly(table, ship, maneuver._replace(speed=max(1, maneuver.speed - 1)), *steering)

    def change():
        monkeypatch.setattr(
            attacking, "attack_dice", lambda *shot, dice=attacking.attack_dice: dice(*shot) + 1
        )
        monkeypatch.setattr(flying, "preview_move", slower)

    return change


@pytest.mark.parametrize("kind", [r.ChooseAction, r.RollTo, r.Steer, r.ChooseShot, r.Deploy])
def test_a_change_of_rules_undoes_nothing_that_was_played(path, change_the_rules, kind):
    save_game(game := game_at(kind), PLAYERS, path)
    change_the_rules()
    saved = load_game(path)
    assert (saved.game.events, saved.notice) == (game.events, "")
    assert saved.game.request.prompt == game.request.prompt and play_out(saved.game).result


def test_only_a_half_resolved_attack_that_now_differs_is_rolled_again_and_the_players_are_told(
    path, change_the_rules
):
    save_game(game := game_at(r.ChangeDice), PLAYERS, path)
    declared = max(at for at, event in enumerate(game.events) if isinstance(event, events.AttackDeclared))
    change_the_rules()
    saved = load_game(path)
    assert saved.game.events[: declared + 1] == game.events[: declared + 1] and "differently" in saved.notice


def test_a_file_opens_as_what_it_is_whatever_its_name(path):
    game = game_at(r.Steer)
    save_game(game, PLAYERS, path)
    assert isinstance(load_playable(path), SavedGame)
    with pytest.raises(InputError, match="is a saved game, not a replay"):
        load_replay(path)
    path.unlink()
    save_replay(replay_of(game, PLAYERS), path)
    assert isinstance(load_playable(path), Replay)
    path.unlink()
    save_scenario(game.scenario, path)
    assert load_playable(path) == game.scenario


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_notepad_has_saved_again_is_the_same(path, encoding):
    save_game(game := game_at(r.Steer), PLAYERS, path)
    path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert load_game(path).game.events == game.events


def first(document, name):
    return next(entry for entry in document["events"] if entry["event"] == name)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda d: d.update(version=99), "newer version"),
        (lambda d: d.update(events=[{}] * (MOST_EVENTS + 1)), "the limit is 80000"),
        (lambda d: d.update(events=[0] * MOST_VALUES), "more than 2000000 values"),
        (lambda d: d["scenario"].pop("board"), 'scenario.*"board" is missing'),
        (lambda d: first(d, "moved").update(event="movd"), r'events\[\d+\].*"moved"'),
        (lambda d: first(d, "moved").update(pose=[0, "0", 0]), r"events\[\d+\].pose"),
        (lambda d: first(d, "moved").update(ship="nobody"), "does not fit those before it"),
        (lambda d: d["events"].remove(first(d, "deployed")), "does not fit those before it"),
        (lambda d: first(d, "joined").update(pilot="nobody"), r"events\[1\].pilot"),
        (lambda d: d["checkpoint"].update(events=10**6), "checkpoint.events"),
        (lambda d: d["checkpoint"].update(rolls=10**9), "checkpoint.rolls"),
        (lambda d: d["checkpoint"]["dials"][0]["dial"].update(maneuver="9ZZ"), "checkpoint.dials"),
        (lambda d: d["checkpoint"]["dials"][0]["dial"].update(maneuver="1FG\n"), "checkpoint.dials"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause_and_the_place(path, damage, message):
    save_game(game_at(r.ChooseAction, from_round=1), PLAYERS, path)
    rewrite(path, damage)
    with pytest.raises(InputError, match=message):
        load_game(path)


def test_a_file_with_events_lost_or_repeated_is_refused_or_else_plays_to_an_end(path):
    game, chance, outcomes = game_at(r.ChooseShot), Random(0), set()

    def shuffle(document):
        listed = document["events"]
        listed[chance.randrange(len(listed))] = chance.choice(listed)

    for _try in range(40):
        save_game(game, PLAYERS, path)
        rewrite(path, shuffle)
        try:
            resumed = play_out(load_game(path).game)
            outcomes.add("win in round" in log_text(resumed.scenario, resumed.events).replace("wins", "win"))
        except InputError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}
