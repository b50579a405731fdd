"""Shares a side's aims out among its ships."""

from math import hypot
from operator import attrgetter, itemgetter
from typing import NamedTuple

from trenchrun.ai.core.records import FREE, REACH, RUN, STRIKE
from trenchrun.ai.strategy.aims import Aim, Feat
from trenchrun.ai.strategy.charts import Chart, Charts
from trenchrun.ai.strategy.dossiers import Dossier, health
from trenchrun.ai.strategy.plans import Stance
from trenchrun.checks.ground import block
from trenchrun.game.mission.groups import zones_of
from trenchrun.game.state.table import Table
from trenchrun.geometry.blocks import Block
from trenchrun.geometry.ranges import RULER
from trenchrun.navigation.lattice import NEVER
from trenchrun.scenario.elements import Piece

_DUTY, _TORPEDOES = attrgetter("duty"), attrgetter("torpedoes")
_DIVE, _REACH = Feat.DIVE, Feat.REACH
_DAMAGE_A_DIE, _SAVED_A_DIE = 0.65, 0.35
_SHOTS_A_PASS = 2
_MARGIN = 1.5
"""A strike is given this many times the guns that it should need."""
_SHIELD_LEAD = 2.0
"""Rounds by which a shield should fall before a run arrives."""
_TO_REACH = 2
"""Ships sent to an area that any of them may reach."""
_VITAL_DELAY = 1.5
"""Rounds by which another carrier may be slower, and still run in place of one whose loss ends the game."""


class Muster(NamedTuple):
    """One side's ships, and what it knows."""

    table: Table
    charts: Charts
    squad: list[Dossier]
    vital: list[Dossier]
    stance: Stance
    room: int
    """In the trench (M8.2)."""


def share_out(muster: Muster, aims: tuple[Aim, ...]) -> float:
    """Gives ships their duties. It returns the rounds until the side's aims could be met."""
    runs = [aim for aim in aims if aim.feat is Feat.TORPEDO]
    rounds = _send_carriers(muster, runs) if runs else 0.0
    later: list[tuple[Aim, float]] = []
    for aim in aims:
        if aim.feat is Feat.TORPEDO:
            continue
        if aim.ready:
            wait = rounds - _SHIELD_LEAD if runs and not all(run.ready for run in runs) else NEVER
            rounds = max(rounds, _send(muster, aim, wait, len(aims)) + (_SHIELD_LEAD if wait < NEVER else 0))
        elif aim.feat is Feat.REACH:
            later.append((aim, rounds))
            rounds += 1
    if muster.stance.all_out and not runs and (ready := [aim for aim in aims if aim.ready]):
        for own in muster.squad:
            if own.duty == FREE and own not in muster.vital:
                able = [aim for aim in ready if aim.pilot in ("", own.ship.pilot)]
                if able and (aim := min(able, key=lambda aim: rounds_to(muster, own, aim))):
                    _assign(muster, own, aim)
    # Last, so that a plan that needs every gun now spares none to wait.
    for aim, due in later:
        _stand_by(muster, aim, due)
    return rounds


def in_trench(table: Table, aim: Aim) -> bool:
    return aim.feat is _DIVE or (aim.feat is not _REACH and table.by_id[aim.ids[0]].in_trench)


def place_of(table: Table, aim: Aim) -> Block:
    piece = table.scenario.by_id[aim.ids[0]]
    assert isinstance(piece, Piece)
    return block(piece)


def rounds_to(muster: Muster, own: Dossier, aim: Aim) -> float:
    ship, table = own.ship, muster.table
    assert own.frame
    if in_trench(table, aim):
        return _rounds_by(muster, own, muster.charts.toward(own.side, aim, own.frame))
    goal, zones = place_of(table, aim), [] if ship.in_play else zones_of(table, ship)
    base = min(zones, key=lambda zone: hypot(zone.x - goal.x, zone.y - goal.y), default=ship.base)
    apart = goal.distance_to(base.x, base.y)
    right, ahead = base.local(goal.x, goal.y)
    turning = 1 - ahead / (hypot(right, ahead) + 1) if ship.in_play else 0.0
    return max(0.0, apart - RULER * (aim.feat is Feat.STRIKE)) / own.frame.pace + turning + ship.in_trench


def _rounds_by(muster: Muster, own: Dossier, chart: Chart) -> float:
    ship = own.ship
    if ship.in_play:
        return chart.rounds_from(ship.base.x, ship.base.y, ship.base.angle, ship.in_trench)
    starts = muster.charts.starts(chart, tuple(zones_of(muster.table, ship)), ship.size)
    return starts[0][0] if starts else NEVER


def _assign(muster: Muster, own: Dossier, aim: Aim, eta: float | None = None) -> None:
    assert own.frame
    eta = rounds_to(muster, own, aim) if eta is None else eta
    if in_trench(muster.table, aim):
        running = list(map(_DUTY, muster.squad)).count(RUN) - (own.duty == RUN)
        if eta >= NEVER or running >= muster.room:
            return
        own.take_up(RUN, aim, eta, muster.charts.toward(own.side, aim, own.frame))
    else:
        own.take_up(REACH if aim.feat is Feat.REACH else STRIKE, aim, eta)


def _send_carriers(muster: Muster, runs: list[Aim]) -> float:
    """Those that can be there soonest, as many as the trench holds; with several ports, some for each."""
    offers = []
    carriers, vital = list(filter(_TORPEDOES, muster.squad)), muster.vital
    others = [own for own in carriers if own not in vital or own.ship.in_trench] if vital else carriers
    for own in others if len(others) > len(runs) and not muster.stance.all_out else carriers:
        assert own.frame
        for number, aim in enumerate(runs):
            chart = muster.charts.toward(own.side, aim, own.frame)
            if (eta := _rounds_by(muster, own, chart)) < NEVER:
                own.eta = min(own.eta, eta)
                rank = eta - 1.5 * own.ship.in_trench - 0.03 * own.order - 0.3 * own.torpedoes
                offers.append((rank + _VITAL_DELAY * (own in vital), number, eta, own, chart))
    times: list[list[float]] = [[] for _run in runs]
    offers.sort(key=itemgetter(0))
    for _place in range(min(muster.room, len(offers))):
        if len(runs) > 1:
            offers = [offer for offer in offers if offer[3].duty == FREE]
            offers.sort(key=lambda offer: offer[0] + 3 * len(times[offer[1]]))
        if offers:
            _rank, number, eta, own, chart = offers.pop(0)
            own.take_up(RUN, runs[number], eta, chart)
            times[number].append(eta)
    # One torpedo is seldom enough, so the second to arrive sets the time.
    rounds = [int(sorted(etas)[:2][-1] + 0.7) for etas in times if etas]
    return max(rounds) + (len(runs) - len(rounds)) * 3 if rounds else 0


def _send(muster: Muster, aim: Aim, wait: float, aims: int) -> float:
    """The ships that an aim needs, and runners too if it would keep them waiting longer than `wait`."""
    able = [own for own in muster.squad if aim.pilot in ("", own.ship.pilot)]
    able = [own for own in able if own.duty == FREE or (own.aim and own.aim.feat is Feat.TORPEDO)]
    times = {own: rounds_to(muster, own, aim) for own in able}
    able.sort(key=lambda own: times[own] + 3 * (own.duty != FREE) + 2 * (own in muster.vital))
    sent: list[Dossier] = []
    power, rounds = 0.0, NEVER
    for own in able:
        if times[own] >= NEVER:
            continue
        if aim.feat is Feat.STRIKE:
            target = muster.table.by_id[aim.ids[0]]
            enough = power * _SHOTS_A_PASS >= _MARGIN * health(target)
        else:
            enough = len(sent) >= _TO_REACH
        spare = own.duty == FREE and own not in muster.vital
        if spare:
            wanted = not enough or (wait < NEVER and aims <= 2)
        else:
            wanted = rounds > wait or (wait >= NEVER and aim.feat is Feat.STRIKE and not enough)
        if sent and not wanted:
            break
        _assign(muster, own, aim, times[own])
        if own.aim is not aim:
            break
        sent.append(own)
        if aim.feat is Feat.STRIKE:
            dice = max((gun.dice for gun in own.guns if not gun.needs), default=0)
            power += max(0.2, _DAMAGE_A_DIE * dice - _SAVED_A_DIE * target.stats.agility)
            shots = health(target) / power
            # A ship that has flown past needs a round or two to come about.
            rounds = sum(times[one] for one in sent) / len(sent) + shots * (
                1 if shots <= _SHOTS_A_PASS else 1.7
            )
        else:
            rounds = min(times[one] for one in sent)
    return rounds if sent else 0.0


def _stand_by(muster: Muster, aim: Aim, rounds: float) -> None:
    """One ship sets out early for an area that will count in so many rounds."""
    able = [own for own in muster.squad if own.duty == FREE and aim.pilot in ("", own.ship.pilot)]
    own = min(able, key=lambda own: rounds_to(muster, own, aim), default=None)
    if own and rounds_to(muster, own, aim) + 1 >= rounds:
        _assign(muster, own, aim)
