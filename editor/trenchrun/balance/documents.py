"""Reports and tunings as JSON. The keys are a promise: add to them, and rename none."""

from collections import Counter
from typing import Any

from trenchrun.balance.games import Match
from trenchrun.balance.simulation import Report
from trenchrun.balance.statistics import Estimate
from trenchrun.balance.tally import Cell, Deed, cell_size
from trenchrun.balance.tuning.diagnosis import Diagnosis
from trenchrun.balance.tuning.trials import Trial, Tuning
from trenchrun.balance.verdict import wording as words
from trenchrun.balance.verdict.judging import Verdict
from trenchrun.balance.wording import endings_of
from trenchrun.cards.squad import Side
from trenchrun.game.coverage import not_simulated_in
from trenchrun.game.state.terms import Harm
from trenchrun.scenario.model import Scenario

Document = dict[str, Any]


def report_document(report: Report) -> Document:
    tally = report.tally
    endings = endings_of(report)
    document = {
        "games": tally.games,
        "seed": report.seed,
        "rebel_wins": tally.wins(Side.REBEL),
        "imperial_wins": tally.wins(Side.IMPERIAL),
        "endings": {ending.value: tally.ended(ending) for ending in endings},
        "triggers": {one.id: tally.triggers[one.id] for one in report.match.scenario.triggers},
        "plans": {side.value: report.match.plan(side).value for side in Side},
        "games_planned": report.planned,
        **_match(report.match),
        "win_rates": {side.value: _estimate(report.win_rate(side)) for side in Side},
        "example_seeds": {ending.value: report.example_seed(ending) for ending in endings},
        "rounds": [
            {
                "round": after,
                "endings": {ending.value: tally.ends[ending, after] for ending in endings},
                "countdown": {str(value): count for value, count in values.items()},
            }
            for after, values in tally.countdown_after().items()
            if after
        ],
        "totals": {deed.value: tally.deeds[deed] for deed in Deed},
        "losses": {
            side.value: {cause.value: tally.losses[side, cause] for cause in Harm if cause is not Harm.REWARD}
            for side in Side
        },
        "heat_maps": {
            "cell_mm": round(cell_size(report.match.scenario.board), 6),
            "routes": _heat(tally.routes),
            "losses": _heat(tally.wrecks),
        },
    }
    if report.other:
        gained, lost = report.swings()
        document["comparison"] = {
            "rebel_change": _estimate(report.change()),
            "rebel_wins_gained": gained,
            "rebel_wins_lost": lost,
            "other": report_document(report.other),
        }
    return document


def tuning_document(tuning: Tuning) -> Document:
    goal = tuning.goal
    return {
        **_match(tuning.match),
        "target": round(goal.target, 6),
        "tolerance": round(goal.tolerance, 6),
        "levers": [lever.value for lever in goal.levers],
        "finished": tuning.interruption is None,
        "baseline": tuning.baseline and _trial(tuning.baseline),
        "diagnosis": _diagnosis(tuning.diagnosis),
        "already_met": tuning.already_met,
        "offers": list(map(_trial, tuning.offers)),
        "nearest": tuning.nearest and _trial(tuning.nearest),
        "tried": tuning.tried,
        "games_played": tuning.games,
    }


def verdict_document(verdict: Verdict) -> Document:
    found, contest = verdict.solution, verdict.contest
    sides = (
        (Side.REBEL, found.rebel, found.rebel_rates),
        (Side.IMPERIAL, found.imperial, found.imperial_rates),
    )
    plans: Document = {
        side.value: {
            "best": next(iter(mix)).value,
            "advice": words.advice(verdict, side),
            "mix": {plan.value: round(share, 6) for plan, share in mix.items()},
            "rebel_win_rates": {plan.value: round(rate, 6) for plan, rate in rates.items()},
        }
        for side, mix, rates in sides
    }
    plans["pairings"] = [
        {"rebel": rebel.value, "imperial": imperial.value, "rebel_wins": wins, "games": games}
        for (rebel, imperial), (wins, games) in contest.results.items()
    ]
    rates = {level: verdict.rate_at(level) for level in words.LEVELS}
    return {
        "verdict": words.sentence(verdict),
        "fairness": words.fairness(verdict.rate.rate).value if verdict.finished else None,
        "diagnosis": _diagnosis(words.diagnosis(verdict)),
        "rebel_win_rate": _estimate(verdict.rate),
        "levels": {level.value: _estimate(rate) for level, rate in rates.items() if rate},
        "plans": plans,
        "sensitivity": [
            {
                "kind": one.kind,
                "side": one.side and one.side.value,
                "change": round(one.change, 6),
                "rule": one.rule or None,
                "description": one.text,
            }
            for one in words.sensitivity(verdict)
        ],
        "caveats": words.caveats(verdict),
        "finished": verdict.finished,
        "games": verdict.games,
        "seed": verdict.seed,
        **_scenario(verdict.scenario),
    }


def _match(match: Match) -> Document:
    return {
        **_scenario(match.scenario),
        "pilots": {"rebel": match.rebel.value, "imperial": match.imperial.value},
    }


def _scenario(scenario: Scenario) -> Document:
    return {
        "title": scenario.title,
        "players": "computer",
        "not_simulated": not_simulated_in(scenario),
        "special_rules_not_played": [rule.title for rule in scenario.special_rules],
    }


def _diagnosis(diagnosis: Diagnosis | None) -> Document | None:
    if diagnosis is None:
        return None
    levers = [lever.value for lever in diagnosis.levers]
    return {"cause": diagnosis.cause, "description": diagnosis.text, "levers": levers}


def _estimate(estimate: Estimate) -> Document:
    return {key: round(value, 6) for key, value in estimate._asdict().items()}


def _heat(counts: Counter[tuple[Side, Cell]]) -> Document:
    """A row of counts for each row of cells, from the bottom; the zeros that would end a row are left off."""
    grids: dict[str, list[list[int]]] = {side.value: [] for side in Side}
    for (side, (column, row)), count in sorted(counts.items()):
        grid = grids[side]
        grid += [[] for _missing in range(row + 1 - len(grid))]
        grid[row] += [0] * (column - len(grid[row])) + [count]
    return grids


def _trial(trial: Trial) -> Document:
    changes = [
        {"lever": c.lever.value, "steps": c.steps, "description": c.description} for c in trial.changes
    ]
    return {
        "changes": changes,
        "games": trial.games,
        "seed": trial.seed,
        "plans": trial.plans
        and {side.value: plan.value for side, plan in zip(Side, trial.plans, strict=True)},
        "rebel_wins": trial.wins,
        "rebel_win_rate": _estimate(trial.estimate),
        "verdict_rate": round(trial.verdict_rate, 6) if trial.nearby.games else None,
    }
