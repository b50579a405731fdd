"""Changes to the strength of the exhaust ports. With several, each changes by as much as it can."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from trenchrun.balance.tuning.changes import EVERY_STEP, STAT_OF_ONE, Change, Lever
from trenchrun.language import N_, _
from trenchrun.scenario.elements import Kind, display_name
from trenchrun.scenario.model import Scenario
from trenchrun.scenario.settings import SETTINGS

Stat = Literal["shields", "hull"]

_OF_ALL = {
    "shields": N_("Set the exhaust port's shields to {new} instead of {old}."),
    "hull": N_("Set the exhaust port's hull to {new} instead of {old}."),
}


def shields(scenario: Scenario, sign: int) -> Iterator[Change]:
    # A port far beyond any torpedo must be able to come all the way back.
    for steps in EVERY_STEP if sign > 0 else range(1, max(_figures(scenario, "shields")) + 1):
        if changed := _changed(scenario, "shields", sign * steps):
            yield Change(Lever.SHIELDS, steps, _text(scenario, changed, "shields"), changed)


def hull(scenario: Scenario) -> Iterator[Change]:
    """Less of it, if the ports have any. Once it is gone, their shields follow."""
    last = None
    for steps in range(1, max(_figures(scenario, "hull")) + 1):
        if changed := _changed(scenario, "hull", -steps):
            yield (last := Change(Lever.TARGETS, steps, _text(scenario, changed, "hull"), changed))
    if last:
        for more in shields(last.scenario, -1):
            text = f"{last.description} {more.description}"
            yield Change(Lever.TARGETS, last.steps + more.steps, text, more.scenario, (Lever.SHIELDS,))


def _text(before: Scenario, after: Scenario, stat: Stat) -> str:
    """It names the ports only if they differ."""
    olds, news = _figures(before, stat), _figures(after, stat)
    if len({*olds}) == 1:
        return _(_OF_ALL[stat]).format(new=news[0], old=olds[0])
    return " ".join(
        _(STAT_OF_ONE[stat]).format(name=display_name(port), new=new, old=old)
        for port, old, new in zip(before.pieces(Kind.EXHAUST_PORT), olds, news, strict=True)
        if new != old
    )


def _figures(scenario: Scenario, stat: Stat) -> list[int]:
    return [getattr(scenario.stats(port), stat) for port in scenario.pieces(Kind.EXHAUST_PORT)]


def _changed(scenario: Scenario, stat: Stat, by: int) -> Scenario | None:
    """If that takes no port past the setting's most, and leaves the locked ones as they are."""
    ports, setting = scenario.pieces(Kind.EXHAUST_PORT), SETTINGS[f"exhaust_port.{stat}"]
    if max(_figures(scenario, stat)) + by > setting.high:
        return None
    own = [(port, figure) for port in ports if (figure := getattr(port.stats, stat)) is not None]
    if any(port.locked for port, _figure in own):
        return None

    def moved(figure: int) -> int:
        return max(int(setting.low), figure + by)

    changed = scenario.with_elements(
        *(replace(port, stats=replace(port.stats, **{stat: moved(figure)})) for port, figure in own)
    )
    if len(own) == len(ports):
        return changed
    return changed.with_setting(setting.key, moved(getattr(scenario.rules.exhaust_port, stat)))
