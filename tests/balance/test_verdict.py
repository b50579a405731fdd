"""The verdict, against made-up odds for which the right answer is known, and on a few real games."""

import json
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import numpy as np
import pytest

from trenchrun.ai.strategy.plans import GamePlan as Plan
from trenchrun.balance import simulation
from trenchrun.balance.documents import verdict_document
from trenchrun.balance.statistics import difference
from trenchrun.balance.tally import Deed, Tally
from trenchrun.balance.verdict import wording
from trenchrun.balance.verdict.beliefs import Gain, belief, first_odds
from trenchrun.balance.verdict.equilibrium import Contest, mixtures
from trenchrun.balance.verdict.judging import judge
from trenchrun.balance.verdict.nudges import LAYOUTS, nudged_layouts
from trenchrun.balance.verdict.spread import spread
from trenchrun.balance.workers import Workers
from trenchrun.cards.squad import Side
from trenchrun.cli.main import main
from trenchrun.design.trench.course import set_along
from trenchrun.design.trench.segments import segments
from trenchrun.errors import Cancelled
from trenchrun.export.balance_report import verdict_text
from trenchrun.scenario.templates import load_template
from trenchrun.scenario.triggers import SpecialRule
from trenchrun.scenario.writing import save_scenario

CLASSIC = load_template("classic")


def places(scenario):
    return tuple(scenario.by_id[name].center for name in ("rebel-zone", "imperial-zone"))


def moved(name, dx, dy):
    return CLASSIC.with_elements(CLASSIC.by_id[name].moved(dx, dy))


@pytest.fixture
def judged(monkeypatch):
    """No game is played: `chance` gives the Rebels' odds in a match. Any change in it rolls the dice anew."""

    def judged(chance, progress=None, mission=CLASSIC, seed=1):
        def game(match, seed, maps):
            rate = chance(match)
            dice = Random(f"{seed} {match.rebel_plan} {match.imperial_plan} {places(match.scenario)}")
            won = dice.random() < rate
            return Tally(
                bytes((not won, 6, not won)), deeds=Counter({Deed.IMPERIAL_TRENCH_ENTRIES: 3 * (rate < 0.5)})
            )

        monkeypatch.setattr(simulation, "tally_game", game)
        return judge(mission, seed, progress=progress)

    return judged


def choosing_games(verdict):
    return verdict.contest.games - sum(tally.games for tally in verdict.measured)


def test_a_game_with_no_best_plan_is_mixed_as_on_paper():
    # Each side makes the other indifferent: 0.8p + 0.4(1 - p) = 0.2p + 0.6(1 - p), so p = 1/4; and q = 1/2.
    rows, columns = mixtures(np.array([[0.8, 0.2], [0.4, 0.6]]), 0.001)
    assert (*rows, *columns) == pytest.approx((0.25, 0.75, 0.5, 0.5), abs=0.01)


@pytest.mark.parametrize(
    ("wins", "games", "best"), [(24, 50, Plan.HUNT), (21, 50, Plan.GUARD), (480, 1000, Plan.GUARD)]
)
def test_a_rival_must_beat_the_suggested_plan_by_more_the_fewer_games_they_played(wins, games, best):
    results = {(Plan.RUSH, Plan.HUNT): (games // 2, games), (Plan.RUSH, Plan.GUARD): (wins, games)}
    assert Contest((Plan.RUSH,), (Plan.HUNT, Plan.GUARD), results).solution.best == (Plan.RUSH, best)


def test_a_rival_with_few_games_must_win_by_much_however_many_the_suggested_plan_has_had():
    results = {(Plan.RUSH, Plan.HUNT): (500, 1000), (Plan.RUSH, Plan.GUARD): (12, 25)}
    assert Contest((Plan.RUSH,), (Plan.HUNT, Plan.GUARD), results).solution.best == (Plan.RUSH, Plan.HUNT)


def test_plans_that_do_nearly_alike_are_mixed_so_that_the_rate_does_not_jump():
    # Two points apart: e to 1.
    rows, _columns = mixtures(np.array([[0.52], [0.5]]))
    assert rows == pytest.approx((0.731, 0.269), abs=0.005)


def test_newcombes_own_example_of_a_difference():
    assert difference(48, 80, 56, 70) == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)


def test_each_side_gets_its_best_plan_and_the_rate_is_theirs_and_not_the_average(judged):
    verdict = judged(
        lambda m: 0.35 + 0.4 * (m.rebel_plan is Plan.STATIONS) - 0.25 * (m.imperial_plan is Plan.HUNT)
    )
    assert verdict.solution.best == (Plan.STATIONS, Plan.HUNT)
    assert verdict.rate.rate == pytest.approx(0.5, abs=0.04) and wording.sentence(verdict).startswith("Fair")
    assert choosing_games(verdict) < 500, "a clear choice is not played out"
    assert [one.kind for one in wording.sensitivity(verdict)] == ["zones", "plan", "plan"]


def test_plans_that_are_all_alike_get_more_games_and_luck_is_seldom_reported(judged):
    """One verdict in twenty may report a step that is not there. Three in ten is a 1% chance."""
    verdicts = [judged(lambda match: 0.5, seed=seed) for seed in range(1, 11)]
    assert min(map(choosing_games, verdicts)) > 700
    assert [verdict.rate.rate for verdict in verdicts] == pytest.approx([0.5] * 10, abs=0.04)
    assert sum(any(one.rule for one in wording.sensitivity(verdict)) for verdict in verdicts) < 3


def test_a_step_under_a_small_move_widens_the_interval_and_its_rule_is_named(judged):
    def chance(match):
        return (
            0.3
            if match.scenario.by_id["imperial-zone"].center[0] < CLASSIC.by_id["imperial-zone"].center[0]
            else 0.7
        )

    verdict = judged(chance)
    step = wording.sensitivity(verdict)[0]
    assert (step.side, step.rule) == ("imperial", "M8.3") and step.change == pytest.approx(0.4, abs=0.15)
    assert verdict.rate.high - verdict.rate.low > 4 * (verdict.dice_alone.high - verdict.dice_alone.low)


def test_the_range_holds_most_layouts_even_where_the_dice_hide_their_spread(judged):
    """Their rates have a standard deviation of 4 points. That of 20 games on one of them is 11."""

    def own_rate(layout):
        return Random(str(places(layout.scenario))).gauss(0.5, 0.04)

    def chance(m):
        return own_rate(m) - 0.4 * (m.rebel_plan is not Plan.RUSH) + 0.4 * (m.imperial_plan is not Plan.HUNT)

    rates = list(map(own_rate, nudged_layouts(CLASSIC)))
    for seed in range(1, 9):
        _rate, low, high = judged(chance, seed=seed).rate
        assert sum(low <= rate <= high for rate in rates) > 0.8 * LAYOUTS and high - low < 0.35


def test_the_range_reaches_a_layout_as_drawn_that_stands_alone(judged):
    verdict = judged(lambda match: 0.2 if match.scenario.elements == CLASSIC.elements else 0.5)
    assert verdict.drawn_rate == pytest.approx(0.2, abs=0.05)
    assert verdict.rate.low <= verdict.drawn_rate and verdict.rate.high < 0.7


@pytest.mark.parametrize("deviation", [0.0, 0.03, 0.2])
def test_many_games_on_each_layout_give_their_spread(deviation):
    scores = [(round(10_000 * (0.4 + deviation * sign)), 10_000) for sign in (-1, 1) * 200]
    assert spread(scores, 0.4) == pytest.approx(deviation, abs=0.003)


def test_one_game_on_each_layout_says_nothing_of_their_spread():
    assert spread([(0, 1), (1, 1)] * 30, 0.5) == pytest.approx(spread([], 0.5)) and spread([], 0.5) > 0.05


def test_a_plan_that_is_best_only_on_the_exact_layout_is_not_chosen(judged):
    def chance(match):
        if match.imperial_plan is Plan.CHARGE:
            return 0.3 if match.scenario.elements == CLASSIC.elements else 0.8
        return 0.5

    verdict = judged(chance)
    assert Plan.CHARGE not in verdict.solution.imperial and verdict.rate.rate == pytest.approx(0.5, abs=0.04)


def test_a_plan_that_only_luck_picked_loses_its_place_on_the_fresh_seeds(judged):
    picked = []

    def chance(match):
        if match.imperial_plan is Plan.GUARD:
            return 0.9 if picked else 0.1
        return 0.3 if match.imperial_plan is Plan.HUNT else 0.9

    verdict = judged(chance, lambda so_far: so_far.chosen and picked.append(so_far.chosen.best[1]))
    assert picked[0] is Plan.GUARD and verdict.solution.best[1] is Plan.HUNT
    assert verdict.rate.rate < 0.6, "the lucky plan must have had fewer than half of the games"


def test_a_plan_that_had_bad_luck_at_first_is_tried_again_and_wins_its_place(judged):
    tries = []

    def chance(match):
        if match.rebel_plan is not Plan.RUSH_ABREAST:
            return 0.1
        if match.imperial_plan is Plan.GUARD:
            tries.append(match)
            return float(len(tries) % 3 > 0) if len(tries) <= 15 else 0.3
        return 0.5 if match.imperial_plan is Plan.CHARGE else 0.8

    assert judged(chance).solution.best[1] is Plan.GUARD


def test_a_plan_that_is_still_in_doubt_gets_more_games_once_the_measuring_has_begun(judged):
    picked, late = [], Counter()

    def chance(match):
        late[match.imperial_plan] += bool(picked) and match.imperial_plan not in picked[-1]
        return 0.5

    judged(chance, lambda so_far: so_far.chosen and picked.append(so_far.chosen.imperial))
    assert late.total() > 50


def test_a_plans_games_against_one_enemy_count_toward_its_rate_against_another():
    results = {
        (Plan.RUSH, Plan.HUNT): (500, 1000),
        (Plan.ESCORT, Plan.HUNT): (200, 1000),
        (Plan.RUSH, Plan.GUARD): (400, 1000),
    }
    found = Contest((Plan.RUSH, Plan.ESCORT), (Plan.HUNT, Plan.GUARD), results).solution
    # Its odds are a quarter of the rush's 2 to 3, or 14%. Some of that may be the pairing's own doing.
    assert found.best == (Plan.RUSH, Plan.GUARD) and 0.14 < found.rebel_rates[Plan.ESCORT] < 0.25


def test_many_games_outweigh_what_was_expected_and_their_doubt_is_the_binomials():
    rates = np.array([[0.02, 0.9], [0.5, 0.3]])
    found = belief(rates * 100_000, np.full((2, 2), 100_000.0), first_odds((2, 2)))
    assert found.rates == pytest.approx(rates, abs=0.001)
    assert found.covariance.diagonal() == pytest.approx((rates * (1 - rates)).ravel() / 100_000, rel=0.02)


@pytest.mark.parametrize("mean", [0.0, 0.03, -0.08])
def test_a_doubts_cost_is_what_a_wrong_choice_loses_on_average(mean):
    true = np.random.default_rng(1).normal(mean, 0.05, 400_000)
    lost = np.maximum(true, 0) - true * (mean > 0)
    assert Gain(mean, 0.05, np.zeros(1)).regret == pytest.approx(lost.mean(), rel=0.03)


def test_more_games_go_to_the_close_rival_and_none_to_a_plan_that_is_far_behind():
    wins = {Plan.HUNT: 50, Plan.GUARD: 52, Plan.CHASE: 95}
    contest = Contest((Plan.RUSH,), tuple(wins), {(Plan.RUSH, plan): (n, 100) for plan, n in wins.items()})
    assert contest.undecided(100) == pytest.approx(
        {(Plan.RUSH, Plan.HUNT): 50, (Plan.RUSH, Plan.GUARD): 50}, abs=3
    )


def test_the_games_that_chose_the_plans_are_no_part_of_the_rate_and_each_game_is_counted_once(judged):
    games, confirming = [], []

    def chance(match):
        games.append(match)
        return 0.5 if confirming else 0.9

    verdict = judged(chance, lambda so_far: so_far.chosen and confirming.append(True))
    assert verdict.rate.rate == pytest.approx(0.5, abs=0.04) and verdict.games == len(games)


def test_a_foregone_conclusion_takes_few_games(judged):
    assert judged(lambda match: 0.0).games < 800


@pytest.mark.parametrize(("rate", "against"), [(0.2, "the Rebels"), (0.5, None), (0.8, "the Empire")])
def test_an_unfair_verdict_says_what_counts_against_the_weaker_side(judged, rate, against):
    mission = CLASSIC.with_setting("exhaust_port.agility", 2).with_setting("setup.lone_rounds", 2)
    verdict = judged(lambda match: rate, mission=mission)
    found, text = verdict_document(verdict)["diagnosis"], verdict_text(verdict)
    assert bool(found) == ("What is wrong" in text) == bool(against)
    assert not found or (f"count against {against}" in found["description"] and found["description"] in text)


def test_a_stopped_verdict_keeps_its_first_estimate(judged):
    def stop(so_far):
        if so_far.games > 150:
            raise Cancelled

    verdict = judged(lambda match: 0.8, stop)
    assert verdict.interruption and wording.sentence(verdict).startswith("So far")
    assert verdict.rate.low < 0.8 < verdict.rate.high


def test_the_command_gives_the_same_verdict_on_two_workers_and_names_what_was_not_played(tmp_path, capsys):
    mission = replace(
        load_template("quick"),
        special_rules=(SpecialRule("Radio silence", "No talking."),),
    )
    save_scenario(mission, path := tmp_path / "mission.trench.json")
    assert (
        main(
            [
                "--lang",
                "en",
                "balance",
                str(path),
                "--games",
                "50",
                "--jobs",
                "2",
                "--json",
                "-o",
                str(tmp_path / "out.txt"),
            ]
        )
        == 0
    )
    document = json.loads(capsys.readouterr().out)
    assert document == verdict_document(judge(mission, 1, Workers(), games=50))
    assert set(document["levels"]) == {"beginner", "quick", "careful"}
    text = (tmp_path / "out.txt").read_text("utf-8")
    assert text.startswith(document["verdict"]) and "No human games" in text and "Radio silence" in text
    assert "few openings" in text


@pytest.mark.parametrize("name", ["classic", "quick", "club"])
def test_each_zone_is_moved_evenly_every_way_so_a_mirrored_or_turned_table_is_treated_alike(name):
    moves = np.array(
        [[*one.moves["rebel"], *one.moves["imperial"]] for one in nudged_layouts(load_template(name))]
    )
    even = np.linspace(-20, 20, LAYOUTS)[:, None]
    assert np.abs(np.sort(moves, axis=0) - even).max() < 0.7
    assert np.abs(np.corrcoef(moves.T) - np.eye(4)).max() < 0.15, "one move must not pass for another"


@pytest.mark.parametrize(("name", "dx", "dy"), [("rebel-zone", 0, 10), ("imperial-zone", -10, 0)])
def test_a_mission_with_a_zone_10_mm_away_shares_three_layouts_in_four(name, dx, dy):
    ours, theirs = ({one.scenario for one in nudged_layouts(m)} for m in (CLASSIC, moved(name, dx, dy)))
    assert len(ours) == 61 and len(ours & theirs) in (45, 46)


@pytest.mark.parametrize(("depth", "least"), [(45, 45), (90, 80), (200, 180)])
@pytest.mark.parametrize("top", [False, True])
def test_a_zone_at_the_edge_is_never_pushed_so_far_off_the_board_that_its_ships_do_not_fit(depth, least, top):
    length = CLASSIC.board.length
    zone = replace(
        CLASSIC.by_id["rebel-zone"], center=(600, length - depth / 2 if top else depth / 2), size=(400, depth)
    )
    middles = [places(one.scenario)[0][1] for one in nudged_layouts(CLASSIC.with_elements(zone))]
    left = [min(length, y + depth / 2) - max(0, y - depth / 2) for y in middles]
    assert min(left) == pytest.approx(least, abs=0.7) and max(middles) - min(middles) > 19


def with_a_hangar(template, along):
    scenario = load_template(template)
    zone = replace(scenario.zones(Side.IMPERIAL)[0], id="hangar", in_trench=True, size=(130, 100))
    return scenario.with_elements(set_along(zone, scenario.trenches[0], along))


@pytest.mark.parametrize(("along", "back"), [(400, 20), (58, 8), (50, 0)])
@pytest.mark.parametrize("template", ["classic", "quick"])
def test_a_zone_in_the_trench_slides_along_it_and_no_farther_than_its_end(template, along, back):
    """`quick`'s trench is diagonal, so there a move of 20 mm each way is up to 28 along it."""
    scenario = with_a_hangar(template, along)
    (line,) = segments(scenario.trenches[0].path)
    ahead, aside = np.array(
        [line.locate(one.scenario.by_id["hangar"].center) for one in nudged_layouts(scenario)]
    ).T
    assert np.abs(aside).max() < 0.02 and 19 < ahead.max() - along < 28.3
    assert along - ahead.min() == pytest.approx(back, abs=0.7 if back < 20 or template == "classic" else 8.3)


def test_a_step_that_a_zone_in_the_trench_makes_is_named(judged):
    scenario = with_a_hangar("classic", 400)
    edge = scenario.by_id["hangar"].center[1]
    verdict = judged(
        lambda match: 0.7 if match.scenario.by_id["hangar"].center[1] > edge else 0.3, None, scenario
    )
    assert verdict.rate.rate == pytest.approx(0.5, abs=0.04)
    assert [(one.side, one.way) for one in verdict.slopes if one.cause] == [(Side.IMPERIAL, (0, 1))]


@pytest.mark.parametrize("lead", [0.0, 0.1, 0.3])
@pytest.mark.parametrize("height", [0.1, 0.2, 0.4])
def test_walking_over_a_step_moves_the_rate_by_5_points_at_most_unless_its_rule_is_named(
    judged, height, lead
):
    edge = CLASSIC.by_id["rebel-zone"].center[1] + 24

    def chance(match):
        """Each side's best plan has that `lead` over its others."""
        plans = (match.imperial_plan is not Plan.CHARGE) - (match.rebel_plan is not Plan.RUSH_ABREAST)
        return 0.45 + lead * plans + height * (match.scenario.by_id["rebel-zone"].center[1] > edge)

    walk = [judged(chance, mission=moved("rebel-zone", 0, dy)) for dy in range(0, 60, 10)]
    assert walk[-1].rate.rate - walk[0].rate.rate == pytest.approx(height, abs=0.05)
    for pair in pairwise(walk):
        named = any(one.rule and one.side == "rebel" for each in pair for one in wording.sensitivity(each))
        assert named or abs(pair[1].rate.rate - pair[0].rate.rate) <= 0.05


def test_a_step_behind_the_zone_is_told_as_a_move_down_the_board(judged):
    edge = CLASSIC.by_id["rebel-zone"].center[1] - 10
    verdict = judged(lambda match: 0.2 if match.scenario.by_id["rebel-zone"].center[1] < edge else 0.6)
    step = wording.sensitivity(verdict)[0]
    assert "20 mm down the board" in step.text and step.change == pytest.approx(-0.4, abs=0.08)
    assert verdict.rate.rate == pytest.approx(0.25 * 0.2 + 0.75 * 0.6, abs=0.04)


def test_a_layout_that_does_better_than_its_neighbours_is_reported_and_does_not_decide_the_rate(judged):
    verdict = judged(lambda match: 0.9 if places(match.scenario) == places(CLASSIC) else 0.5)
    (found,) = (one for one in wording.sensitivity(verdict) if "exactly as drawn" in one.text)
    assert found.change == pytest.approx(0.4, abs=0.091)  # Three standard errors, of 121 games against 1,470.
    assert verdict.rate.rate == pytest.approx(0.5, abs=0.04)


def test_a_verdict_that_hangs_on_the_zones_does_not_go_on_to_say_that_they_make_no_difference(judged):
    verdict = judged(lambda match: 0.45 if places(match.scenario) == places(CLASSIC) else 0.15)
    assert wording.sentence(verdict).startswith("It hangs on")
    (found,) = (one for one in wording.sensitivity(verdict) if one.kind == "zones")
    assert "exactly as drawn" in found.text


@pytest.mark.parametrize(
    ("drawn", "around", "opening", "looks"),
    [
        (0.6, 0.3, "It hangs on", 4),
        (0.2, 0.5, "It hangs on", 4),
        (0.52, 0.5, "Fair", 1),
        (1, 0.8, "Lopsided", 4),
    ],
)
def test_the_sentence_gives_both_rates_where_the_layout_as_drawn_would_get_another_verdict(
    judged, drawn, around, opening, looks
):
    verdict = judged(lambda match: drawn if places(match.scenario) == places(CLASSIC) else around)
    sentence, own = wording.sentence(verdict), verdict.as_drawn
    assert sentence.startswith(opening) and f"{verdict.rate.rate:.0%}" in sentence
    assert (f"{own.wins(Side.REBEL) / own.games:.0%} of games exactly" in sentence) is ("hangs" in opening)
    # 3.5% of 3,000 games at each look, and each pairing that is mixed in rounds its share up.
    assert 0 <= own.games - 105 * looks < len(verdict.solution.pairings)
    report = verdict.report
    assert (
        report.tally.outcomes
        == simulation.simulate(report.match, report.tally.games, report.seed).tally.outcomes
    )


@pytest.mark.parametrize(
    ("rate", "fairness"),
    [
        (0.244, "lopsided_imperial"),
        (0.246, "leans_imperial"),
        (0.394, "leans_imperial"),
        (0.396, "fair"),
        (0.604, "fair"),
        (0.606, "leans_rebel"),
        (0.754, "leans_rebel"),
        (0.756, "lopsided_rebel"),
    ],
)
def test_the_sentence_agrees_with_the_rounded_rate_that_it_shows(rate, fairness):
    assert wording.fairness(rate) == fairness
