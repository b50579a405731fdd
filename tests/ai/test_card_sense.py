"""The computer takes the action that its cards reward, and sets its dial for the move that they add."""

import pytest

from tests.ai.test_weighing import RUNNER, UNARMED, round_of, ship
from tests.stage import ACADEMY, MIDDLE, ROOKIE, At, staged
from trenchrun.game.state import events as e
from trenchrun.game.state.acts import Act
from trenchrun.game.state.terms import Face, Harm, Phase, Roll
from trenchrun.game.state.tokens import Token
from trenchrun.geometry.maneuvers import Colour

STRIKER = ship("imperialtrainee", "adaptiveailerons")


def head_on(imperial, gap, foe=UNARMED):
    """The X-wing flies 80 mm and the other, which moves last, 120. They end `gap` between centres."""
    game = staged([At(foe, 200, 700), RUNNER], [At(imperial, 200, 900 + gap, 180)])
    return round_of(game, {"rebel-1": 1, "imperial-1": 2})


def acts(happened, name="imperial-1"):
    return [one.act for one in happened(e.ActionTaken, name)]


@pytest.mark.parametrize(
    ("cards", "gap"),
    [
        (("baronoftheempire", "protonrockets", "tiev1"), 110),
        (("gammasquadronveteran", "concussionmissiles", "deadeye"), 300),
        (("gammasquadronpilot", "unguidedrockets"), 220),
        (("onyxsquadronescort", "blasterturret"), 220),
    ],
)
def test_it_takes_the_focus_that_its_weapon_needs(cards, gap):
    happened = head_on(ship(*cards), gap)
    assert acts(happened) == [Act.FOCUS]
    assert [one.weapon for one in happened(e.AttackDeclared, "imperial-1")] == [cards[1]]


@pytest.mark.parametrize(
    ("cards", "act"),
    [
        (("stormsquadronpilot",), Act.FOCUS),
        (("stormsquadronpilot", "tiex1", "advtargetingcomputer"), Act.TARGET_LOCK),
        (("baronoftheempire",), Act.FOCUS),
        (("baronoftheempire", "tiev1"), Act.TARGET_LOCK),
        (("omegaleader",), Act.TARGET_LOCK),
    ],
)
def test_it_takes_the_action_that_its_card_rewards(cards, act):
    assert acts(head_on(ship(*cards), 220))[0] is act


@pytest.mark.parametrize(("cards", "act"), [((), Act.FOCUS), (("commrelay",), Act.EVADE)])
def test_in_a_quiet_moment_it_takes_a_token_that_will_keep(cards, act):
    game = staged([RUNNER], [At(ship("epsilonsquadronpilot", *cards), 200, 1700, 180)])
    assert acts(round_of(game, {"imperial-1": 2})) == [act]


def test_it_does_not_spend_the_focus_token_that_its_rockets_need_to_save_one_shield():
    """Garven fires first, at Range 1. He carries a torpedo, and has two hull left for five dice to take."""
    tempted = 0
    for seed in range(12):
        game = staged(
            [At(ship("garvendreis", "protontorpedoes"), 200, 800), RUNNER],
            [At(ship("stormsquadronpilot", "protonrockets"), 200, 920, 180)],
            phase=Phase.COMBAT,
            then=[e.TokensChanged("imperial-1", Token.FOCUS, 1), e.Damaged("rebel-1", Harm.CARD, 2, 1)],
            seed=seed,
        )
        happened = round_of(game)
        red, green = happened(e.DiceRolled, "rebel-1")[0], happened(e.DiceRolled, "imperial-1")[0]
        assert (red.roll, green.roll) == (Roll.ATTACK, Roll.DEFENCE)
        through = red.faces.count(Face.HIT) + red.faces.count(Face.CRITICAL) - green.faces.count(Face.EVADE)
        if through == 1 and Face.FOCUS in green.faces:
            tempted += 1
            assert [one.weapon for one in happened(e.AttackDeclared, "imperial-1")] == ["protonrockets"]
    assert tempted


def test_a_price_that_is_already_paid_does_not_put_it_off_the_action():
    """Ahsoka is out of every arc, and her focus token is of more use to the friend who is under fire."""
    rebels = [At(ship("ahsokatano"), 300, 760, 90), At(ship("wedgeantilles"), 200, 800), RUNNER]
    focused = [e.TokensChanged("rebel-1", Token.FOCUS, 1)]
    game = staged(rebels, [At(ACADEMY, 120, 980, 180)], phase=Phase.COMBAT, then=focused)
    assert acts(round_of(game), "rebel-2")


@pytest.mark.parametrize("gap", [140, 170, 260, 410, 500])
def test_it_allows_for_its_ailerons_in_setting_its_dial(gap):
    """The X-wing is ionised, so where it will be is known. The ailerons add 80 mm to whatever is dialled."""
    striker = At(ship("scarifdefender", "adaptiveailerons"), 200, 1000 + gap, 180)
    ionised = [e.TokensChanged("rebel-1", Token.ION, 1)]
    game = staged([At(UNARMED, 200, 1000, 180), RUNNER], [striker], then=ionised)
    assert round_of(game)(e.AttackDeclared, "imperial-1")


@pytest.mark.parametrize(("aside", "heading"), [(-20, -20), (-20, -15), (0, -20), (0, -15), (20, -15)])
def test_it_angles_its_ailerons_move_for_the_dial_that_follows(aside, heading):
    """Aslant in the trench, it must straighten out in both moves to fly 240 mm between the walls."""
    quarry, striker = At(UNARMED, MIDDLE, 1200, 0, True), At(STRIKER, MIDDLE + aside, 800, heading, True)
    moves = round_of(staged([quarry, RUNNER], [striker]), {"imperial-1": 3})(e.Moved, "imperial-1")
    assert [one.wall for one in moves] == [None, None]


@pytest.mark.parametrize("y", [1330, 1360, 1390, 1420])
def test_it_leaves_room_in_the_trench_for_the_next_rounds_ailerons(y):
    """It follows an X-wing that drifts along the wall, toward the trench's end at 1700."""
    quarry, striker = At(UNARMED, MIDDLE + 40, y + 130, 0, True), At(STRIKER, MIDDLE - 10, y, 0, True)
    game = staged([quarry, RUNNER], [striker], then=[e.TokensChanged("rebel-1", Token.ION, 1)])
    moves = [one for _round in range(2) for one in round_of(game)(e.Moved, "imperial-1")]
    assert [one.wall for one in moves] == [None] * 4


@pytest.mark.parametrize(
    ("cards", "aside"),
    [
        *((("blacksquadronpilot", "stayontarget"), aside) for aside in (80, 110)),
        (("bountyhunter", "navigator"), 130),
    ],
)
def test_it_does_not_change_a_dial_that_takes_it_into_the_trench(cards, aside):
    """It faces the entry area from the side, and one turn puts it behind the only runner."""
    game = staged([At(ROOKIE, MIDDLE, 700, 0, True)], [At(ship(*cards), MIDDLE + aside, 500, 90)])
    assert Act.ENTER in acts(round_of(game))


def test_it_takes_a_boost_that_only_a_card_gives_it():
    """Wedge's dial leaves the TIE beyond Range 3, and the boost brings it in."""
    ionised = [e.TokensChanged("imperial-1", Token.ION, 1)]
    pursuer = At(ship("wedgeantilles", "flightassistastromech"), 200, 800)
    game = staged([pursuer, RUNNER], [At(ACADEMY, 200, 1180)], then=ionised)
    happened = round_of(game, {"rebel-1": 1})
    assert acts(happened, "rebel-1")[0] is Act.BOOST and happened(e.AttackDeclared, "rebel-1")


@pytest.mark.parametrize(("cards", "survives"), [(("herasyndulla",), True), ((), False)])
def test_it_dials_a_red_maneuver_under_stress_where_a_card_allows_it(cards, survives):
    """It faces the edge, 85 mm off. A B-wing's turn 1, which is red, needs 75 mm, and nothing else fits."""
    b_wing = At(ship("bluesquadronpilot", "bwinge2", *cards), 300, 85, 180)
    game = staged([b_wing, RUNNER], then=[e.TokensChanged("rebel-1", Token.STRESS, 1)])
    round_of(game)
    assert game.table.by_id["rebel-1"].in_play is survives


@pytest.mark.parametrize(("heading", "cloaks"), [(0, True), (180, False)])
def test_it_cloaks_after_its_attack_only_if_it_is_about_to_be_fired_on(heading, cloaks):
    """The X-wings are at Range 1, and face it or fly away. A cloak forces a jump before the next shot."""
    rebels = [At(UNARMED, x, 800, heading) for x in (175, 225)]
    whisper = At(ship("whisper", "advancedcloakingdevice"), 200, 920, 180)
    happened = round_of(staged([*rebels, RUNNER], [whisper], phase=Phase.COMBAT))
    assert happened(e.AttackDeclared, "imperial-1") and (Act.CLOAK in acts(happened)) is cloaks


def test_it_does_not_give_up_its_attack_before_the_dials_are_set():
    """The scrambler would only blunt the X-wing's dice, and only at Range 1."""
    happened = head_on(ship("epsilonsquadronpilot", "targetingscrambler"), 120)
    assert happened(e.AttackDeclared, "imperial-1")


def test_it_flies_green_more_often_when_a_card_would_bring_back_a_shield():
    def greens(shields, *cards):
        count = 0
        for heading in range(-90, 91, 10):
            rookie = At(ship("rookiepilot", *cards), 400, 1000, heading)
            game = staged([rookie, RUNNER], [At(ACADEMY, 400, 1700, 180)])
            game.table.by_id["rebel-1"].shields = shields
            count += round_of(game)(e.Moved, "rebel-1")[0].maneuver.colour is Colour.GREEN
        return count

    assert greens(0, "r2d2") > 2 * max(greens(0), greens(2, "r2d2"))
