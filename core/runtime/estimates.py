"""About how long a call will take, known before it starts."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

from .recipes import Recipe

Work = TypeVar("Work", bound=Callable[..., Any])

_ESTIMATES: dict[object, Callable[..., float]] = {}


def takes(estimate: Callable[..., float]) -> Callable[[Work], Work]:
    """Marks a function or class with its seconds on two cores.

    `estimate` gets every argument by name, defaults included, so it ends in `**_`.
    """

    def mark(work: Work) -> Work:
        _ESTIMATES[work] = estimate
        return work

    return mark


def seconds(recipe: Recipe) -> float:
    work, args = recipe.work, recipe.args
    if inspect.ismethod(work):
        args, work = (work.__self__, *args), work.__func__
    if work not in _ESTIMATES:
        return 0
    given = inspect.signature(work).bind(*args, **recipe.options)
    given.apply_defaults()
    return _ESTIMATES[work](**given.arguments)
