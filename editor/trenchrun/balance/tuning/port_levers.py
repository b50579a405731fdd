"""Changes to the strength of the exhaust ports. With several, each changes by as much."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from trenchrun.balance.tuning.changes import EVERY_STEP, Change, Lever
from trenchrun.language import _
from trenchrun.scenario.elements import Kind
from trenchrun.scenario.model import Scenario
from trenchrun.scenario.settings import SETTINGS

Stat = Literal["shields", "hull"]


def shields(scenario: Scenario, sign: int) -> Iterator[Change]:
    now = _least(scenario, "shields")
    # A port far beyond any torpedo must be able to come all the way back.
    for steps in EVERY_STEP if sign > 0 else range(1, now + 1):
        if changed := _changed(scenario, "shields", sign * steps):
            yield Change(Lever.SHIELDS, steps, _shields_text(now, now + sign * steps), changed)


def hull(scenario: Scenario) -> Iterator[Change]:
    """Less of it, if the ports have any. Once it is gone, their shields follow."""
    old, shielded = _least(scenario, "hull"), _least(scenario, "shields")
    for steps in range(1, old + shielded + 1) if old else ():
        less, text = min(steps, old), _("Set the exhaust port's hull to {new} instead of {old}.")
        changed, text = _changed(scenario, "hull", -less), text.format(new=old - less, old=old)
        if changed and steps > old:
            changed = _changed(changed, "shields", old - steps)
            text += " " + _shields_text(shielded, shielded + old - steps)
        if changed:
            yield Change(Lever.TARGETS, steps, text, changed, (Lever.SHIELDS,) if steps > old else ())


def _shields_text(old: int, new: int) -> str:
    return _("Set the exhaust port's shields to {new} instead of {old}.").format(new=new, old=old)


def _figures(scenario: Scenario, stat: Stat) -> list[int]:
    return [getattr(scenario.stats(port), stat) for port in scenario.pieces(Kind.EXHAUST_PORT)]


def _least(scenario: Scenario, stat: Stat) -> int:
    return min(_figures(scenario, stat))


def _changed(scenario: Scenario, stat: Stat, by: int) -> Scenario | None:
    """If that keeps every port within the setting's bounds, and leaves the locked ones as they are."""
    ports, setting = scenario.pieces(Kind.EXHAUST_PORT), SETTINGS[f"exhaust_port.{stat}"]
    if not all(setting.low <= figure + by <= setting.high for figure in _figures(scenario, stat)):
        return None
    own = [(port, figure) for port in ports if (figure := getattr(port.stats, stat)) is not None]
    if any(port.locked for port, _figure in own):
        return None
    changed = scenario.with_elements(
        *(replace(port, stats=replace(port.stats, **{stat: figure + by})) for port, figure in own)
    )
    if len(own) == len(ports):
        return changed
    return changed.with_setting(setting.key, getattr(scenario.rules.exhaust_port, stat) + by)
