"""Changes to one element's own figures, as they are typed."""

from dataclasses import fields, replace
from typing import Any

from trenchrun.design.guard import Refusal, unlocked
from trenchrun.language import _
from trenchrun.scenario.elements import Kind, StatChanges
from trenchrun.scenario.model import Scenario
from trenchrun.scenario.settings import SETTINGS, Setting


def altered(scenario: Scenario, name: str, **values: Any) -> Scenario:
    return scenario.with_elements(replace(unlocked(scenario, [name])[0], **values))


def renamed(scenario: Scenario, name: str, new_name: str) -> Scenario:
    element = unlocked(scenario, [name])[0]
    if new_name != name and new_name in scenario.by_id:
        raise Refusal(_('Another element is called "{name}" already.').format(name=new_name))
    return replace(
        scenario, elements=tuple(replace(e, id=new_name) if e is element else e for e in scenario.elements)
    )


def own_stats(kind: Kind) -> list[Setting]:
    """The settings of this kind that a single emplacement may differ in."""
    return [SETTINGS[key] for stat in fields(StatChanges) if (key := f"{kind}.{stat.name}") in SETTINGS]


def with_setting(scenario: Scenario, setting: Setting, value: Any) -> Scenario:
    """Refuses a value that the file format would."""
    if setting.high and not setting.low <= value <= setting.high:
        raise Refusal(
            _("This setting goes from {low} to {high}.").format(
                low=setting.show(setting.low), high=setting.show(setting.high)
            )
        )
    if value == ():
        raise Refusal(_("At least one pilot must be ticked."))
    return scenario.with_setting(setting.key, type(setting.default)(value))
