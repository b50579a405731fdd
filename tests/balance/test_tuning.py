"""The search, against made-up odds for which the right answer is known."""

from collections import Counter
from dataclasses import replace
from itertools import groupby, islice
from random import Random

import pytest

from tests.balance.bookmaker import GUARD, HUNT, LOST, NEARBY, WON, Bookmaker
from tests.layouts import straight
from tests.stage import ROOKIE
from trenchrun.ai.levels import Level
from trenchrun.ai.missions import plans_for
from trenchrun.ai.strategy.plans import GamePlan
from trenchrun.balance import simulation
from trenchrun.balance.games import Match
from trenchrun.balance.tally import Tally
from trenchrun.balance.tuning.changes import Lever
from trenchrun.balance.tuning.levers import ladders
from trenchrun.balance.tuning.referee import ComputerReferee
from trenchrun.balance.tuning.search import search, tune
from trenchrun.balance.tuning.trials import Goal
from trenchrun.balance.tuning.wording import search_caveats, tuning_verdict
from trenchrun.balance.workers import Workers
from trenchrun.cards.squad import Side
from trenchrun.checks.validation import is_legal, quick_problems
from trenchrun.errors import Cancelled
from trenchrun.scenario.templates import load_template

RULES_ONLY = (Lever.COUNTDOWN, Lever.SHIELDS)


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
    assert settings(offer) == (8, 1) and offer.games == 4000


@pytest.mark.parametrize("enough", [8, 9, 11, 14, 18])
def test_a_lever_that_stops_helping_goes_no_farther_than_that_beside_another(enough):
    def chance(scenario, seed):
        rules = scenario.rules
        return 0.3 + 0.2 * (2 - rules.exhaust_port.shields) if rules.countdown.start >= enough else 0

    (offer,) = tuned(chance, levers=RULES_ONLY, offers=1).offers
    assert settings(offer) == (enough, 1)


def test_the_least_that_will_do_is_found_by_halving():
    found = tuned(
        lambda scenario, seed: 0.5 * (scenario.rules.countdown.start >= 9), levers=(Lever.COUNTDOWN,)
    )
    # The last of twelve rungs, and then at most four halvings of the other eleven.
    assert [settings(offer) for offer in found.offers] == [(9, 2)] and found.tried <= 5


def test_steps_that_change_no_game_are_not_confirmed():
    def wins(scenario, seed, numbers):
        """A seventh round gives a near miss, and more rounds change nothing."""
        if seed not in (1, NEARBY):
            confirmed.add(scenario.rules.countdown.start)
        return round(len(numbers) * 0.6 * (scenario.rules.countdown.start > 6))

    confirmed = set()
    found = search(Match(straight()), Goal(levers=(Lever.COUNTDOWN,)), 1, Bookmaker(wins))
    assert settings(found.nearest) == (7, 2) and confirmed == {7}


def test_the_likeliest_lever_is_pulled_first_while_one_side_loses_every_game():
    def wins(scenario, seed, numbers):
        tried.append(scenario)
        return 0

    tried = []
    found = search(Match(straight()), Goal(), 1, Bookmaker(wins))
    first = next(one for one in tried if one != straight())
    likeliest = ladders(straight(), found.diagnosis.levers[0], Side.REBEL)
    assert first in [change.scenario for ladder in likeliest for change in ladder]


def test_a_fair_mission_is_left_alone():
    found = tuned(by_rules(0.5, 0.1, 0.1))
    assert found.already_met and not found.offers and found.tried == 0


def test_luck_on_the_search_s_own_seeds_is_not_offered():
    found = tuned(
        lambda scenario, seed: 0.5 if seed == 1 and scenario != straight() else 0.1, levers=RULES_ONLY
    )
    assert not found.offers and found.nearest is None


@pytest.mark.parametrize(("changed", "is_named"), [(0.41, True), (0.59, True), (0.22, False), (0.79, False)])
def test_the_nearest_miss_must_be_clearly_nearer_than_no_change_on_whichever_side(changed, is_named):
    def wins(scenario, seed, numbers):
        return round(len(numbers) * (0.2 if scenario == straight() else changed))

    found = search(Match(straight()), Goal(levers=(Lever.SHIELDS,), games=4000), 1, Bookmaker(wins))
    assert not found.offers and bool(found.nearest) is is_named


def test_the_nearest_miss_is_the_one_that_did_best_on_fresh_seeds():
    def wins(scenario, seed, numbers):
        """Every change looks fair on the search's own seed. The first to be confirmed misses by least."""
        if scenario == straight() or seed == 1:
            return round(len(numbers) * (0.1 if scenario == straight() else 0.5))
        confirmed.append(scenario)
        return round(len(numbers) * (0.57 if scenario == confirmed[0] else 0.66))

    confirmed = []
    found = search(
        Match(straight()), Goal(levers=(Lever.COUNTDOWN, Lever.SHIELDS, Lever.STATIONS)), 1, Bookmaker(wins)
    )
    assert not found.offers and found.nearest.scenario == confirmed[0]


def test_the_next_rung_is_tried_when_one_that_seemed_to_do_falls_short():
    def chance(scenario, seed):
        """One shield fewer looks fair only on the search's own seed."""
        return {2: 0.2, 1: 0.5 if seed == 1 else 0.35, 0: 0.5}[scenario.rules.exhaust_port.shields]

    assert [settings(offer) for offer in tuned(chance, levers=(Lever.SHIELDS,)).offers] == [(6, 0)]


def test_a_narrow_miss_on_fresh_seeds_is_judged_on_half_as_many_games_again():
    def referee(scenario, seed, numbers):
        one_shield = 0.44 if seed != 1 and numbers.stop <= 400 else 0.5
        return round({2: 0.1, 1: one_shield, 0: 0.9}[scenario.rules.exhaust_port.shields] * len(numbers))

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


def test_a_mission_that_a_verdict_would_call_fair_is_left_alone_with_a_word_on_its_zones():
    def chance(scenario, seed):
        return (0.5 if seed == NEARBY else 0.3) + 0.2 * (2 - scenario.rules.exhaust_port.shields)

    found = tuned(chance, levers=(Lever.SHIELDS,))
    assert found.already_met and found.tried == 0 and found.baseline.nearby.games == 4000
    assert "as drawn" in tuning_verdict(found)
    assert "as drawn" not in tuning_verdict(tuned(by_rules(0.5, 0, 0)))


@pytest.mark.parametrize(("as_drawn", "games"), [(0.05, 0), (0.3, 500), (0.7, 500), (0.95, 0)])
def test_few_nudged_games_go_to_a_mission_that_is_unfair_either_way(as_drawn, games):
    found = tuned(lambda scenario, seed: as_drawn, levers=())
    assert found.baseline.nearby.games == games and found.diagnosis.cause != "step"


@pytest.mark.parametrize(("as_drawn", "nudged"), [(0.68, 0.38), (0.35, 0.65), (0.5, 0.25)])
def test_a_zone_is_moved_first_where_the_verdict_and_the_layout_as_drawn_disagree(as_drawn, nudged):
    def chance(scenario, seed):
        """Any move of a zone takes it off the step."""
        return 0.5 if scenario.elements != straight().elements else nudged if seed == NEARBY else as_drawn

    found = tuned(chance, offers=1)
    assert found.diagnosis.cause == "step"
    moves = ladders(straight(), Lever.ZONES, Side.REBEL if nudged < 0.5 else Side.IMPERIAL)
    assert found.offers[0].changes in [(move,) for ladder in moves for move in islice(ladder, 2)]


def test_rates_that_one_change_can_bring_within_the_goal_together_are_no_step():
    found = tuned(lambda scenario, seed: 0.62 if seed == NEARBY else 0.53, levers=())
    assert not found.already_met and found.diagnosis.cause == "outgunned"


def test_a_few_games_that_disagree_by_luck_are_no_step():
    def wins(scenario, seed, numbers):
        return round(len(numbers) * (0.6 if seed == NEARBY else 0.4))

    found = search(Match(straight()), Goal(levers=(), games=20), 1, Bookmaker(wins))
    assert found.baseline.nearby.games == 20 and found.diagnosis.cause != "step"


def with_a_coarse_and_a_fine_lever(together):
    """A shield more gives 58%, and two 30%. Each ship more for the Empire takes 7 points off."""

    def chance(scenario, seed):
        shields = scenario.rules.exhaust_port.shields - 2
        ships = len(scenario.squad(Side.IMPERIAL).ships) - len(straight().squad(Side.IMPERIAL).ships)
        return {0: 0.79, 1: 0.58}.get(shields, 0.3) - 0.07 * ships * (together or not shields)

    (offer,) = tuned(chance, levers=(Lever.SHIELDS, Lever.SHIPS), offers=1).offers
    return [(change.lever, change.steps) for change in offer.changes]


def test_a_near_miss_is_built_on_before_another_lever_is_pulled_far():
    assert with_a_coarse_and_a_fine_lever(together=True) == [(Lever.SHIELDS, 1), (Lever.SHIPS, 1)]


def test_the_large_change_is_still_offered_if_nothing_comes_of_the_near_miss():
    assert with_a_coarse_and_a_fine_lever(together=False) == [(Lever.SHIPS, 4)]


def test_no_rung_is_screened_twice():
    screened = []

    def chance(scenario, seed):
        start = scenario.rules.countdown.start
        screened.extend([start] * (seed == 1))
        return {7: 0.2, 8: 0.3, 9: 0.5 if seed == 1 else 0.35}.get(start, 0.1 if start < 7 else 0.9)

    assert not tuned(chance, levers=(Lever.COUNTDOWN,)).offers
    turns = [start for start, _games in groupby(screened)]
    assert 10 in turns and len(turns) == len(set(turns))


@pytest.mark.parametrize(("at_first", "games"), [(0.6, [320]), (0.7, [])])
def test_only_a_narrow_miss_on_the_nudged_layouts_is_judged_on_twice_the_games(at_first, games):
    def wins(scenario, seed, numbers):
        lucky = seed == NEARBY and not numbers.start
        shields = scenario.rules.exhaust_port.shields
        return round(len(numbers) * {2: 0.1, 1: at_first if lucky else 0.5, 0: 0.9}[shields])

    found = search(Match(straight()), Goal(levers=(Lever.SHIELDS,)), 1, Bookmaker(wins))
    assert [offer.nearby.games for offer in found.offers] == games


@pytest.mark.parametrize(
    ("second", "confirmed"),
    [(HUNT, [GUARD, HUNT]), (GUARD, [GUARD])],
)
def test_a_miss_is_confirmed_again_only_if_other_plans_are_then_chosen(second, confirmed):
    """With one shield the game is even against `hunt`, but the Empire is first told to take `guard`."""
    choices, series = iter([HUNT, GUARD, second]), {}

    class Fickle(Bookmaker):
        def choice(self, scenario):
            return next(choices, second)

        def play(self, scenario, plans, seed, numbers):
            series[seed] = plans
            rate = {0: 0.95, 1: 0.5 if plans == HUNT else 0.7, 2: 0.1}[scenario.rules.exhaust_port.shields]
            wins = round(rate * len(numbers))
            yield Tally(WON * wins + LOST * (len(numbers) - wins))

    found = search(Match(straight()), Goal(levers=(Lever.SHIELDS,)), 1, Fickle(None))
    assert [plans for seed, plans in series.items() if seed not in (1, NEARBY)] == confirmed
    assert [offer.plans for offer in found.offers] == confirmed[1:]


def test_each_offer_is_confirmed_with_the_plans_that_are_best_for_it():
    class ByShields(Bookmaker):
        def choice(self, scenario):
            return HUNT if scenario.rules.exhaust_port.shields == 2 else GUARD

    chance = by_rules(0.2, 0.1, 0.3)
    referee = ByShields(lambda scenario, seed, numbers: round(chance(scenario, seed) * len(numbers)))
    found = search(Match(straight()), Goal(levers=RULES_ONLY, offers=2), 1, referee)
    assert [(settings(offer), offer.plans) for offer in found.offers] == [((6, 1), GUARD), ((9, 2), HUNT)]


def test_an_offer_has_no_change_that_does_nothing():
    found = tuned(by_rules(0.2, 0, 0.15), levers=RULES_ONLY, offers=1)
    assert [settings(offer) for offer in found.offers] == [(6, 0)]


def test_a_mission_that_a_poor_plan_makes_look_fair_has_its_plans_checked_after_a_glance():
    choices, played = iter([HUNT]), Counter()

    class Fickle(Bookmaker):
        def choice(self, scenario):
            return next(choices, GUARD)

        def play(self, scenario, plans, seed, numbers):
            played[plans] += len(numbers)
            self.wins = lambda *_game: round(len(numbers) * (0.5 if plans == HUNT else 0.2))
            return super().play(scenario, plans, seed, numbers)

    found = search(Match(straight()), Goal(levers=()), 1, Fickle(None))
    assert (played[HUNT], found.baseline.plans, found.already_met) == (150, GUARD, False)


def fix_games(monkeypatch, wins_in_ten):
    """The Rebels win exactly so many of each ten games of two plans. It returns the count for each match."""
    played, turns = Counter(), Counter()

    def game(match, seed, maps):
        played[match] += 1
        turns[plans := (match.rebel_plan, match.imperial_plan)] += 1
        return Tally(WON if turns[plans] * 7 % 10 < wins_in_ten(match) else LOST)

    monkeypatch.setattr(simulation, "tally_game", game)
    return played


def test_the_games_that_refute_a_choice_of_plan_change_it(monkeypatch):
    tenths, classic = {GamePlan.GUARD: 2, GamePlan.HUNT: 5}, load_template("classic")
    played = fix_games(monkeypatch, lambda match: tenths.get(match.imperial_plan, 9))
    referee = ComputerReferee(Match(classic, rebel_plan=GamePlan.RUSH), 1, Workers())
    assert sum(bout.games for bout in referee.compare_plans(classic, 200)) == played.total()
    list(referee.play(classic, HUNT, 2, range(200)))
    assert referee.choice(classic) == GUARD
    tenths[GamePlan.GUARD] = 7
    list(referee.play(classic, GUARD, 3, range(400)))
    assert referee.choice(classic) == HUNT


def test_a_rival_plan_that_starts_with_luck_does_not_cost_the_search_its_offer(monkeypatch):
    """With three shields the Rebels win half against `hunt`, and 70% against `guard` after 15 losses."""

    def tenths(match):
        shields, plan = match.scenario.rules.exhaust_port.shields, match.imperial_plan
        if (shields, plan) == (3, GamePlan.GUARD):
            return 7 * (played[match] > 15)
        return {2: 7, 3: 5}.get(shields, 0) + {GamePlan.HUNT: 0, GamePlan.GUARD: 1}.get(plan, 3)

    played, classic = fix_games(monkeypatch, tenths), load_template("classic")
    found = tune(Match(classic, rebel_plan=GamePlan.RUSH), Goal(levers=(Lever.SHIELDS,)), 1, Workers())
    assert [(settings(offer), offer.plans) for offer in found.offers] == [((6, 3), HUNT)]
    assert played[Match(found.offers[0].scenario, Level.QUICK, Level.QUICK, *GUARD)] > 15


def test_what_is_known_of_the_plans_is_kept_when_a_moved_zone_changes_their_order(monkeypatch):
    """At first `guard` holds the Rebels to a fifth. Once the zone has moved, they always win 70%."""
    far = load_template("classic")
    door, zone = far.entry_areas(Side.REBEL)[0], far.zones(Side.IMPERIAL)[0]
    near = far.with_elements(replace(zone, center=door.center))
    assert plans_for(near, Side.IMPERIAL) != plans_for(far, Side.IMPERIAL)
    fix_games(
        monkeypatch, lambda match: 2 if match.scenario != near and match.imperial_plan is GUARD[1] else 7
    )
    informed, new = (ComputerReferee(Match(far, rebel_plan=GamePlan.RUSH), 1, Workers()) for _each in "ab")
    list(informed.compare_plans(far, 600))
    for referee in (informed, new):
        list(referee.play(near, GUARD, 2, range(100)))
    assert informed.choice(near) == GUARD != new.choice(near)


def test_a_mission_that_is_fair_only_with_the_suggested_plans_is_not_left_alone(monkeypatch):
    def game(match, seed, maps):
        return Tally(
            WON if Random(seed).random() < (0.95 if match.rebel_plan is GamePlan.ESCORT else 0.5) else LOST
        )

    monkeypatch.setattr(simulation, "tally_game", game)
    found = tune(Match(load_template("classic")), Goal(levers=(Lever.STATIONS,)), 1, Workers())
    assert found.baseline.plans[0] is GamePlan.ESCORT and not found.already_met


@pytest.mark.parametrize("seed", range(1, 800, 100))
def test_a_better_plan_that_a_few_games_can_miss_is_found_before_a_mission_is_left_alone(monkeypatch, seed):
    def game(match, seed, maps):
        luck = Random(f"{seed} {match.rebel_plan} {match.imperial_plan}").random()
        return Tally(WON if luck < (0.75 if match.rebel_plan is GamePlan.ESCORT else 0.5) else LOST)

    monkeypatch.setattr(simulation, "tally_game", game)
    found = tune(Match(load_template("classic")), Goal(levers=()), seed, Workers())
    assert not found.already_met


def test_plans_are_chosen_on_the_layouts_that_a_verdict_plays(monkeypatch):
    """`escort` is poor with the zones exactly as drawn, and much the best around that."""
    classic = load_template("classic")

    def tenths(match):
        return 5 if match.rebel_plan is not GamePlan.ESCORT else 1 if match.scenario == classic else 9

    fix_games(monkeypatch, tenths)
    found = tune(Match(classic, imperial_plan=GamePlan.HUNT), Goal(levers=()), 1, Workers())
    assert found.baseline.plans[0] is GamePlan.ESCORT and not found.already_met


def test_a_side_that_seldom_wins_is_not_given_a_plan_that_never_does(monkeypatch):
    hopeless = GamePlan.STATIONS, GamePlan.FIGHT

    def game(match, seed, maps):
        chance = 0.12 * (match.rebel_plan not in hopeless)
        return Tally(WON if Random(f"{seed} {match.rebel_plan}").random() < chance else LOST)

    monkeypatch.setattr(simulation, "tally_game", game)
    classic = load_template("classic")
    for seed in range(10):
        list((referee := ComputerReferee(Match(classic), seed, Workers())).compare_plans(classic, 100))
        assert referee.choice(classic)[0] not in hopeless


@pytest.mark.parametrize(
    ("start", "a_shield", "advised"), [(0.5, 0, True), (0.2, 0.3, True), (0.2, 0, False)]
)
def test_whatever_is_called_fair_comes_with_the_advice_to_get_a_verdict(start, a_shield, advised):
    found = tuned(by_rules(start, 0, a_shield), levers=(Lever.SHIELDS,))
    assert ("get a verdict" in " ".join(search_caveats(found))) is advised


def test_an_illegal_change_is_never_played():
    played = []
    tuned(lambda scenario, seed: played.append(scenario) or 0.1, levers=(Lever.FIRING_POSITION,))
    tried = {id(scenario): scenario for scenario in played}.values()
    assert 1 < len(tried) < 14 and all(is_legal(quick_problems(scenario)) for scenario in tried)


def test_a_change_that_still_leaves_a_side_no_way_to_win_is_never_played():
    port = straight().with_setting("exhaust_port.shields", 30).with_setting("exhaust_port.hull", 30)
    played = set()

    def wins(scenario, seed, numbers):
        strength = scenario.rules.exhaust_port.shields + scenario.rules.exhaust_port.hull
        played.add(strength)
        return round(len(numbers) * {0: 0.8, 1: 0.65, 2: 0.5, 3: 0.35, 4: 0.2}.get(strength, 0))

    found = search(Match(port), Goal(), 1, Bookmaker(wins))
    assert (found.offers[0].steps, found.offers[0].scenario.rules.exhaust_port.hull) == (58, 0)
    assert max(played - {60}) < 30 and found.tried < 10


def lost_twice():
    """In one round nobody reaches the port, and no squad carries enough to break it."""
    strong = straight().with_setting("exhaust_port.shields", 30).with_setting("exhaust_port.hull", 30)
    return strong.with_setting("victory.round_limit", 1)


def test_two_faults_that_each_lose_every_game_are_mended_together():
    def wins(scenario, seed, numbers):
        port = scenario.rules.exhaust_port
        return len(numbers) // 2 * (port.shields + port.hull <= 2 and scenario.rules.victory.round_limit >= 7)

    (offer,) = search(Match(lost_twice()), Goal(), 1, Bookmaker(wins)).offers
    assert wins(offer.scenario, offer.seed, range(100)) == 50


def test_nothing_is_tried_when_the_allowed_levers_cannot_mend_every_fault():
    goal = Goal(levers=(Lever.ROUND_LIMIT, Lever.COUNTDOWN))
    found = search(Match(lost_twice()), goal, 1, Bookmaker(lambda *game: 0))
    assert (found.tried, found.offers) == (0, ())


@pytest.mark.parametrize("rate", [0, 1])
def test_a_mission_that_nothing_helps_ends_with_no_offer_and_no_warning(rate, recwarn):
    found = search(Match(straight()), Goal(games=100), 1, Bookmaker(lambda *game: rate * len(game[2])))
    assert found.tried > 10 and not (found.offers or found.nearest or recwarn.list)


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


def test_a_port_that_only_its_agility_makes_too_strong_has_that_lowered():
    def wins(scenario, seed, numbers):
        return round(len(numbers) * (0.8 - 0.1 * scenario.rules.exhaust_port.agility))

    nimble = straight().with_setting("exhaust_port.agility", 8)
    (offer,) = search(Match(nimble), Goal(), 1, Bookmaker(wins)).offers
    assert offer.description.startswith('Exhaust port: set "Agility" to 3 instead of 8.')
