"""Power stations: placing them (M2.3, M3), and the reward for destroying one (M12)."""

from collections.abc import Iterator
from functools import lru_cache, reduce

from trenchrun.cards.squad import Side
from trenchrun.checks.stations.room import Floor, find_placement
from trenchrun.game.abilities.words.cards import rule
from trenchrun.game.mechanism.cue import Cue
from trenchrun.game.mechanism.moments import DESTROYED, Loss
from trenchrun.game.mechanism.writing import at
from trenchrun.game.mission.countdown import move_countdown
from trenchrun.game.requests import ChooseReward, PlaceStation
from trenchrun.game.rules.damage import destroy
from trenchrun.game.rules.hearing import ask
from trenchrun.game.rules.tokens import give_tokens
from trenchrun.game.state.choices import Reward
from trenchrun.game.state.dice import RED
from trenchrun.game.state.events import Damaged, RewardTaken, StationPlaced, StationsLeftOut
from trenchrun.game.state.referee import Referee, Steps
from trenchrun.game.state.roster import Ability
from trenchrun.game.state.table import Table
from trenchrun.game.state.terms import Face, Harm, Roll, Tick
from trenchrun.game.state.tokens import Token
from trenchrun.scenario.elements import TURRETS, Kind
from trenchrun.scenario.mission import REWARDS, ROLLS_MORE, Prize
from trenchrun.scenario.model import Scenario
from trenchrun.scenario.remembering import remembered
from trenchrun.scenario.rules import Rules
from trenchrun.scenario.triggers import RedFace


def station_rules(rules: Rules) -> Iterator[Ability]:
    yield rule(
        "M12",
        at(DESTROYED, lambda cue: cue.it.cause is not Harm.TRIGGER).do(_roll_for_reward),
        of=(Kind.POWER_STATION,),
    )


def place_stations(referee: Referee) -> Steps[None]:
    table, scenario, first = referee.table, referee.table.scenario, referee.rules.setup.first_to_place
    placed = [one.piece for one in table.emplacements if one.piece and one.id not in scenario.by_id]
    floor: Floor | None = None
    wanted = scenario.stations_to_place
    for number in range(len(placed), wanted):
        left, side = wanted - number, first.opponent if number % 2 else first
        floor = reduce(_floor_after, placed, floor or _open_floor(scenario))
        if not floor.open_angles:
            floor = _last_room(table)
        if floor is None:
            referee.emit(StationsLeftOut(left))
            return
        request = PlaceStation(table, side, floor, left)
        pose = yield request
        referee.emit(StationPlaced(table.free_id(Kind.POWER_STATION.traits.id_stem), side, pose))
        referee.set_checkpoint()
        placed = [request.piece(pose)]


_floor_after = lru_cache(maxsize=512)(Floor.after)
"""Computer players choose among few spots, so the games of one layout meet the same floors."""


@remembered
@lru_cache(maxsize=8)
def _open_floor(scenario: Scenario) -> Floor:
    """Equal scenarios share one floor, and with it what `_floor_after` keeps."""
    return Floor.of(scenario, [0.0])


def _last_room(table: Table) -> Floor | None:
    """Where one more station fits if it is turned, or uses the rule's tolerance."""
    layout = table.layout()
    layout = layout.with_setting("setup.stations", len(layout.pieces(Kind.POWER_STATION)) + 1)
    found = find_placement(layout)
    return Floor.of(layout, [found[0].angle], use_tolerance=True) if found else None


def _roll_for_reward(referee: Referee, cue: Cue[Loss]) -> Steps[None]:
    faces = referee.roll(cue.me, RED, 1, Roll.REWARD)
    if faces == (Face(ROLLS_MORE),):
        faces = referee.roll(cue.me, RED, referee.rules.power_station.critical_dice, Roll.REWARD)
    for face in faces:
        yield from _reward(referee, Face.HIT if face is Face.CRITICAL else face)


def _reward(referee: Referee, face: Face) -> Steps[None]:
    table, rules = referee.table, referee.rules.power_station
    offered = REWARDS[RedFace(face)]
    if offered is Prize.TURRET:
        others = [Reward(Prize.TURRET, turret.id) for turret in table.standing(*TURRETS)]
    elif offered is Prize.STRESS:
        others = [Reward(Prize.STRESS)]
    else:
        others = [Reward(Prize.SHIELD, port.id) for port in table.standing(Kind.EXHAUST_PORT) if port.shields]
    more_time = [Reward(Prize.COUNTDOWN)]
    gains_time = table.countdown < referee.rules.countdown.maximum
    options = more_time + others if gains_time is (rules.chooser is Side.REBEL) else others + more_time
    prize, target = yield from ask(ChooseReward(table, rules.chooser, options, face))
    referee.emit(RewardTaken(rules.chooser, prize, target))
    match prize:
        case Prize.COUNTDOWN:
            yield from move_countdown(referee, rules.countdown_gain, Tick.REWARD)
        case Prize.TURRET:
            yield from destroy(referee, table.by_id[target], Harm.REWARD)
        case Prize.STRESS:
            for ship in table.squad(Side.IMPERIAL):
                yield from give_tokens(referee, ship, Token.STRESS)
        case Prize.SHIELD:
            referee.emit(Damaged(target, Harm.REWARD, shields=1))
