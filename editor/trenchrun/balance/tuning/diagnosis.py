"""What is wrong with an unfair mission, and which levers bear on that."""

from typing import NamedTuple

from trenchrun.balance.tally import Deed, Tally
from trenchrun.balance.tuning.changes import Lever
from trenchrun.balance.tuning.squad_levers import short_of_carriers
from trenchrun.cards.squad import Side
from trenchrun.checks.validation import quick_problems
from trenchrun.game.state.terms import Ending, Harm
from trenchrun.language import _
from trenchrun.scenario.meaning.sentences import trigger_sentence
from trenchrun.scenario.meaning.winning import needs_a_port, winner
from trenchrun.scenario.model import Scenario
from trenchrun.scenario.triggers import RoundEnds, RoundStarts, Trigger

_SELDOM = 0.25
"""Times a game."""
_POOR_SHOT = 0.4
"""Wins for each shot at a port."""
_MOSTLY = 0.5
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
    """From some games of it, in which one side won too few."""
    lost = max(1, tally.wins(weaker.opponent))
    deciders = [one for one in scenario.triggers if winner(one) is weaker.opponent]
    decider = max(deciders, key=lambda one: tally.triggers[one.id], default=None)
    if decider and tally.triggers[decider.id] > _MOSTLY * lost:
        return _by_trigger(scenario, decider, weaker)
    if weaker is Side.IMPERIAL:
        return _rebels_too_strong(scenario, tally)
    no_shot = needs_a_port(scenario) and tally.deeds[Deed.TORPEDOES_AT_PORT] < _SELDOM * tally.games
    ships = sum(len(squad.ships) for squad in scenario.squads(Side.REBEL, reserves=False))
    shot_down = sum(tally.losses[Side.REBEL, harm] for harm in Harm) > 0.4 * ships * tally.games
    if tally.ended(Ending.ROUND_LIMIT) > _MOSTLY * lost and not shot_down:
        text = _("The round limit ends the game, after round {round}, before the Rebels can win.")
        return Diagnosis(
            "round-limit",
            text.format(round=scenario.rules.victory.round_limit),
            (Lever.ROUND_LIMIT,),
            bool(tally.wins(Side.REBEL)),
        )
    for problem in quick_problems(scenario):
        if problem.code in ("cannot-win", "long-odds") and not tally.wins(Side.REBEL) > _SELDOM * tally.games:
            return Diagnosis(problem.code, problem.message, (*_STRENGTH, Lever.POINTS, Lever.COUNTDOWN))
    if (
        tally.ended(Ending.COUNTDOWN) > _MOSTLY * lost
        and not shot_down
        and (no_shot or not needs_a_port(scenario))
    ):
        text = _("The countdown mostly runs out before the Rebels can get there.")
        return Diagnosis("countdown", text, (Lever.COUNTDOWN, *_GROUND, Lever.TARGETS, Lever.STATIONS))
    if tally.ended(Ending.NO_TORPEDOES) > _MOSTLY * lost and short_of_carriers(scenario):
        text = _("The Rebels have too few torpedo carriers, and mostly lose when the last torpedo is gone.")
        return Diagnosis("few-carriers", text, (Lever.SHIPS, Lever.POINTS, *_STRENGTH))
    shots = tally.deeds[Deed.TORPEDOES_AT_PORT]
    if shots > tally.games or (shots > _MOSTLY * tally.games and tally.wins(Side.REBEL) < _POOR_SHOT * shots):
        text = _("The Rebels get their shots at the port, but these seldom destroy it.")
        return Diagnosis("too-strong", text, (Lever.SHIELDS, Lever.POINTS, Lever.SHIPS))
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
        return Diagnosis("deadline", text, (Lever.ROUND_LIMIT, *_FORCE))
    return Diagnosis("trigger", text, (Lever.TARGETS, *_FORCE, Lever.ZONES))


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
