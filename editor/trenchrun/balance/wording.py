"""A report's findings in words and tables, the same in the terminal, the window and the PDF."""

from trenchrun.ai.core.store import is_ready
from trenchrun.balance.games import Match
from trenchrun.balance.simulation import Report
from trenchrun.balance.statistics import Estimate, mean
from trenchrun.balance.tally import Deed, Tally
from trenchrun.balance.tuning.diagnosis import Diagnosis, diagnose
from trenchrun.cards.catalogue import card_name
from trenchrun.cards.squad import Side
from trenchrun.game.coverage import not_simulated_in
from trenchrun.game.state.terms import Ending, Harm
from trenchrun.language import N_, _, ngettext
from trenchrun.scenario.meaning.sentences import trigger_sentence
from trenchrun.scenario.meaning.winning import winner
from trenchrun.scenario.model import Scenario

Rows = list[list[str]]
"""The first row is the header."""

EVEN = (0.4, 0.6)
_ENDINGS = {
    Ending.PORT_DESTROYED: N_("Port destroyed"),
    Ending.COUNTDOWN: N_("Countdown ran out"),
    Ending.NO_TORPEDOES: N_("No torpedoes left"),
    Ending.ROUND_LIMIT: N_("Round limit"),
    Ending.TRIGGER: N_("A trigger"),
}


def ending_label(ending: Ending) -> str:
    return _(_ENDINGS[ending])


def endings_of(report: Report) -> list[Ending]:
    """The mission's three; the round limit if a game reached it; and a trigger where one can win."""
    rare = {
        Ending.ROUND_LIMIT: report.tally.ended(Ending.ROUND_LIMIT) > 0,
        Ending.TRIGGER: any(map(winner, report.match.scenario.triggers)),
    }
    return [ending for ending in Ending if rare.get(ending, True)]


def causes_of(tally: Tally) -> list[Harm]:
    return [cause for cause in Harm if any(tally.losses[side, cause] for side in Side)]


def rate_text(estimate: Estimate) -> str:
    return _("{rate:.1%} (95% interval {low:.1%} to {high:.1%})").format(**estimate._asdict())


def verdict(report: Report) -> str:
    low, high = report.win_rate(Side.REBEL)[1:]
    if EVEN[0] <= low and high <= EVEN[1]:
        return _("Fair: each side wins 40 to 60% of the games.")
    if low > EVEN[1]:
        return _("Lopsided: the mission favours the Rebels.")
    if high < EVEN[0]:
        return _("Lopsided: the mission favours the Empire.")
    if low > 0.5:
        return _("The mission leans towards the Rebels.")
    if high < 0.5:
        return _("The mission leans towards the Empire.")
    return _("Neither side is clearly ahead. More games would narrow the interval.")


def diagnosis_text(diagnosis: Diagnosis | None) -> str:
    return _("What is wrong: {cause}").format(cause=diagnosis.text) if diagnosis else ""


def advice(report: Report) -> list[str]:
    """For a lopsided mission, what is wrong with it."""
    low, high = report.win_rate(Side.REBEL)[1:]
    if low <= EVEN[1] and high >= EVEN[0]:
        return []
    weaker = Side.REBEL if high < EVEN[0] else Side.IMPERIAL
    return [diagnosis_text(diagnose(report.match.scenario, report.tally, weaker))]


def starting_text() -> str:
    if is_ready():
        return _("Starting…")
    return _("Getting the computer players ready. This takes up to a minute, the first time only.")


def games_text(report: Report) -> str:
    games = report.tally.games
    if games < report.planned and not report.interruption:
        return _("{games} of {planned} games so far, seed {seed}.").format(
            games=games, planned=report.planned, seed=report.seed
        )
    if report.interruption:
        return _("Stopped after {games} of {planned} games, seed {seed}.").format(
            games=games, planned=report.planned, seed=report.seed
        )
    return ngettext("{games} game, seed {seed}.", "{games} games, seed {seed}.", games).format(
        games=games, seed=report.seed
    )


def caveats(*matches: Match, with_plans: bool = True) -> list[str]:
    """What every result must say about how it was made."""
    levels = _("Computer players: Rebels {rebel}, Empire {imperial}.")
    plans = _("Plans: {rebel} against {imperial}.").format(
        **{side.value: matches[0].plan(side).label for side in Side}
    )
    return [
        levels.format(rebel=matches[0].rebel.label, imperial=matches[0].imperial.label),
        *([plans] if with_plans else []),
        _("These are computer games, not human ones: people will fly the mission differently."),
        *not_played(*(match.scenario for match in matches)),
    ]


def not_played(*scenarios: Scenario) -> list[str]:
    """The cards and the special rules that the games left out."""
    cards = dict.fromkeys(card for one in scenarios for card in not_simulated_in(one))
    titles = dict.fromkeys(rule.title for one in scenarios for rule in one.special_rules)
    special = _("Special rules, not played: {titles}.").format(titles="; ".join(titles))
    return [not_simulated_text(list(cards)), *([special] if titles else [])]


def not_simulated_text(cards: list[str]) -> str:
    if not cards:
        return _("Every card is simulated.")
    return _("Not simulated in full: {cards}.").format(cards=", ".join(map(card_name, cards)))


def report_caveats(report: Report) -> list[str]:
    return caveats(report.match, *([report.other.match] if report.other else []))


def ending_rows(report: Report) -> Rows:
    tally = report.tally
    rows = [[_("Ending"), _("Games"), _("Share"), _("Mean round"), _("Example seed")]]
    for ending in endings_of(report):
        count = tally.ended(ending)
        rounds = sum(when * games for (how, when), games in tally.ends.items() if how is ending)
        more = [f"{rounds / count:.1f}", str(report.example_seed(ending))] if count else ["–", "–"]
        rows.append([ending_label(ending), str(count), f"{count / tally.games:.1%}", *more])
    return rows


def round_rows(report: Report) -> Rows:
    tally, endings = report.tally, endings_of(report)
    rows = [[_("Round"), _("Mean countdown"), *map(ending_label, endings)]]
    for after, values in tally.countdown_after().items():
        if after:
            ended = (str(tally.ends[how, after] or "–") for how in endings)
            rows.append([str(after), f"{mean(values):.1f}", *ended])
    return rows


def deed_rows(tally: Tally) -> Rows:
    rows = [[deed.label, f"{tally.deeds[deed] / tally.games:.2f}"] for deed in Deed]
    return [[_("In an average game"), ""], *rows]


def loss_rows(tally: Tally) -> Rows:
    def row(label: str, causes: list[Harm]) -> list[str]:
        return [label, *(f"{sum(tally.losses[side, c] for c in causes) / tally.games:.2f}" for side in Side)]

    rows = [row(cause.label, [cause]) for cause in causes_of(tally)]
    return [
        [_("Ships lost per game"), *(side.label for side in Side)],
        *rows,
        row(_("All causes"), list(Harm)),
    ]


def named_versions(report: Report) -> list[tuple[str, Report]]:
    assert report.other
    return [
        (f"{name}: {one.match.scenario.title}", one) for name, one in (("A", report), ("B", report.other))
    ]


def comparison_lines(report: Report) -> list[str]:
    """Version A is the report's own scenario, and B the other."""
    gained, lost = report.swings()
    rate, low, high = report.change()
    change = _(
        "From A to B, the Rebels' win rate changes by {rate:+.1f} points "
        "(95% interval {low:+.1f} to {high:+.1f})."
    )
    if low > 0:
        finding = _("B is better for the Rebels.")
    elif high < 0:
        finding = _("B is better for the Empire.")
    else:
        finding = _("These games show no clear difference.")
    swings = _("On the same seeds, games that the Rebels win only in A: {lost}; only in B: {gained}.")
    return [
        finding,
        change.format(rate=100 * rate, low=100 * low, high=100 * high),
        swings.format(lost=lost, gained=gained),
    ]


def comparison_rows(report: Report) -> Rows:
    assert report.other
    both = (report.tally, report.other.tally)
    rows = [[_("In an average game"), "A", "B"]]
    for ending in dict.fromkeys(endings_of(report) + endings_of(report.other)):
        rows.append([ending_label(ending), *(f"{one.ended(ending) / one.games:.1%}" for one in both)])
    for deed in Deed:
        rows.append([deed.label, *(f"{one.deeds[deed] / one.games:.2f}" for one in both)])
    for side, label in zip(Side, (_("Rebel ships lost"), _("Imperial ships lost")), strict=True):
        rows.append([label, *(f"{sum(one.losses[side, c] for c in Harm) / one.games:.2f}" for one in both)])
    return rows


def trigger_rows(report: Report) -> Rows:
    scenario, tally = report.match.scenario, report.tally
    rows = [
        [trigger_sentence(scenario, one), f"{tally.triggers[one.id] / tally.games:.0%}"]
        for one in scenario.triggers
    ]
    return [[_("Trigger"), _("Fired in")], *rows]
