"""A verdict in words and tables, the same in the terminal, the window and the PDF."""

from enum import StrEnum
from typing import NamedTuple

from trenchrun.ai.levels import Level
from trenchrun.balance.statistics import Estimate
from trenchrun.balance.tally import Tally
from trenchrun.balance.tuning.diagnosis import Diagnosis, diagnose
from trenchrun.balance.verdict.judging import Verdict
from trenchrun.balance.verdict.nudges import NUDGE
from trenchrun.balance.verdict.steps import Slope
from trenchrun.balance.wording import EVEN, Rows, not_played
from trenchrun.cards.squad import Side
from trenchrun.geometry.lengths import format_length
from trenchrun.language import N_, _

LEVELS = (Level.BEGINNER, Level.QUICK, Level.CAREFUL)
_LOPSIDED = 0.25
"""From even."""
_WORTH_SAYING = 0.08


class Fairness(StrEnum):
    FAIR = "fair"
    LEANS_REBEL = "leans_rebel"
    LEANS_IMPERIAL = "leans_imperial"
    LOPSIDED_REBEL = "lopsided_rebel"
    LOPSIDED_IMPERIAL = "lopsided_imperial"


_SENTENCES = {
    Fairness.FAIR: N_("Fair: when both sides choose well, the Rebels win about {rate:.0%} of games."),
    Fairness.LEANS_REBEL: N_(
        "It favours the Rebels: when both sides choose well, they win about {rate:.0%} of games."
    ),
    Fairness.LEANS_IMPERIAL: N_(
        "It favours the Empire: when both sides choose well, the Rebels win about {rate:.0%} of games."
    ),
    Fairness.LOPSIDED_REBEL: N_(
        "Lopsided: even against the Empire's best plan, the Rebels win about {rate:.0%} of games."
    ),
    Fairness.LOPSIDED_IMPERIAL: N_(
        "Lopsided: even with their best plan, the Rebels win about {rate:.0%} of games."
    ),
}


_STEPS = {
    (1, 0): N_(
        "{side}: moving the zones {length} to the right changes the Rebels' rate "
        "by {points:+.0f} points. The step is {cause} ({rule})."
    ),
    (-1, 0): N_(
        "{side}: moving the zones {length} to the left changes the Rebels' rate "
        "by {points:+.0f} points. The step is {cause} ({rule})."
    ),
    (0, 1): N_(
        "{side}: moving the zones {length} up the board changes the Rebels' rate "
        "by {points:+.0f} points. The step is {cause} ({rule})."
    ),
    (0, -1): N_(
        "{side}: moving the zones {length} down the board changes the Rebels' rate "
        "by {points:+.0f} points. The step is {cause} ({rule})."
    ),
}


class Finding(NamedTuple):
    """Something that the figure is sensitive to."""

    kind: str
    side: Side | None
    change: float
    """In the Rebels' win rate."""
    text: str
    rule: str = ""


def fairness(rate: float) -> Fairness:
    rate = round(rate, 2)  # As the sentence shows it.
    if EVEN[0] <= rate <= EVEN[1]:
        return Fairness.FAIR
    if abs(rate - 0.5) > _LOPSIDED:
        return Fairness.LOPSIDED_REBEL if rate > 0.5 else Fairness.LOPSIDED_IMPERIAL
    return Fairness.LEANS_REBEL if rate > 0.5 else Fairness.LEANS_IMPERIAL


def sentence(verdict: Verdict) -> str:
    if not verdict.games:
        return _("No game was finished, so there is no verdict.")
    if not verdict.finished:
        return _("So far: the Rebels win about {rate:.0%} of games ({low:.0%} to {high:.0%}).").format(
            **verdict.rate._asdict()
        )
    rate, drawn = verdict.rate.rate, verdict.drawn_rate
    if verdict.is_far_as_drawn and fairness(drawn) is not fairness(rate):
        return _(
            "It hangs on where the zones stand: the Rebels win about {drawn:.0%} of games exactly as drawn, "
            "but {rate:.0%} with small moves of the zones."
        ).format(drawn=drawn, rate=rate)
    return _(_SENTENCES[fairness(rate)]).format(rate=rate)


def diagnosis(verdict: Verdict) -> Diagnosis | None:
    """Of a mission that has been found unfair."""
    if not verdict.finished or fairness(rate := verdict.rate.rate) is Fairness.FAIR:
        return None
    weaker = Side.REBEL if rate < 0.5 else Side.IMPERIAL
    return diagnose(verdict.scenario, sum(verdict.measured, Tally()), weaker)


def span(estimate: Estimate) -> str:
    return _("{low:.0%} to {high:.0%}").format(**estimate._asdict())


def level_rows(verdict: Verdict) -> Rows:
    rows = [[_("Both sides play at"), _("The Rebels win"), _("Likely range")]]
    for level in LEVELS:
        if estimate := verdict.rate_at(level):
            rows.append([level.label, f"{estimate.rate:.0%}", span(estimate)])
    return rows


def advice(verdict: Verdict, side: Side) -> str:
    """The side's best plan, for the table."""
    best, *others = (mix := verdict.solution.rebel if side is Side.REBEL else verdict.solution.imperial)
    text = _("{side}: {plan}. {advice}").format(side=side.label, plan=best.label, advice=best.advice)
    other = _("About {games} games in 10, surprise them: {plan}. {advice}")
    more = (other.format(games=round(10 * mix[plan]), plan=plan.label, advice=plan.advice) for plan in others)
    return " ".join([text, *more])


def plan_rows(verdict: Verdict) -> Rows:
    contest = verdict.contest
    rows = [[_("Rebel wins, plan against plan"), *(plan.label for plan in contest.imperial)]]
    for rebel in contest.rebel:
        results = (contest.results.get((rebel, imperial)) for imperial in contest.imperial)
        cell = _("{rate:.0%} of {games}")
        rows.append(
            [
                rebel.label,
                *(
                    cell.format(rate=one[0] / one[1], games=one[1]) if one and one[1] else "–"
                    for one in results
                ),
            ]
        )
    return rows


def sensitivity(verdict: Verdict) -> list[Finding]:
    """Steps first. The zones always get a word, since they are the first thing that differs at a table."""
    found = [_step(slope) for slope in verdict.slopes if slope.cause] + _as_drawn(verdict)
    if verdict.slopes and not found:
        rate, low, high = verdict.slopes[0].change
        text = _(
            "Moving either side's zones by {length} made no difference beyond luck. "
            "The largest was {points:.0f} points, give or take {margin:.0f}."
        ).format(length=format_length(NUDGE), points=100 * abs(rate), margin=50 * (high - low))
        found.append(Finding("zones", None, rate, text))
    solution = verdict.solution
    for side, rates, pick in (
        (Side.REBEL, solution.rebel_rates, min),
        (Side.IMPERIAL, solution.imperial_rates, max),
    ):
        worst = pick(rates, key=rates.__getitem__)
        if abs(change := rates[worst] - solution.rate) >= _WORTH_SAYING:
            text = _("{side}: the plan matters. “{plan}” does about {points} points worse than the best.")
            found.append(
                Finding(
                    "plan",
                    side,
                    change,
                    text.format(side=side.label, plan=worst.label, points=round(100 * abs(change))),
                )
            )
    for level, tally in verdict.levels.items():
        rate = tally.wins(Side.REBEL) / tally.games
        change = rate - verdict.rate.rate
        if abs(change) >= max(_WORTH_SAYING, 1 / tally.games**0.5):
            text = _("Skill matters: with both sides at the {level} level, the Rebels win about {rate:.0%}.")
            found.append(Finding("level", None, change, text.format(level=level.label, rate=rate)))
    return found


def _step(slope: Slope) -> Finding:
    assert slope.cause
    text = _(_STEPS[slope.way]).format(
        side=slope.side.label,
        length=format_length(NUDGE),
        points=100 * slope.change.rate,
        cause=_(slope.cause.text),
        rule=slope.cause.rule,
    )
    return Finding("zones", slope.side, slope.change.rate, text, slope.cause.rule)


def _as_drawn(verdict: Verdict) -> list[Finding]:
    """Only if the layout itself does clearly better or worse than those around it."""
    if not verdict.differs_as_drawn:
        return []
    text = _(
        "With the zones exactly as drawn, the Rebels won {rate:.0%} of {games} games. "
        "The verdict is the mean over moves of up to {length}."
    ).format(rate=verdict.drawn_rate, games=verdict.as_drawn.games, length=format_length(NUDGE))
    return [Finding("zones", None, verdict.drawn_gain.rate, text)]


def progress_text(verdict: Verdict) -> str:
    if verdict.interruption:
        text = _("Stopped after {games} games, seed {seed}.")
    elif verdict.finished:
        text = _("{games} games in all, seed {seed}.")
    elif verdict.chosen is None:
        text = _("Playing plan against plan: {games} games so far.")
    else:
        text = _("Confirming the best plans on fresh seeds: {games} games so far.")
    return text.format(games=verdict.games, seed=verdict.seed)


def progress_line(verdict: Verdict) -> str:
    return f"{verdict.games}/{verdict.planned}. {sentence(verdict)}"


def caveats(verdict: Verdict) -> list[str]:
    return [
        _("The ranges cover the dice, small moves of the zones, and plans that did nearly as well."),
        _("No human games stand behind this: computer players flew every one."),
        _("They know few openings: one that is practised on this layout can gain 10 points or more."),
        *not_played(verdict.scenario),
    ]
