"""The ready-made scenarios that ship with the product."""

from functools import cache
from importlib import resources

from trenchrun.errors import InputError
from trenchrun.files.hints import did_you_mean
from trenchrun.language import _
from trenchrun.scenario.model import Scenario
from trenchrun.scenario.reading import scenario_from_bytes

_SUFFIX = ".trench.json"


def template_names() -> list[str]:
    """`classic` first and `blank` last."""
    files = (entry.name for entry in resources.files("trenchrun.templates").iterdir())
    names = (name.removesuffix(_SUFFIX) for name in files if name.endswith(_SUFFIX))
    return sorted(names, key=lambda name: (name != "classic", name == "blank", name))


def load_template(name: str) -> Scenario:
    if name not in template_names():
        raise InputError(
            _('There is no template called "{name}". The templates are: {names}.').format(
                name=name, names=", ".join(template_names())
            )
            + did_you_mean(name, template_names())
        )
    return _read(name)


@cache
def _read(name: str) -> Scenario:
    return scenario_from_bytes(
        resources.files("trenchrun.templates").joinpath(name + _SUFFIX).read_bytes(), name
    )
