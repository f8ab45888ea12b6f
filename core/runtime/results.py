"""The one place where results are kept."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from .cache import Cache
from .settings import MEGABYTE, settings

Value = TypeVar("Value")

CACHE = Cache(settings().cache_mb * MEGABYTE)


def frozen(value: Any) -> Hashable:
    if isinstance(value, dict):
        return tuple((name, frozen(item)) for name, item in value.items())
    if isinstance(value, list | tuple):
        return tuple(map(frozen, value))
    # 1 and 1.0 are equal, but mean different things as a document frequency.
    return (type(value), value) if isinstance(value, Hashable) else _Identity(value)


class _Identity:
    """Lets an array be part of a key without reading it."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Identity) and other.value is self.value


def recall(work: Callable[..., Value], *args: Any, **options: Any) -> Value:
    """`work(*args, **options)`, made once for all who ask."""
    return CACHE.get((work, frozen(args), frozen(options)), lambda: work(*args, **options))


def forget(reference: str) -> None:
    """Drop all that was made from these stored texts or vectors."""
    CACHE.forget(reference)
