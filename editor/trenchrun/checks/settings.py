"""Whether the rule settings agree with each other and with the cards."""

from collections.abc import Iterator

from trenchrun.cards.catalogue import pilots_of
from trenchrun.cards.squad import Side
from trenchrun.checks.problem import Problem, error
from trenchrun.files.hints import did_you_mean
from trenchrun.language import _
from trenchrun.scenario.model import Scenario
from trenchrun.scenario.settings import SETTINGS


def check_settings(scenario: Scenario) -> Iterator[Problem]:
    countdown = scenario.rules.countdown
    if not countdown.lowest <= countdown.start <= countdown.maximum:
        message = _(
            "The countdown starts at {start}, outside its range of {lowest} to {maximum} (M4.1). "
            "Change its start, or the range (rules.countdown)."
        )
        text = message.format(start=countdown.start, lowest=countdown.lowest, maximum=countdown.maximum)
        yield error("bad-setting", [], text)
    for setting in SETTINGS.values():
        if setting.ship and isinstance(chosen := setting.value_in(scenario.rules), tuple):
            known = [pilot.id for pilot in pilots_of(setting.ship, Side.IMPERIAL) if not pilot.unique]
            for name in chosen:
                if name not in known:
                    message = _(
                        '"{pilot}" cannot fly as a reinforcement (rules.{key}). Choose from: {known}.'
                    )
                    text = message.format(pilot=name, key=setting.key, known=", ".join(known))
                    yield error("bad-setting", [], text + did_you_mean(name, known))
