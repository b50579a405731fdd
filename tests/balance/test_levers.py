"""Each lever's steps, on a layout whose distances are known."""

from dataclasses import replace

import pytest

from tests.layouts import straight
from tests.missions import raid
from trenchrun.balance.tuning.changes import Lever
from trenchrun.balance.tuning.levers import ladders
from trenchrun.balance.tuning.squad_levers import short_of_carriers
from trenchrun.cards.loadout import squad_points
from trenchrun.cards.squad import Side, SquadShip
from trenchrun.checks.validation import is_legal, quick_problems
from trenchrun.scenario.elements import Kind, StatChanges, Trench
from trenchrun.scenario.templates import load_template
from trenchrun.scenario.triggers import Arrive, RoundEnds, Trigger

TORPEDO = (("torpedo", "protontorpedoes"),)


def steps(scenario, lever, favour=Side.REBEL):
    return [[change.scenario for change in ladder] for ladder in ladders(scenario, lever, favour)]


def test_the_countdown_s_ceiling_moves_with_its_start_M4_1():
    longer = steps(straight(), Lever.COUNTDOWN)[0][0]
    assert (longer.rules.countdown.start, longer.rules.countdown.maximum) == (7, 7)
    (shorter,) = steps(straight(), Lever.COUNTDOWN, Side.IMPERIAL)
    assert [one.rules.countdown.start for one in shorter] == [5, 4, 3, 2, 1]


def test_shields_stop_at_none_and_follow_a_port_s_own_figure_M13():
    (fewer,) = steps(straight(), Lever.SHIELDS)
    assert [one.rules.exhaust_port.shields for one in fewer] == [1, 0]
    own = straight().with_elements(replace(straight().by_id["port"], stats=StatChanges(shields=3)))
    assert [one.stats(one.by_id["port"]).shields for one in steps(own, Lever.SHIELDS)[0]] == [2, 1, 0]


def test_a_port_loses_its_hull_first_and_then_its_shields_M13():
    assert not any(steps(straight(), Lever.TARGETS))
    own = straight().with_elements(replace(straight().by_id["port"], stats=StatChanges(hull=2)))
    (weaker,) = steps(own, Lever.TARGETS)
    ports = [one.stats(one.by_id["port"]) for one in weaker]
    assert [(port.hull, port.shields) for port in ports] == [(1, 2), (0, 2), (0, 1), (0, 0)]
    assert not any(steps(own, Lever.TARGETS, Side.IMPERIAL))


def test_the_strongest_of_several_ports_can_come_all_the_way_down_and_is_named():
    port = replace(straight().by_id["port"], name="Vent")
    strong = replace(port.moved(0, -100), id="core", name="Core", stats=StatChanges(shields=4, hull=1))
    both = straight().with_elements(port, strong)
    (fewer,) = ladders(both, Lever.SHIELDS, Side.REBEL)
    assert [change.description for change in fewer][::3] == [
        "Vent: set its shields to 1 instead of 2. Core: set its shields to 3 instead of 4.",
        "Vent: set its shields to 0 instead of 2. Core: set its shields to 0 instead of 4.",
    ]
    (weaker,) = map(list, ladders(both, Lever.TARGETS, Side.REBEL))
    assert weaker[0].description == "Core: set its hull to 0 instead of 1."
    last = weaker[-1].scenario
    assert [last.stats(one).hull + last.stats(one).shields for one in last.pieces(Kind.EXHAUST_PORT)] == [
        0,
        0,
    ]


def test_a_target_loses_whichever_it_has_more_of_and_gains_only_hull():
    def figures(favour):
        ladder = next(one for one in steps(mission, Lever.TARGETS, favour) if one[0].by_id["mast"] != mast)
        return [(one.by_id["mast"].stats.hull, one.by_id["mast"].stats.shields) for one in ladder]

    mast = replace(raid().by_id["mast"], stats=StatChanges(hull=4, shields=12))
    mission = raid().with_elements(mast)
    assert figures(Side.REBEL) == [(4, 10), (4, 8), (4, 6), (4, 4), (3, 3), (2, 2), (1, 1)]
    assert figures(Side.IMPERIAL)[:2] == [(5, 12), (6, 12)]


@pytest.mark.parametrize("lever", [Lever.SHIELDS, Lever.TARGETS])
def test_a_locked_port_keeps_its_own_figures(lever):
    port = replace(straight().by_id["port"], stats=StatChanges(shields=2, hull=2))
    assert any(steps(straight().with_elements(port), lever))
    assert not any(steps(straight().with_elements(replace(port, locked=True)), lever))


def test_a_way_of_changing_the_ships_keeps_its_place_once_the_rebels_have_carriers_enough():
    short = load_template("quick")
    enough = steps(short, Lever.POINTS)[0][-1]
    assert short_of_carriers(short) and not short_of_carriers(enough)

    def added_and_left_out(scenario):
        rebels = scenario.squad(Side.REBEL)
        ways = {number: way[0] for number, way in enumerate(steps(scenario, Lever.SHIPS)) if way}
        added = {number for number, one in ways.items() if one.squad(Side.REBEL) != rebels}
        return added, ways.keys() - added

    before, after = added_and_left_out(short), added_and_left_out(enough)
    assert before[1] == after[1] and not before[0] & after[0]


def test_a_locked_turret_is_never_removed():
    scenario = straight().with_elements(replace(straight().by_id["turret-1"], locked=True))
    surface, trench = steps(scenario, Lever.TURRETS)
    assert [piece.id for piece in surface[-1].pieces(Kind.SURFACE_TURRET)] == ["turret-1"]
    assert [len(one.pieces(Kind.TRENCH_TURRET)) for one in trench] == [1, 0]


def test_added_turrets_stand_legally_M3_1():
    surface, trench = steps(straight(), Lever.TURRETS, Side.IMPERIAL)
    assert len(surface[1].pieces(Kind.SURFACE_TURRET)) == 9 and len(trench[0].pieces(Kind.TRENCH_TURRET)) == 3
    assert all(is_legal(quick_problems(one)) for one in surface + trench)


def test_an_area_slides_round_a_bend():
    bent = straight().with_elements(Trench("trench", ((609.6, 300), (609.6, 650), (1100, 650)), 130))
    bent = bent.with_elements(replace(bent.by_id["port"], center=(1050, 650)))
    towards, away = steps(bent, Lever.ENTRY_AREA)
    assert away[0].by_id["entry"].center == pytest.approx((609.6, 400))
    assert towards[2].by_id["entry"].center == pytest.approx((759.6, 650))
    assert towards[2].by_id["entry"].angle == pytest.approx(270)


def test_a_ship_more_or_less_takes_the_points_with_it():
    classic = load_template("classic")
    more, fewer = steps(classic, Lever.SHIPS, Side.IMPERIAL)
    assert squad_points(more[1].squad(Side.IMPERIAL)) == squad_points(classic.squad(Side.IMPERIAL)) + 2 * 12
    assert more[1].rules.setup.imperial_points == squad_points(more[1].squad(Side.IMPERIAL))
    assert len(fewer[0].squad(Side.REBEL).ships) == len(classic.squad(Side.REBEL).ships) - 1
    assert fewer[0].rules.setup.rebel_points == classic.rules.setup.rebel_points - 21


def test_ships_that_are_left_out_are_counted():
    _carriers, fewer, _more = ladders(load_template("classic"), Lever.SHIPS, Side.REBEL)
    assert "leave out 2 × Academy Pilot." in list(fewer)[1].description


def test_like_upgrades_and_like_pilots_are_counted():
    gold = SquadShip("goldsquadronpilot", "ywing")

    def with_ships(*ships):
        return straight().with_squad(Side.REBEL, replace(straight().squad(Side.REBEL), ships=ships))

    more, _fewer = ladders(with_ships(gold, gold), Lever.POINTS, Side.REBEL)
    assert [change.description for change in more] == [
        "Rebels: add Proton Torpedoes on Gold Squadron Pilot.",
        "Rebels: add Proton Torpedoes on each of 2 × Gold Squadron Pilot.",
        "Rebels: add 2 × Proton Torpedoes on Gold Squadron Pilot; Proton Torpedoes on Gold Squadron Pilot.",
        "Rebels: add 2 × Proton Torpedoes on each of 2 × Gold Squadron Pilot.",
        "Rebels: add 2 × Proton Torpedoes on each of 2 × Gold Squadron Pilot; "
        "Shield Upgrade on each of 2 × Gold Squadron Pilot.",
    ]
    _more, fewer = ladders(with_ships(replace(gold, upgrades=TORPEDO * 2)), Lever.POINTS, Side.IMPERIAL)
    assert "leave out 2 × Proton Torpedoes on Gold Squadron Pilot." in list(fewer)[1].description


@pytest.mark.parametrize(
    ("flown", "joins"),
    [
        (
            (SquadShip("hortonsalm", "ywing"), SquadShip("wedgeantilles", "xwing", TORPEDO)),
            ("rookiepilot", "xwing"),
        ),
        ((SquadShip("tychocelchu", "awing"),), ("goldsquadronpilot", "ywing")),
    ],
)
def test_a_squad_that_is_short_of_carriers_is_offered_one_more_like_its_own(flown, joins):
    scenario = straight().with_squad(Side.REBEL, replace(straight().squad(Side.REBEL), ships=flown))
    more, _fewer, _spare = steps(scenario, Lever.SHIPS)
    assert more[0].squad(Side.REBEL).ships == (*flown, SquadShip(*joins, TORPEDO))
    assert more[0].rules.setup.rebel_points == 150


@pytest.mark.parametrize("favour", list(Side))
@pytest.mark.parametrize("lever", [Lever.SHIPS, Lever.POINTS, Lever.TARGETS, Lever.TURRETS, Lever.ARRIVALS])
def test_the_first_step_of_a_lever_keeps_a_designers_mission_legal(lever, favour):
    firsts = [next(iter(ladder), None) for ladder in ladders(raid(), lever, favour)]
    changed = [one.scenario for one in firsts if one]
    assert changed and all(one != raid() and is_legal(quick_problems(one)) for one in changed)


def test_a_reserve_comes_sooner_for_its_own_side_and_later_for_the_other():
    group = next(one for one in raid().groups if one.reserve)
    mission = replace(raid(), triggers=(Trigger("late", RoundEnds(4), (Arrive(group.id),)),))
    rounds = {side: steps(mission, Lever.ARRIVALS, side)[0][0].triggers[0].when.round for side in Side}
    assert rounds == {group.side: 3, group.side.opponent: 5}


def test_a_zone_slides_along_the_edge_that_it_stands_on():
    classic = load_template("classic")
    centres = [one.by_id["imperial-zone"].center for one in (classic, *steps(classic, Lever.ZONES)[0])]
    assert len({x for x, _y in centres}) == 1 and len({y for _x, y in centres}) > 1


def test_a_zone_in_the_trench_slides_along_it_and_not_past_its_end():
    """`reactor`'s is centred 30 mm from the mouth of a corridor that runs up the board from y = 420."""
    reactor = load_template("reactor")
    places = {one.by_id["hangar"].center for ladder in steps(reactor, Lever.ZONES) for one in ladder}
    assert sorted(places) == [(609.6, 450 + 60 * count) for count in (0, 1, 2, 3, 4, 6, 8, 12)]
