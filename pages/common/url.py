"""The address bar is the state of the app. Only this module reads or writes it."""

import time
from collections.abc import Mapping, Sequence
from urllib.parse import urlencode

import streamlit as st

from lexiscope.core.runtime.settings import settings

from .visit import CURRENT

Params = dict[str, list[str]]
Change = str | int | Sequence[str] | None

LONGEST_LINK = 8000
# For the scheme, the host and the path.
_ADDRESS_LENGTH = 200

FILTER = "only."
TOKEN_SETTINGS = ("lower", "stop", "own_stop", "stem", "tokenizer")
_DOCUMENT_SETTINGS = ("corpus", "split", "run", "heading", FILTER)
SHARED = (*_DOCUMENT_SETTINGS, *TOKEN_SETTINGS, "colour", "vectors", "embed", "embed_options")
# These point into a result, so they go when it changes.
_TERM_POINTERS = ("page", "term", "term_page")
_DOCUMENT_POINTERS = (*_TERM_POINTERS, "doc", "other", "at", "a", "b", "lasso", "topic")


def _among(name: str, names: Sequence[str]) -> bool:
    return name in names or (FILTER in names and name.startswith(FILTER))


def params() -> Params:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def get(name: str) -> str | None:
    return st.query_params.get(name)


def corpus_reference() -> str:
    return get("corpus") or settings().first_corpus


def report_invalid(name: str) -> None:
    CURRENT.get().invalid[name] = ", ".join(st.query_params.get_all(name))


def room() -> int:
    """How many more characters the link can take."""
    return _room(params())


def _room(chosen: Params) -> int:
    return LONGEST_LINK - _ADDRESS_LENGTH - len(urlencode(chosen, doseq=True))


def update(changes: Mapping[str, Change], *, fresh: bool = False) -> None:
    """Set parameters (None removes one) as one step in the history. `fresh` drops all others."""
    before = current = params()
    # A second quick action can reach us before the browser has heard of the first.
    written_at, outdated, written = st.session_state.get("last_update", (0, None, None))
    if before == outdated and time.monotonic() - written_at < 0.5:
        current = written

    stale: Sequence[str] = ()
    if any(_among(name, _DOCUMENT_SETTINGS) for name in changes):
        stale = _DOCUMENT_POINTERS
    elif any(name in TOKEN_SETTINGS for name in changes):
        stale = _TERM_POINTERS
    after = {"corpus": [corpus_reference()]}
    after |= {name: values for name, values in current.items() if not fresh and name not in stale}
    for name, value in changes.items():
        if value is None:
            after.pop(name, None)
        else:
            after[name] = [str(value)] if isinstance(value, str | int) else list(value)

    if _room(after) < min(0, _room(before)):
        st.toast(f"That would make the link longer than {LONGEST_LINK:,} characters: type less.")
        return
    st.session_state["last_update"] = time.monotonic(), before, after
    st.query_params.from_dict(after)


def load(reference: str, **also: Change) -> None:
    """Switch to other texts, keeping only how text is tokenised."""
    kept = {
        name: values for name, values in params().items() if name in (*TOKEN_SETTINGS, "vectors")
    }
    update({"corpus": reference, **kept, **also}, fresh=True)


def for_pages(names: Sequence[str], current: str) -> dict[str, Params]:
    """Each page's parameters: the shared ones, and its own as they were left on these documents."""
    now = {"corpus": [corpus_reference()]} | params()
    shared = {name: values for name, values in now.items() if _among(name, SHARED)}
    documents = {name: values for name, values in now.items() if _among(name, _DOCUMENT_SETTINGS)}
    if st.session_state.get("left_on") != documents:
        st.session_state["left_on"], st.session_state["left"] = documents, {}
    left = st.session_state["left"]
    left[current] = {name: values for name, values in now.items() if name not in shared}
    whole = {name: shared | left.get(name, {}) for name in names}
    return {name: own if _room(own) >= 0 else shared for name, own in whole.items()}


def link(page: str = "", /, **changes: str | int) -> str:
    """A link that assets/app.js completes: to this page if none is named. "" removes a parameter."""
    return f"{'./' if page == 'texts' else page}?{urlencode(changes)}"


def to_reader(document: int, position: int | None = None) -> str:
    place = {} if position is None else {"at": int(position) + 1}
    return link("texts", view="read", doc=int(document) + 1, **place)


def to_concordance(term: str) -> str:
    return link("words", view="concordance", word=term[:200])
