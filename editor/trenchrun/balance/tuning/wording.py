"""A search's findings in words."""

from trenchrun.balance.tuning.trials import Trial, Tuning
from trenchrun.balance.wording import caveats, rate_text
from trenchrun.language import _


def trial_text(trial: Trial) -> str:
    text = _("The Rebels win {rate} of {games} games, seed {seed}.").format(
        rate=rate_text(trial.estimate), games=trial.games, seed=trial.seed
    )
    if trial.nearby.games:
        text += " " + _("With small moves of the zones, as in the verdict: {rate:.0%}.").format(
            rate=trial.verdict_rate
        )
    if trial.plans:
        text += " " + _("Plans: {rebel} against {imperial}.").format(
            rebel=trial.plans[0].label, imperial=trial.plans[1].label
        )
    return text


def choice_text(tuning: Tuning, trial: Trial) -> str:
    """A miss must not pass for an offer."""
    is_miss = trial is tuning.nearest
    return _("The nearest: {change}").format(change=trial.description) if is_miss else trial.description


def search_text(tuning: Tuning) -> str:
    return _("Changes tried: {tried}. Games played: {games}.").format(tried=tuning.tried, games=tuning.games)


def search_caveats(tuning: Tuning) -> list[str]:
    check = _("The search gives each plan only a few games, so get a verdict on the mission that you keep.")
    return [*([check] if tuning.pick() or tuning.nearest else []), *caveats(tuning.match, with_plans=False)]


def progress_text(tuning: Tuning) -> str:
    return _("Games: {games}. Offers: {offers}. {activity}").format(
        games=tuning.games, offers=len(tuning.offers), activity=tuning.activity
    )


def tuning_verdict(tuning: Tuning) -> str:
    goal = tuning.goal
    band = {"low": max(goal.target - goal.tolerance, 0), "high": min(goal.target + goal.tolerance, 1)}
    if tuning.already_met and tuning.baseline and not goal.allows(tuning.baseline.estimate.rate):
        text = _(
            "By the verdict's measure, the mission is already within {low:.0%} to {high:.0%}, and needs no "
            "change. With the zones exactly as drawn it fell outside that, so their places may matter."
        )
        return text.format(**band)
    if tuning.already_met:
        return _("The mission is already within {low:.0%} to {high:.0%}. It needs no change.").format(**band)
    if tuning.offers:
        text = _(
            "The smallest changes found that give the Rebels {low:.0%} to {high:.0%}, "
            "each confirmed on fresh seeds:"
        )
        return text.format(**band)
    if tuning.interruption:
        return _("The search stopped before any change was confirmed.")
    lines = [_("No change that was tried gives the Rebels {low:.0%} to {high:.0%}.").format(**band)]
    if tuning.tried and not tuning.nearest:
        lines.append(_("None of them clearly helped."))
    if barred := [
        lever.label
        for lever in (tuning.diagnosis.levers if tuning.diagnosis else ())
        if lever not in goal.levers
    ]:
        lines.append(_("Allow what bears on the cause: {levers}.").format(levers=", ".join(barred[:3])))
    return " ".join(lines)
