"""Calls into `core`. Each is cached, shows progress, and writes its line of the Python panel."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import get_ident
from typing import Any, TypeVar

import streamlit as st

import lexiscope
from lexiscope.core.runtime import estimates, progress
from lexiscope.core.runtime.results import CACHE, frozen

from .visit import CURRENT, Halt

Value = TypeVar("Value")

# Work expected to take longer than this waits for a button.
PATIENCE_SECONDS = 10


@contextmanager
def progress_bar(doing: str) -> Iterator[None]:
    """A spinner that appears if the work lasts, and a bar once it reports how far it is."""
    place = CURRENT.get().progress
    bars: list[Any] = []
    here = get_ident()

    def report(done: float | None) -> None:
        if done is None or get_ident() != here:
            return
        if not bars:
            bars.append(place.empty())
        bars[0].progress(min(max(done, 0.0), 1.0))

    with place.spinner(f"{doing}…", show_time=True), progress.heard_by(report):
        try:
            yield
        finally:
            for bar in bars:
                bar.empty()


def cached(
    work: Callable[..., Value],
    *args: Any,
    doing: str = "Working",
    **options: Any,
) -> Value:
    """`work(*args, **options)`, shared by all visitors."""
    key, in_use = (work, frozen(args), frozen(options)), CURRENT.get().in_use
    in_use.add(key)
    if key in CACHE:
        return CACHE.get(key, lambda: work(*args, **options), in_use)
    seconds = estimates.seconds(work, args, options)
    if seconds > PATIENCE_SECONDS:
        _wait_for_button(doing, seconds)
    with progress_bar(doing):
        if seconds > 1:
            CACHE.make_room(in_use)
        return CACHE.get(key, lambda: work(*args, **options), in_use)


def _wait_for_button(doing: str, seconds: float) -> None:
    place = st.empty()
    with place.container(border=True, horizontal=True, vertical_alignment="center"):
        started = st.button(
            "Start", key=f"start_{doing}", type="primary", icon=":material/play_arrow:"
        )
        st.markdown(f"{doing} takes about {seconds:,.0f} seconds.")
    if not started:
        raise Halt
    place.empty()


def step(
    name: str,
    work: Callable[..., Value],
    *args: Any,
    doing: str = "Working",
    **options: Any,
) -> Value:
    """A cached call, which the Python panel shows as `name = work(…)`."""
    value = cached(work, *args, doing=doing, **options)
    return note(name, _call_as_code(work, args, options), value)


def quick(name: str, work: Callable[..., Value], *args: Any, **options: Any) -> Value:
    """A step that is not worth caching."""
    return note(name, _call_as_code(work, args, options), work(*args, **options))


def note(name: str, code: str, value: Value) -> Value:
    """Add `name = code` to the Python panel. Several names unpack a tuple."""
    visit, names = CURRENT.get(), name.split(", ")
    visit.script.append(f"{name} = {code}")
    visit.variables += zip(names, value if len(names) > 1 else [value], strict=True)  # type: ignore[arg-type]
    return value


def _as_code(value: object) -> str:
    if not isinstance(value, str | int | float | None):
        for name, known in reversed(CURRENT.get().variables):
            if known is value:
                return name
    return repr(value)


def _call_as_code(
    work: Callable[..., object], args: tuple[Any, ...], options: dict[str, Any]
) -> str:
    if inspect.ismethod(work):
        owner = _as_code(work.__self__)
    else:
        assert getattr(lexiscope, work.__name__) is work, "a script may use public names only"
        owner = "lexiscope"
    usual = {name: p.default for name, p in inspect.signature(work).parameters.items()}
    named = [
        f"{name}={_as_code(value)}"
        for name, value in options.items()
        if frozen(value) != frozen(usual[name])
    ]
    return f"{owner}.{work.__name__}({', '.join([*map(_as_code, args), *named])})"


def script() -> str:
    """The steps of this run, as a program that prints their `result`."""
    visit = CURRENT.get()
    names = [name for name, _ in visit.variables]
    shown = "result" if "result" in names else names[-1]
    return "\n".join(["import lexiscope", "", *visit.script, f"lexiscope.show({shown})"])
