"""Turns the core's functions into machine code, which is kept for the next run."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar, cast, get_type_hints

import numba
from numba.extending import register_jitable

from trenchrun.ai.core import store

Function = TypeVar("Function", bound=Callable[..., object])

_CONFIG: Any = numba.config
_TYPE_OF: Any = numba.typeof
# The core makes no array of its own, so it needs no reference counts, which would cost more than its work.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
# It meets no NaN. Fused multiplication is left off, since it would make a game depend on the processor.
_OPTIONS["fastmath"] = {"nnan", "nsz", "arcp"}
_SCALARS = {bool: numba.boolean, int: numba.int64, float: numba.float64}


def inner(function: Function) -> Function:
    """For a function that only the core calls. It is inlined: a call would copy the whole scene."""
    return register_jitable(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function)


def routine(function: Function) -> Function:
    """The same, for a long one that has several callers. Copies of it would only slow the compiler."""
    return register_jitable(no_cpython_wrapper=True, **_OPTIONS)(function)


def entry(function: Function) -> Function:
    """For a function that Python calls. It is compiled at its first call, unless an earlier run did that.

    Later calls must pass arrays of the same types. They skip numba's check, which takes longer than the work.
    """
    usual, _CONFIG.CACHE_LOCATOR_CLASSES = _CONFIG.CACHE_LOCATOR_CLASSES, f"{__name__}.Locator"
    try:
        dispatcher = numba.njit(function, cache=store.folder() is not None, nogil=True, **_OPTIONS)
    finally:
        _CONFIG.CACHE_LOCATOR_CLASSES = usual
    compiled: Any = None

    @wraps(function)
    def call(*given: object) -> object:
        nonlocal compiled
        if compiled is None:
            hints = get_type_hints(function).values()
            kinds = (_SCALARS.get(hint) or _TYPE_OF(one) for hint, one in zip(hints, given, strict=False))
            compiled = dispatcher.compile(tuple(kinds))
        return compiled(*given)

    return cast(Function, call)


class Locator:
    """Tells numba where the store is. Every copy of one version of the program shares it."""

    @classmethod
    def from_function(cls, function: object, file: str) -> "Locator":
        return cls()

    def ensure_cache_path(self) -> None:
        Path(self.get_cache_path()).mkdir(parents=True, exist_ok=True)

    def get_cache_path(self) -> str:
        return str(store.folder())

    def get_source_stamp(self) -> str:
        return store.source_digest()

    def get_disambiguator(self) -> str:
        return str(numba.__version__)
