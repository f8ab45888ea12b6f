"""The sidebar: links to the pages, the loaded texts, and the settings that all pages share."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

import lexiscope
from lexiscope import Corpus, InputError
from lexiscope.core.storage import references
from lexiscope.core.text.languages import LEMMA_LANGUAGES, STEMMERS, STOP_LISTS
from lexiscope.core.text.splitting import UNITS
from lexiscope.core.text.tokenizers import TOKENIZERS

from . import controls, markup, uploads, url
from .steps import CACHE, cached, step
from .visit import Texts

_LEMMAS = "lemmas-"
_FILTERED_COLUMNS = 12


def _english_first(options: Mapping[str, str]) -> dict[str | None, str]:
    names = sorted(options, key=lambda name: not options[name].startswith("English"))
    return {None: "None"} | {name: options[name] for name in names}


def links(pages: Mapping[str, Any], current: str) -> None:
    params = url.for_pages(list(pages), current)
    with st.sidebar.container(gap="xxsmall"):
        for name, page in pages.items():
            st.page_link(page, query_params=params[name], width="stretch")


def _splitting() -> dict[str, Any]:
    units = {name: label for name, (label, _) in UNITS.items()}
    chosen: dict[str, Any] = {
        "by": controls.choice("Split into", "split", units, resets=_dependent_on_split())
    }
    if chosen["by"] == "words":
        chosen["words"] = controls.number("Words in a run", "run", 200, 1, 100_000, step=50)
    if chosen["by"] == "headings":
        chosen["heading"] = controls.text("Headings start with", "heading", "CHAPTER")
    return chosen


def _dependent_on_split() -> list[str]:
    """Parameters that name the columns which splitting adds."""
    added = ("source", "position", "section")
    naming = [name for name in ("colour", "by", "label") if url.get(name) in added]
    return [*naming, *(url.FILTER + column for column in added)]


def _token_settings() -> dict[str, Any]:
    stop_words = controls.choice("Stop words", "stop", _english_first(STOP_LISTS))
    reducers = {name: f"{label} stems" for name, label in STEMMERS.items()}
    reducers |= {
        _LEMMAS + name: f"{name.replace('-', ' ').title()} lemmas" for name in LEMMA_LANGUAGES
    }
    reducer = controls.choice("Stemming", "stem", _english_first(reducers)) or ""
    lowercase = controls.switch("Lower-case", "lower", True)
    with st.expander("More settings"):
        tokenizer = controls.choice("Tokeniser", "tokenizer", controls.labels_of(TOKENIZERS))
        own = controls.word_list(
            "Your own stop words", "own_stop", long=True, placeholder="said, mr"
        )
    lemmas = reducer.removeprefix(_LEMMAS) if reducer.startswith(_LEMMAS) else None
    return {
        "stop_words": stop_words,
        "extra_stop_words": own,
        "stem": None if lemmas else reducer or None,
        "lemmas": lemmas,
        "lowercase": lowercase,
        "tokenizer": tokenizer,
    }


def _filter_and_colour(groupings: dict[str, list[str]]) -> tuple[dict[str, list[str]], str | None]:
    named = [name.removeprefix(url.FILTER) for name in url.params() if name.startswith(url.FILTER)]
    for column in set(named) - set(groupings):
        url.report_invalid(url.FILTER + column)
    if not groupings:
        return {}, controls.read("colour", dict[str, None]().__getitem__, None)
    with st.expander("Filter and colour", expanded=bool(named)):
        colour = controls.choice(
            "Colour by", "colour", {None: "Nothing"} | {c: c for c in groupings}
        )
        offered = [c for at, c in enumerate(groupings) if at < _FILTERED_COLUMNS or c in named]
        chosen = {
            column: controls.several(
                markup.literal(column), url.FILTER + column, groupings[column], placeholder="All"
            )
            for column in offered
        }
    return {column: values for column, values in chosen.items() if values}, colour


def texts_and_settings() -> Texts | None:
    """None, with the reason on the page, if the link's texts can't be had."""
    summary, split_box, filter_box, settings_box, kept_box = (
        st.sidebar.container() for _ in range(5)
    )
    with split_box:
        splitting = _splitting()
    with settings_box:
        token_settings = _token_settings()
    reference = url.corpus_reference()
    try:
        # Asked on every run, so that deleted or expired texts are not served from memory.
        origin = references.describe(reference)
        pieces = loaded = step(
            "corpus", lexiscope.open_corpus, reference, doing="Loading the texts"
        )
    except InputError as error:
        markup.problem(error)
        st.button("Open the news sample", on_click=url.load, args=("news",))
        return None

    def after_deleting() -> None:
        CACHE.forget(loaded)
        url.load("news")

    if origin.kind != "sample":
        with kept_box:
            uploads.where_kept(reference, "These texts", after_deleting)
    try:
        if splitting["by"] != "files":
            pieces = step(
                "corpus", lexiscope.split, loaded, **splitting, doing="Splitting the texts"
            )
        groupings = cached(Corpus.groupings, pieces)
        with filter_box:
            only, colour = _filter_and_colour(groupings)
        corpus = step("corpus", pieces.where, only) if only else pieces
        tokens = step(
            "tokens", lexiscope.tokenize, corpus, **token_settings, doing="Reading the words"
        )
    except InputError as error:
        markup.problem(error)
        return None

    size = f"{len(corpus):,} of " * bool(only) + markup.counted(len(pieces), "document")
    with summary.container(border=True):
        name = markup.tag("b", markup.shortened(origin.label, 60), dir="auto")
        markup.show(
            name,
            markup.Html("<br>"),
            markup.tag("small", f"{size} · {markup.counted(len(tokens.ids), 'token')}"),
        )
    return Texts(reference, origin, loaded, pieces, only, tokens, groupings, colour)
