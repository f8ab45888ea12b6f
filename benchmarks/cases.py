"""One piece of work to time, alone or beside the library that people would otherwise use."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Case(NamedTuple):
    name: str
    # Gets what `prepare` returned, which is made anew for each run and not timed.
    ours: Callable[[Any], object]
    prepare: Callable[[], object] = lambda: None
    peer_name: str = ""
    peer: Callable[[], object] | None = None
    # How many times the peer's input ours is, where the peer is too slow for all of it.
    peer_scale: float = 1
    # Whether the default run, which prints the headline table, includes it.
    headline: bool = False
