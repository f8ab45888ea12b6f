"""Widgets whose values live in the URL, under short names that never change with the labels."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

import streamlit as st

from lexiscope import Corpus

from . import url

Value = TypeVar("Value")
Number = TypeVar("Number", int, float)

_LISTED_DOCUMENTS = 400


def read(name: str, parse: Callable[[str], Value], default: Value) -> Value:
    """A parameter's value. One that `parse` refuses is reported."""
    if (given := url.get(name)) is not None:
        try:
            return parse(given)
        except (KeyError, ValueError):
            url.report_invalid(name)
    return default


def within(kind: Callable[[str], Number], low: Number, high: Number) -> Callable[[str], Number]:
    def parse(given: str) -> Number:
        if not low <= (value := kind(given)) <= high:
            raise ValueError(given)
        return value

    return parse


def _bound(
    name: str, shown: object, write: Callable[[Any], url.Change], resets: Iterable[str] = ("page",)
) -> dict[str, Any]:
    """The arguments that make a widget show a value, and put its changes in the URL."""
    key = f"url_{name}"
    if key not in st.session_state or st.session_state[key] != shown:
        st.session_state[key] = shown

    def changed() -> None:
        url.update({**dict.fromkeys(resets), name: write(st.session_state[key])})

    return {"key": key, "on_change": changed}


def _name(option: object) -> str:
    return "none" if option is None else f"{option:g}" if isinstance(option, float) else str(option)


def choice(
    label: str,
    name: str,
    options: Mapping[Value, str],
    default: Any = ...,
    *,
    buttons: bool = False,
    resets: Iterable[str] = ("page",),
    **extra: Any,
) -> Value:
    """One of the options' keys, by default the first. Only a select box shows users' text safely."""
    by_name = {_name(option): option for option in options}
    usual = _name(next(iter(options)) if default is ... else default)
    chosen = _name(read(name, by_name.__getitem__, by_name[usual]))
    bound = _bound(name, chosen, lambda new: None if new == usual else new, resets)
    labels = {key: options[option] for key, option in by_name.items()}
    if buttons:
        st.segmented_control(
            label, list(labels), format_func=labels.__getitem__, required=True, **bound, **extra
        )
    else:
        st.selectbox(label, list(labels), format_func=labels.__getitem__, **bound, **extra)
    return by_name[chosen]


def labels_of(table: Mapping[Value, Any]) -> dict[Value, str]:
    return {name: entry.label for name, entry in table.items()}


def several(
    label: str,
    name: str,
    options: Sequence[str],
    default: Sequence[str] = (),
    accept: Callable[[str], object] | None = None,
    **extra: Any,
) -> list[str]:
    """Any number of the options or, with `accept`, of whatever it does not refuse."""
    given = url.params().get(name)
    chosen = []
    for value in default if given is None else dict.fromkeys(filter(None, given)):
        try:
            (accept or options.index)(value)
            chosen.append(value)
        except ValueError:
            url.report_invalid(name)
    if len(chosen) > extra.get("max_selections", len(chosen)):
        url.report_invalid(name)
        chosen = list(default)
    bound = _bound(name, chosen, lambda new: None if new == list(default) else new or [""])
    listed = list(dict.fromkeys([*options, *chosen]))
    st.multiselect(
        label, listed, accept_new_options=bool(accept), select_all=False, **bound, **extra
    )
    return chosen


def text(
    label: str,
    name: str,
    default: str = "",
    *,
    long: bool = False,
    resets: Iterable[str] = ("page",),
    **extra: Any,
) -> str:
    most = 1500 if long else 300
    value = read(name, lambda given: given[: within(int, 0, most)(str(len(given)))], default)
    bound = _bound(name, value, lambda new: None if new == default else new, resets)
    widget: Callable[..., object] = st.text_area if long else st.text_input
    widget(label, max_chars=most, **bound, **extra)
    return value


def word_list(label: str, name: str, default: Sequence[str] = (), **extra: Any) -> list[str]:
    typed = text(label, name, ", ".join(default), **extra).replace("\n", ",")
    return list(dict.fromkeys(entry.strip() for entry in typed.split(",") if entry.strip()))


def number(
    label: str,
    name: str,
    default: Number,
    low: Number,
    high: Number,
    *,
    resets: Iterable[str] = ("page",),
    **extra: Any,
) -> Number:
    value = read(name, within(type(default), low, high), default)
    bound = _bound(name, value, lambda new: None if new == default else _name(new), resets)
    st.number_input(label, low, high, **bound, **extra)
    return value


def switch(label: str, name: str, default: bool = False, **extra: Any) -> bool:
    value = read(name, {"1": True, "0": False}.__getitem__, default)
    st.toggle(
        label, **_bound(name, value, lambda new: None if new == default else int(new)), **extra
    )
    return value


def document(
    label: str, name: str, corpus: Corpus, default: int = 0, nothing: str = "", **extra: Any
) -> int:
    """A document's row; -1 for `nothing`, if that has a label. The URL counts from 1, as pages do."""
    if len(corpus) > _LISTED_DOCUMENTS:
        hint = f"1 to {len(corpus):,}" + f", or 0 for {nothing.lower()}" * bool(nothing)
        return (
            number(
                f"{label} ({hint})", name, default + 1, 0 if nothing else 1, len(corpus), **extra
            )
            - 1
        )
    options = {at: f"{at}. {title[:90]}" for at, title in enumerate(corpus.title, 1)}
    return (
        choice(label, name, ({0: nothing} if nothing else {}) | options, default + 1, **extra) - 1
    )


def pages(count: int, size: int, name: str = "page", first: int = 0, label: str = "") -> range:
    """Which of `count` items to show. Without a page in the URL, the one that holds item `first`."""
    last = max(1, -(-count // size))
    page = read(name, within(int, 1, last), first // size + 1)
    if last > 1:
        with st.container(width=250, gap="xxsmall"):
            if label:
                st.markdown(f":small[{label}]")
            st.pagination(last, max_visible_pages=5, **_bound(name, page, str, ()))
    return range((page - 1) * size, min(page * size, count))


def tabs(
    views: Mapping[str, tuple[str, Callable[[], None]]],
    default: str | None = None,
    resets: Sequence[str] = (),
) -> None:
    """A tab for each (label, what draws it). Only the open one runs."""
    names = {label: name for name, (label, _) in views.items()}
    label, draw = read("view", views.__getitem__, views[default or next(iter(views))])
    drawn = st.tabs(list(names), **_bound("view", label, names.get, ("page", "term_page", *resets)))
    with drawn[list(names).index(label)]:
        draw()


def row() -> Any:
    """Controls side by side, wrapping on a narrow screen."""
    return st.container(horizontal=True, vertical_alignment="bottom")


def options(label: str = "Options") -> Any:
    return st.popover(label, icon=":material/tune:")
