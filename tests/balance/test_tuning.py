"""The search, against made-up odds for which the right answer is known."""

from collections import Counter
from dataclasses import replace
from itertools import groupby
from random import Random

import pytest

from tests.layouts import straight
from tests.stage import ROOKIE
from trenchrun.ai.missions import plans_for
from trenchrun.ai.strategy.plans import GamePlan
from trenchrun.balance import simulation
from trenchrun.balance.games import Match
from trenchrun.balance.tally import Deed, Tally
from trenchrun.balance.tuning import search as search_module
from trenchrun.balance.tuning.changes import Lever
from trenchrun.balance.tuning.diagnosis import diagnose
from trenchrun.balance.tuning.fair_layouts import fair_surprise
from trenchrun.balance.tuning.referee import Choice, ComputerReferee
from trenchrun.balance.tuning.search import search, tune
from trenchrun.balance.tuning.trials import Goal
from trenchrun.balance.tuning.wording import tuning_verdict
from trenchrun.balance.workers import Workers
from trenchrun.cards.squad import Side
from trenchrun.checks.validation import is_legal, quick_problems
from trenchrun.design.surprise import random_scenario
from trenchrun.errors import Cancelled
from trenchrun.scenario.templates import load_template

RULES_ONLY = (Lever.COUNTDOWN, Lever.SHIELDS)


NEARBY = -1
"""The seed that stands for the nudged layouts."""
WON, LOST = bytes((0, 6, 0)), bytes((1, 7, 1))


class Bookmaker:
    """A referee who plays no game: `wins` says how many of some games the Rebels win."""

    def __init__(self, wins):
        self.wins = wins

    def choose(self, scenario, games, known):
        return iter(())

    def play_nearby(self, scenario, plans, seed, games):
        return self.play(scenario, plans, NEARBY, range(games))

    def play(self, scenario, plans, seed, numbers):
        wins = self.wins(scenario, seed, numbers)
        yield Tally(WON * wins + LOST * (len(numbers) - wins))


def tuned(chance, progress=None, **goal):
    def wins(scenario, seed, numbers):
        dice, rate = Random(f"{seed} {numbers.start}"), chance(scenario, seed)
        return sum(dice.random() < rate for _game in numbers)

    return search(Match(straight()), Goal(games=4000, **{"offers": 3, **goal}), 1, Bookmaker(wins), progress)


def by_rules(start, a_round, a_shield):
    def chance(scenario, seed):
        rules = scenario.rules
        return start + a_round * (rules.countdown.start - 6) + a_shield * (2 - rules.exhaust_port.shields)

    return chance


def settings(offer):
    return offer.scenario.rules.countdown.start, offer.scenario.rules.exhaust_port.shields


def test_the_smallest_changes_come_first_each_on_seeds_of_its_own():
    found = tuned(by_rules(0.2, 0.1, 0.3), levers=RULES_ONLY)
    assert [settings(offer) for offer in found.offers] == [(6, 1), (9, 2)]
    assert len({found.baseline.seed, *(offer.seed for offer in found.offers)}) == 3


def test_a_mission_that_favours_the_rebels_is_made_harder_with_the_allowed_lever_alone():
    found = tuned(by_rules(0.8, 0.15, 0.3), levers=(Lever.COUNTDOWN,))
    assert [settings(offer) for offer in found.offers] == [(4, 2)]


def test_two_levers_are_combined_when_one_overshoots_and_the_other_falls_short():
    # One more round gives 60%, and no shields 38%; one more round and two more shields give 50%.
    found = tuned(by_rules(0.28, 0.32, 0.05), levers=RULES_ONLY, tolerance=0.03)
    assert [settings(offer) for offer in found.offers] == [(7, 4)]


def test_the_smallest_of_many_changes_that_would_do_is_the_one_offered():
    def chance(scenario, seed):
        return 0.5 if scenario.rules.countdown.start >= 9 else 0.1

    assert [settings(offer) for offer in tuned(chance, levers=(Lever.COUNTDOWN,)).offers] == [(9, 2)]


def test_a_lever_that_does_nothing_is_dropped_after_its_smallest_and_largest_change():
    found = tuned(lambda scenario, seed: 0.1, levers=(Lever.COUNTDOWN,))
    assert (found.tried, found.offers) == (2, ())


def test_two_levers_are_combined_when_neither_alone_moves_the_rate():
    def chance(scenario, seed):
        rules = scenario.rules
        return 0.5 if rules.countdown.start >= 8 and rules.exhaust_port.shields < 2 else 0

    (offer,) = tuned(chance, levers=RULES_ONLY).offers
    assert chance(offer.scenario, offer.seed) == 0.5 and offer.games == 4000


def test_a_fair_mission_is_left_alone():
    found = tuned(by_rules(0.5, 0.1, 0.1))
    assert found.already_met and not found.offers and found.tried == 0


def test_luck_on_the_search_s_own_seeds_is_not_offered():
    found = tuned(
        lambda scenario, seed: 0.5 if seed == 1 and scenario != straight() else 0.1, levers=RULES_ONLY
    )
    assert not found.offers and found.nearest is None


def test_the_next_rung_is_tried_when_one_that_seemed_to_do_falls_short():
    def chance(scenario, seed):
        """One shield fewer looks fair only on the search's own seed."""
        return {2: 0.2, 1: 0.5 if seed == 1 else 0.35, 0: 0.5}[scenario.rules.exhaust_port.shields]

    assert [settings(offer) for offer in tuned(chance, levers=(Lever.SHIELDS,)).offers] == [(6, 0)]


def test_a_narrow_miss_on_fresh_seeds_is_judged_on_half_as_many_games_again():
    def referee(scenario, seed, numbers):
        rate = 0.1 if scenario == straight() else 0.44 if seed != 1 and numbers.stop <= 400 else 0.5
        return round(rate * len(numbers))

    (offer,) = search(Match(straight()), Goal(levers=(Lever.SHIELDS,)), 1, Bookmaker(referee)).offers
    assert (settings(offer), offer.wins, offer.games) == ((6, 1), 176 + 100, 600)


def test_a_change_that_is_fair_only_on_the_exact_layout_is_not_offered():
    def chance(scenario, seed):
        """With one shield, a zone that is 20 mm out of place costs the Rebels 25 points."""
        return {2: 0.2, 1: 0.25 if seed == NEARBY else 0.5, 0: 0.5}[scenario.rules.exhaust_port.shields]

    (offer,) = tuned(chance, levers=(Lever.SHIELDS,)).offers
    assert settings(offer) == (6, 0) and offer.nearby.games == 1600


def test_a_mission_is_not_left_alone_if_a_verdict_would_not_call_it_fair():
    found = tuned(lambda scenario, seed: 0.25 if seed == NEARBY else 0.5, levers=(Lever.SHIELDS,))
    assert not found.already_met and found.baseline.verdict_rate == pytest.approx(0.25, abs=0.03)


def test_no_rung_is_screened_twice():
    screened = []

    def chance(scenario, seed):
        start = scenario.rules.countdown.start
        screened.extend([start] * (seed == 1))
        return {7: 0.2, 8: 0.3, 9: 0.5 if seed == 1 else 0.35}.get(start, 0.1 if start < 7 else 0.9)

    assert not tuned(chance, levers=(Lever.COUNTDOWN,)).offers
    turns = [start for start, _games in groupby(screened)]
    assert 10 in turns and len(turns) == len(set(turns))


@pytest.mark.parametrize(("against_guard", "offered"), [(0.7, True), (0.3, False)])
def test_a_change_of_plan_is_taken_back_only_if_fresh_games_show_that_it_is_worse(against_guard, offered):
    """With one shield the game is even against `hunt`, but the Empire is then told to take `guard`."""
    hunt, guard = (GamePlan.RUSH, GamePlan.HUNT), (GamePlan.RUSH, GamePlan.GUARD)

    class Fickle(Bookmaker):
        def choose(self, scenario, games, known):
            yield Choice(guard if known else hunt, 0)

        def play(self, scenario, plans, seed, numbers):
            rate = {0: 0.95, 1: 0.5 if plans == hunt else against_guard, 2: 0.1}
            wins = round(rate[scenario.rules.exhaust_port.shields] * len(numbers))
            yield Tally(WON * wins + LOST * (len(numbers) - wins))

    found = search(Match(straight()), Goal(levers=(Lever.SHIELDS,)), 1, Fickle(None))
    assert [(settings(offer), offer.plans) for offer in found.offers] == [((6, 1), hunt)] * offered


def test_a_rival_plan_that_starts_with_luck_does_not_take_the_place_of_a_better_one(monkeypatch):
    """The Rebels win half against `hunt`, and 70% against `guard` once they have lost the first 15."""
    played = Counter()

    def game(match, seed, maps):
        played[plan := match.imperial_plan] += 1
        won = played[plan] % 2 if plan is GamePlan.HUNT else played[plan] % 10 < 7
        return Tally(WON if won and (plan is not GamePlan.GUARD or played[plan] > 15) else LOST)

    monkeypatch.setattr(simulation, "tally_game", game)
    match, held = Match(load_template("classic"), rebel_plan=GamePlan.RUSH), (GamePlan.RUSH, GamePlan.HUNT)
    *_so_far, choice = ComputerReferee(match, 1, Workers()).choose(match.scenario, 100, (held, 60, 120))
    assert choice.plans == held and choice.games == played.total()


def test_a_side_does_not_change_its_plan_before_the_old_one_has_met_the_same_enemy(monkeypatch):
    """Every pairing is even, so any change is luck."""
    played, changes = Counter(), 0

    def game(match, seed, maps):
        played[plans := (match.rebel_plan, match.imperial_plan)] += 1
        return Tally(WON if Random(f"{seed} {plans}").random() < 0.5 else LOST)

    monkeypatch.setattr(simulation, "tally_game", game)
    match = Match(load_template("classic"))
    for seed in range(20):
        played.clear()
        *_so_far, ((rebel, imperial), _games) = ComputerReferee(match, seed, Workers()).choose(
            match.scenario, 100, None
        )
        if (rebel, imperial) != (GamePlan.RUSH_ABREAST, GamePlan.CHARGE):
            changes += 1
            assert min(played[GamePlan.RUSH_ABREAST, imperial], played[rebel, GamePlan.CHARGE]) >= 70
    assert changes


def test_what_is_known_of_the_plans_is_kept_when_a_moved_zone_changes_their_order(monkeypatch):
    """At first `guard` holds the Rebels to a quarter. Once the zone has moved, every plan is even."""
    played, far = Counter(), load_template("classic")
    door, zone = far.entry_areas(Side.REBEL)[0], far.zones(Side.IMPERIAL)[0]
    near = far.with_elements(replace(zone, center=door.center))
    assert plans_for(near, Side.IMPERIAL) != plans_for(far, Side.IMPERIAL)

    def game(match, seed, maps):
        played[key := (match.scenario == far, match.imperial_plan)] += 1
        return Tally(LOST if played[key] % (4 if key == (True, GamePlan.GUARD) else 2) else WON)

    monkeypatch.setattr(simulation, "tally_game", game)
    referee = ComputerReferee(Match(far, rebel_plan=GamePlan.RUSH), 1, Workers())
    for scenario in (far, near):
        *_so_far, choice = referee.choose(scenario, 600, None)
        assert choice.plans == (GamePlan.RUSH, GamePlan.GUARD)


def test_a_mission_that_is_fair_only_with_the_suggested_plans_is_not_left_alone(monkeypatch):
    def game(match, seed, maps):
        return Tally(
            WON if Random(seed).random() < (0.95 if match.rebel_plan is GamePlan.ESCORT else 0.5) else LOST
        )

    monkeypatch.setattr(simulation, "tally_game", game)
    found = tune(Match(load_template("classic")), Goal(levers=(Lever.STATIONS,)), 1, Workers())
    assert found.baseline.plans[0] is GamePlan.ESCORT and not found.already_met


def test_luck_among_plans_that_all_lose_does_not_choose_the_one_to_search_with(monkeypatch):
    def game(match, seed, maps):
        return Tally(WON if Random(f"{seed} {match.rebel_plan}").random() < 0.12 else LOST)

    monkeypatch.setattr(simulation, "tally_game", game)
    match = Match(load_template("classic"))
    for seed in range(5):
        *_so_far, choice = ComputerReferee(match, seed, Workers()).choose(match.scenario, 100, None)
        assert choice.plans == (GamePlan.RUSH_ABREAST, GamePlan.CHARGE)


def test_an_illegal_change_is_never_played():
    played = []
    tuned(lambda scenario, seed: played.append(scenario) or 0.1, levers=(Lever.FIRING_POSITION,))
    tried = {id(scenario): scenario for scenario in played}.values()
    assert 1 < len(tried) < 14 and all(is_legal(quick_problems(scenario)) for scenario in tried)


def test_a_stopped_search_keeps_what_it_has_confirmed():
    def stop_at_the_first_offer(so_far):
        if so_far.offers:
            raise Cancelled

    found = tuned(by_rules(0.2, 0.1, 0.3), stop_at_the_first_offer, levers=RULES_ONLY)
    assert found.interruption and [settings(offer) for offer in found.offers] == [(6, 1)]


def test_a_round_limit_is_named_as_the_cause_and_no_idle_lever_is_tried_or_offered():
    one_round = Match(load_template("quick").with_setting("victory.round_limit", 1))
    found = tune(one_round, Goal(levers=RULES_ONLY, games=40), 1, Workers())
    assert (found.diagnosis.cause, found.tried, found.nearest) == ("round-limit", 0, None)
    assert Lever.ROUND_LIMIT.label in tuning_verdict(found)


def test_a_lone_carrier_that_cannot_break_the_port_by_itself_is_named_as_the_cause():
    quick = load_template("quick").with_setting("exhaust_port.shields", 3)
    # With time to spare, so that the countdown is no second cause.
    quick = quick.with_setting("countdown.maximum", 10).with_setting("countdown.start", 10)
    lone = quick.with_squad(Side.REBEL, replace(quick.squad(Side.REBEL), ships=(ROOKIE,)))
    found = tune(Match(lone), Goal(levers=(Lever.ROUND_LIMIT,), games=40), 1, Workers())
    assert found.diagnosis.cause == "few-carriers" and found.diagnosis.levers[0] is Lever.SHIPS


@pytest.mark.parametrize(
    ("shots", "wins", "cause"),
    [(80, 10, "too-strong"), (90, 27, "too-strong"), (60, 30, "shot-down"), (30, 10, "shot-down")],
)
def test_the_port_is_blamed_when_most_games_have_a_shot_and_few_shots_win(shots, wins, cause):
    tally = Tally(WON * wins + LOST * (100 - wins), deeds=Counter({Deed.TORPEDOES_AT_PORT: shots}))
    assert diagnose(load_template("classic"), tally, Side.REBEL).cause == cause


def test_a_fair_surprise_is_the_seeds_own_layout_with_the_change_that_evens_it(monkeypatch):
    def wins(scenario, seed, numbers):
        return round(len(numbers) * (0.5 if scenario.rules.exhaust_port.shields == 3 else 0.8))

    monkeypatch.setattr(search_module, "ComputerReferee", lambda *given: Bookmaker(wins))
    assert fair_surprise(7, Workers()).scenario == random_scenario(7).with_setting("exhaust_port.shields", 3)
