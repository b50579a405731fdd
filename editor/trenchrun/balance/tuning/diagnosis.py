"""What is wrong with an unfair mission, and which levers bear on that."""

from typing import NamedTuple

from trenchrun.balance.tally import Deed, Tally
from trenchrun.balance.tuning.changes import Lever
from trenchrun.balance.tuning.setting_levers import against
from trenchrun.balance.tuning.squad_levers import short_of_carriers
from trenchrun.cards.squad import Side
from trenchrun.checks.validation import quick_problems
from trenchrun.game.state.terms import Ending, Harm
from trenchrun.language import _
from trenchrun.scenario.elements import Kind, display_name
from trenchrun.scenario.meaning.sentences import trigger_sentence
from trenchrun.scenario.meaning.winning import needs_a_port, objective_elements, winner
from trenchrun.scenario.model import Scenario
from trenchrun.scenario.rules import Ports
from trenchrun.scenario.triggers import RoundEnds, RoundStarts, Trigger

_SELDOM = 0.25
"""Times a game."""
_POOR_SHOT = 0.4
"""Wins for each shot at a port."""
_MOSTLY = 0.5
_MAULED, _BEATEN = 0.4, 0.75
"""Shares of their ships that the Rebels lose."""
_CLOCKS = {Ending.ROUND_LIMIT: Lever.ROUND_LIMIT, Ending.COUNTDOWN: Lever.COUNTDOWN}
_FORCE = (Lever.SHIPS, Lever.POINTS, Lever.ARRIVALS, Lever.TURRETS)
_STRENGTH = (Lever.SHIELDS, Lever.TARGETS)
_GROUND = (Lever.ZONES, Lever.ENTRY_AREA, Lever.FIRING_POSITION)


class Diagnosis(NamedTuple):
    cause: str
    """A short name that stays the same from release to release."""
    text: str
    levers: tuple[Lever, ...]
    """Those that bear on it, the likeliest first."""
    others_help: bool = True
    """If not, no other lever can do anything until one of these has."""


def diagnose(scenario: Scenario, tally: Tally, weaker: Side) -> Diagnosis:
    """From some games of it, in which one side won too few. Any settings that count against it follow."""
    found = _from_games(scenario, tally, weaker)
    if not found.others_help:
        return found
    settings, levers = against(scenario, weaker)
    if weaker is Side.REBEL:  # Whatever holds them up, more of the time that runs out would help.
        levers += [lever for ending, lever in _CLOCKS.items() if _share(tally, ending) > _MOSTLY]
    return found._replace(
        text=f"{found.text} {settings}".strip(), levers=tuple(dict.fromkeys((*found.levers, *levers)))
    )


def _share(tally: Tally, ending: Ending) -> float:
    """Of the games that the Rebels lost."""
    return tally.ended(ending) / max(1, tally.wins(Side.IMPERIAL))


def _from_games(scenario: Scenario, tally: Tally, weaker: Side) -> Diagnosis:
    deciders = [one for one in scenario.triggers if winner(one) is weaker.opponent]
    decider = max(deciders, key=lambda one: tally.triggers[one.id], default=None)
    if decider and tally.triggers[decider.id] > _MOSTLY * max(1, tally.wins(weaker.opponent)):
        return _by_trigger(scenario, decider, weaker)
    if weaker is Side.IMPERIAL:
        return _too_tough(scenario, tally, weaker) or _rebels_too_strong(scenario, tally)
    return _rebels_too_weak(scenario, tally)


def _rebels_too_weak(scenario: Scenario, tally: Tally) -> Diagnosis:
    victory, shots = scenario.rules.victory, tally.deeds[Deed.TORPEDOES_AT_PORT]
    ships = sum(len(squad.ships) for squad in scenario.squads(Side.REBEL, reserves=False))
    losses = sum(tally.losses[Side.REBEL, harm] for harm in Harm) / max(1, ships * tally.games)
    # M1.2: a game that is lost on time would have ended sooner, had no torpedo been left.
    still_armed = victory.needs_torpedoes and victory.ports is not Ports.NONE
    if _share(tally, Ending.ROUND_LIMIT) > _MOSTLY and (still_armed or losses < _BEATEN):
        text = _("The round limit ends the game, after round {round}, before the Rebels can win.")
        return Diagnosis(
            "round-limit",
            text.format(round=victory.round_limit),
            (Lever.ROUND_LIMIT,),
            bool(tally.wins(Side.REBEL)),
        )
    for problem in quick_problems(scenario):
        if problem.code in ("cannot-win", "long-odds") and not tally.wins(Side.REBEL) > _SELDOM * tally.games:
            return Diagnosis(problem.code, problem.message, (*_STRENGTH, Lever.POINTS, Lever.COUNTDOWN))
    if tough := _too_tough(scenario, tally, Side.REBEL):
        return tough
    timed_out = _share(tally, Ending.COUNTDOWN) > _MOSTLY
    if timed_out and losses <= _MAULED and (shots < _SELDOM * tally.games or not needs_a_port(scenario)):
        text = _("The countdown mostly runs out before the Rebels can get there.")
        return Diagnosis("countdown", text, (Lever.COUNTDOWN, *_GROUND, Lever.TARGETS, Lever.STATIONS))
    if _share(tally, Ending.NO_TORPEDOES) > _MOSTLY and short_of_carriers(scenario):
        text = _("The Rebels have too few torpedo carriers, and mostly lose when the last torpedo is gone.")
        return Diagnosis("few-carriers", text, (Lever.SHIPS, Lever.POINTS, *_STRENGTH))
    if shots > tally.games or (shots > _MOSTLY * tally.games and tally.wins(Side.REBEL) < _POOR_SHOT * shots):
        text = _("The Rebels get their shots at the port, but these seldom destroy it.")
        return Diagnosis("too-strong", text, (Lever.SHIELDS, Lever.POINTS, Lever.SHIPS))
    if timed_out and still_armed:
        text = _("The countdown mostly runs out while the Rebels still have a torpedo to fire.")
        return Diagnosis("countdown", text, (Lever.COUNTDOWN, Lever.SHIPS, *_STRENGTH, *_GROUND))
    text = _("Too many Rebel ships are stopped or shot down on the way.")
    return Diagnosis(
        "shot-down", text, (Lever.SHIPS, *_STRENGTH, Lever.ZONES, Lever.ARRIVALS, Lever.POINTS, Lever.TURRETS)
    )


def a_step(as_drawn: float, nudged: float) -> Diagnosis:
    """Only a change to where or when the squads meet can bring the two rates together."""
    text = _(
        "The result turns on exactly where the zones stand. "
        "The Rebels win {as_drawn:.0%} as drawn, but {nudged:.0%} with small moves of the zones."
    )
    return Diagnosis("step", text.format(as_drawn=as_drawn, nudged=nudged), (Lever.ZONES, Lever.ARRIVALS))


def _by_trigger(scenario: Scenario, trigger: Trigger, weaker: Side) -> Diagnosis:
    text = _("Most games are decided by one trigger: {trigger}").format(
        trigger=trigger_sentence(scenario, trigger)
    )
    if isinstance(trigger.when, RoundStarts | RoundEnds):
        return Diagnosis("deadline", text, (Lever.ROUND_LIMIT, *_FORCE, Lever.TARGETS))
    return Diagnosis("trigger", text, (Lever.TARGETS, *_FORCE, Lever.ZONES))


def _too_tough(scenario: Scenario, tally: Tally, weaker: Side) -> Diagnosis | None:
    """If the side mostly loses with an objective under fire. A port is judged by the torpedoes instead."""
    pieces = [one for one in objective_elements(scenario, weaker) if one.kind is not Kind.EXHAUST_PORT]
    piece = max(pieces, key=lambda one: tally.withstood[one.id], default=None)
    # Where it has other ways to win, the piece may also have stood in every game that it won.
    if piece and tally.withstood[piece.id] - tally.wins(weaker) > _MOSTLY * tally.wins(weaker.opponent):
        text = _("{name} comes under fire, but mostly holds out.").format(name=display_name(piece))
        return Diagnosis("too-strong", text, (Lever.TARGETS, *_FORCE, Lever.COUNTDOWN))
    return None


def _rebels_too_strong(scenario: Scenario, tally: Tally) -> Diagnosis:
    dived = tally.deeds[Deed.REBEL_TRENCH_ENTRIES] > _SELDOM * tally.games
    waiting_inside = any(zone.in_trench for zone in scenario.zones(Side.IMPERIAL))
    if dived and not waiting_inside and tally.deeds[Deed.IMPERIAL_TRENCH_ENTRIES] < _SELDOM * tally.games:
        text = _("The Empire's ships seldom get into the trench, so the run is hardly opposed.")
        return Diagnosis(
            "no-pursuit", text, (Lever.ZONES, Lever.ARRIVALS, Lever.ENTRY_AREA, Lever.SHIELDS, Lever.TURRETS)
        )
    text = _("The Empire gets at the Rebels, but too seldom stops them in time.")
    return Diagnosis(
        "outgunned", text, (*_STRENGTH, Lever.SHIPS, Lever.ARRIVALS, Lever.TURRETS, Lever.POINTS)
    )
