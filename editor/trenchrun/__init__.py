"""Design, check, print and play Death Star trench missions. `__all__` is the whole public API."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from trenchrun.api import *  # noqa: F403

__all__ = [  # noqa: F405
    "InputError",
    "OutputError",
    "Problem",
    "RuleError",
    "Scenario",
    "TrenchRunError",
    "export_scenario",
    "find_problems",
    "load_scenario",
    "load_template",
    "save_scenario",
    "simulate",
    "template_names",
]


def __getattr__(name: str) -> object:
    """Loads the API on first use, so that a command or a worker process loads only what it needs."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from trenchrun import api

    return getattr(api, name)
