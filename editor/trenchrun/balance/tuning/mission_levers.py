"""Changes to a mission's timetable, targets, stations and zones."""

import math
from collections.abc import Iterator
from dataclasses import replace

from trenchrun.balance.tuning.changes import EVERY_STEP, STAT_OF_ONE, STEPS, Change, Lever
from trenchrun.cards.squad import Side
from trenchrun.design.trench.course import nearest_course, slid_along
from trenchrun.geometry.lengths import format_length
from trenchrun.language import _
from trenchrun.scenario.elements import Kind, Piece, display_name
from trenchrun.scenario.meaning.winning import last_round, objective_elements, winner
from trenchrun.scenario.model import Scenario
from trenchrun.scenario.references import Sort, Thing, triggers_touching
from trenchrun.scenario.settings import SETTINGS
from trenchrun.scenario.triggers import Arrive, RoundEnds, RoundStarts, Trigger

_ZONE_STEP = 60.0


def _sign(side: Side, favour: Side) -> int:
    return 1 if side is favour else -1


def _setting(lever: Lever, scenario: Scenario, key: str, now: int, sign: int, text: str) -> Iterator[Change]:
    setting = SETTINGS[key]
    for steps in EVERY_STEP:
        if setting.low <= (new := now + sign * steps) <= setting.high:
            old = setting.value_in(scenario.rules)
            yield Change(lever, steps, text.format(new=new, old=old), scenario.with_setting(key, new))


def _retimed(
    lever: Lever, scenario: Scenario, trigger: Trigger, sign: int, text: str, name: str
) -> Iterator[Change]:
    when = trigger.when
    if isinstance(when, RoundStarts | RoundEnds):
        for steps in STEPS:
            if 1 <= (new := when.round + sign * steps) <= scenario.rules.victory.round_limit:
                changed = scenario.with_triggers(replace(trigger, when=replace(when, round=new)))
                yield Change(lever, steps, text.format(name=name, new=new, old=when.round), changed)


def round_limits(scenario: Scenario, favour: Side) -> list[Iterator[Change]]:
    """The setting, and each trigger by which time alone wins."""
    limit, text = scenario.rules.victory.round_limit, _("End the game after round {new} instead of {old}.")
    usual = last_round(scenario.rules)
    ladders = []
    if favour is Side.IMPERIAL or limit <= usual + STEPS[-1]:
        now = limit if favour is Side.REBEL else min(limit, usual + 2)
        ladders.append(
            _setting(Lever.ROUND_LIMIT, scenario, "victory.round_limit", now, _sign(Side.REBEL, favour), text)
        )
    text = _("{name}: win by holding out until round {new} instead of {old}.")
    for trigger in scenario.triggers:
        if side := winner(trigger):
            ladders.insert(
                0, _retimed(Lever.ROUND_LIMIT, scenario, trigger, -_sign(side, favour), text, side.label)
            )
    return ladders


def arrivals(scenario: Scenario, favour: Side) -> list[Iterator[Change]]:
    """Each reserve that comes in a set round, and the Empire's own squad (M2.4)."""
    ladders, text = [], _("{name}: arrive in round {new} instead of {old}.")
    for trigger in scenario.triggers:
        groups = (scenario.group(one.group) for one in trigger.do if isinstance(one, Arrive))
        if group := next(filter(None, groups), None):
            ladders.append(
                _retimed(Lever.ARRIVALS, scenario, trigger, -_sign(group.side, favour), text, group.label)
            )
    text = _("Rounds that the Rebels fly alone: {new} instead of {old}.")
    alone = scenario.rules.setup.lone_rounds
    return [
        *ladders,
        _setting(Lever.ARRIVALS, scenario, "setup.lone_rounds", alone, _sign(Side.REBEL, favour), text),
    ]


def targets(scenario: Scenario, favour: Side) -> list[Iterator[Change]]:
    """The strength of whatever a side has to destroy, other than a port."""
    pieces = (piece for side in Side for piece in objective_elements(scenario, side))
    return [
        _strengths(scenario, piece, _sign(piece.owner, favour))
        for piece in dict.fromkeys(pieces)
        if piece.kind is not Kind.EXHAUST_PORT and not piece.locked
    ]


def _strengths(scenario: Scenario, piece: Piece, sign: int) -> Iterator[Change]:
    """It gains hull, and loses whichever it has more of: hull or shields."""
    old, bounds, name = scenario.stats(piece), SETTINGS["target.hull"], display_name(piece)
    hull, shields = old.hull, old.shields
    step = max(1, (hull if sign > 0 else max(hull, shields)) // 6)
    for steps in EVERY_STEP:
        for _point in range(step):
            hull, shields = (hull, shields - 1) if sign < 0 and shields >= hull else (hull + sign, shields)
        if not bounds.low <= hull <= bounds.high:
            return
        figures = {"hull": (hull, old.hull), "shields": (shields, old.shields)}
        changed = {stat: new for stat, (new, was) in figures.items() if new != was}
        text = " ".join(
            _(STAT_OF_ONE[stat]).format(name=name, new=new, old=figures[stat][1])
            for stat, new in changed.items()
        )
        stronger = replace(piece, stats=replace(piece.stats, **changed))
        yield Change(Lever.TARGETS, steps, text, scenario.with_elements(stronger))


def stations(scenario: Scenario, favour: Side) -> Iterator[Change]:
    """Those that the players place go first, and then those that the map fixes."""
    fixed = scenario.pieces(Kind.POWER_STATION)
    now, text = max(len(fixed), scenario.rules.setup.stations), _("Power stations: {new} instead of {old}.")
    loose = [one.id for one in fixed if not one.locked and not touched(scenario, one.id)]
    for change in _setting(Lever.STATIONS, scenario, "setup.stations", now, _sign(Side.REBEL, favour), text):
        extra = max(0, len(fixed) - change.scenario.rules.setup.stations)
        if extra <= len(loose) and change.steps <= 4:
            yield replace(change, scenario=change.scenario.without(loose[len(loose) - extra :]))


def touched(scenario: Scenario, name: str) -> bool:
    """Whether the mission would break without this element."""
    thing = Thing(Sort.ELEMENT, name)
    return bool(triggers_touching(scenario, thing)) or any(
        name in one.shielded_by for one in scenario.pieces()
    )


def zones(scenario: Scenario, favour: Side) -> list[Iterator[Change]]:
    """Nearer to the action for the favoured side, and farther for the other; the Empire's first.

    Whom a move along the trench helps depends on the layout and the dials, so both ways are tried there.
    """
    goals = scenario.entry_areas(Side.REBEL) or objective_elements(scenario, Side.REBEL)
    ladders = []
    for side in (Side.IMPERIAL, Side.REBEL):
        for zone in (one for one in scenario.deployment_zones(side) if not one.locked):
            if zone.in_trench:
                ladders += [_slides(scenario, zone, way) for way in (1, -1)]
            elif goals:
                ladders.append(_moves(scenario, zone, goals, _sign(side, favour)))
    return ladders


def _slides(scenario: Scenario, zone: Piece, way: int) -> Iterator[Change]:
    trench = nearest_course(scenario.trenches, zone.center)
    for steps in STEPS:
        if moved := slid_along(zone, trench, way * steps * _ZONE_STEP):
            yield _zone_change(scenario, steps, zone, moved)


def _moves(scenario: Scenario, zone: Piece, goals: list[Piece], sign: int) -> Iterator[Change]:
    """It slides along the edge of the board when it meets one."""
    x, y = zone.center
    goal_x, goal_y = min((goal.center for goal in goals), key=lambda at: math.dist(at, zone.center))
    apart, (left, bottom, right, top) = math.hypot(goal_x - x, goal_y - y) or 1.0, zone.footprint.bounds
    board, last = scenario.board, (0, 0)
    for steps in (*STEPS, 16) if sign > 0 else STEPS:
        share = sign * steps * _ZONE_STEP / apart
        dx = int(max(-left, min(board.width - right, share * (goal_x - x))))
        dy = int(max(-bottom, min(board.length - top, share * (goal_y - y))))
        if share < 1 and math.dist((dx, dy), last) >= _ZONE_STEP / 2:
            last = dx, dy
            yield _zone_change(scenario, steps, zone, zone.moved(dx, dy))


def _zone_change(scenario: Scenario, steps: int, zone: Piece, moved: Piece) -> Change:
    text = _("{name}: move it {length}, so that its centre is at {x:g}, {y:g} mm.").format(
        name=display_name(zone),
        length=format_length(round(math.dist(zone.center, moved.center))),
        x=round(moved.center[0]),
        y=round(moved.center[1]),
    )
    return Change(Lever.ZONES, steps, text, scenario.with_elements(moved))
