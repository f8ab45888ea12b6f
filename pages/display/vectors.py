"""Choosing word vectors. The page and the URL always name the ones in use."""

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import polars as pl
import streamlit as st

import lexiscope
from lexiscope import InputError
from lexiscope.core.embeddings.training import ENOUGH_TOKENS, TRAINERS
from lexiscope.core.models import catalogue as known
from lexiscope.core.storage import references, store
from lexiscope.core.text.tokens import Tokens

from ..frame import uploads, url
from ..frame.shared import VECTORS
from ..frame.steps import PATIENCE_SECONDS, note, progress_bar, step
from ..frame.visit import Halt
from . import controls, markup, tables

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

_OWN_FILE = "To use a word2vec or GloVe file of your own, upload it under Word vectors."


class Chosen(NamedTuple):
    words: "KeyedVectors"
    documents: np.ndarray | None = None  # only doc2vec has its own


def _label(name: str) -> str:
    if name in TRAINERS:
        return TRAINERS[name]
    if store.is_stored(name):
        return "Uploaded vectors"
    return (
        known.catalogue()[name].label if name in known.catalogue() else markup.shortened(name, 40)
    )


def _open(name: str) -> "KeyedVectors":
    return step(
        "vectors", lexiscope.open_vectors, name, doing=f"Fetching {markup.literal(_label(name))}"
    )


def _settle_on_default() -> None:
    """Put the default in the URL or, if it can't be had, the fallback."""
    name = known.DEFAULT_VECTORS
    try:
        with progress_bar("Fetching the Google News vectors, once"):
            known.open_vectors(name)
    except InputError:
        name = known.FALLBACK_VECTORS
    st.session_state["fell_back"] = name == known.FALLBACK_VECTORS
    url.update({"vectors": name})


def _retry() -> None:
    known.forget_failures()
    url.update({"vectors": None})


def _upload() -> None:
    file = controls.uploader(
        "Or upload word2vec (text or binary) or GloVe vectors", key="vector_file"
    )
    if file and st.button("Use this file"):
        try:
            with progress_bar("Reading the vectors"):
                saved = references.save_vectors(
                    known.read_vectors(file.getvalue(), file.name), file.name
                )
        except InputError as error:
            markup.problem(error)
        else:
            url.update({"vectors": uploads.remember(saved)})
            st.rerun()


def _catalogue() -> None:
    rows = [
        (s.label, s.words, s.dimensions, s.download_mb, s.language, s.licence)
        for s in known.catalogue().values()
    ]
    columns = {
        "Vectors": str,
        "Words": int,
        "Dimensions": int,
        "Download, MB": int,
        "Language": str,
        "Licence": str,
    }
    tables.show(pl.DataFrame(rows, columns, orient="row"), "word-vectors")


def _chooser(name: str) -> None:
    key = "vectors_choice"
    options = list(dict.fromkeys([*known.catalogue(), *TRAINERS, name]))
    st.session_state[key] = name
    st.selectbox(
        "Vectors",
        options,
        format_func=_label,
        key=key,
        on_change=lambda: url.update({"vectors": st.session_state[key], "lasso": None}),
    )
    _upload()
    with st.expander("Sizes, languages and licences"):
        _catalogue()


def _trained(name: str, tokens: Tokens) -> Chosen:
    if len(tokens.ids) < ENOUGH_TOKENS:
        st.caption(
            f"These texts have {len(tokens.ids):,} tokens. Vectors need about {ENOUGH_TOKENS:,} or "
            "more to mean much, so treat these as a demonstration."
        )
    seconds = max(len(tokens.ids), min(30 * len(tokens.ids), 700_000)) / (
        180_000 if name == "word2vec" else 40_000
    )
    trained = step(
        "trained",
        lexiscope.train_vectors,
        tokens,
        name,
        doing=f"Training {name}",
        seconds=seconds + PATIENCE_SECONDS + 0.1,
    )
    return Chosen(note("vectors", "trained.words", trained.words), trained.documents)


def _fetched(name: str) -> Chosen:
    entry = known.catalogue().get(name)
    automatic = name in (known.DEFAULT_VECTORS, known.FALLBACK_VECTORS)
    if entry and not automatic and not known.is_ready(name):
        st.markdown("This server does not have these vectors yet.")
        if not st.button(f"Download {entry.download_mb:,.0f} MB", type="primary"):
            raise Halt
    try:
        return Chosen(_open(name))
    except InputError as error:
        markup.problem(f"{error} {_OWN_FILE}")
        st.button("Try the default vectors again", on_click=_retry)
        raise Halt from error


def chosen(tokens: Tokens, place: Any = None) -> Chosen:
    """`place` is a row of controls to put the chooser in."""
    if not VECTORS.read():
        _settle_on_default()
    name = VECTORS.read() or known.DEFAULT_VECTORS
    with place or st.container(), controls.options(markup.literal(f"Word vectors: {_label(name)}")):
        _chooser(name)
    if name == known.FALLBACK_VECTORS and st.session_state.get("fell_back"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(
                "The Google News vectors could not be downloaded, so these stand in.",
                width="content",
            )
            st.button("Try again", on_click=_retry, type="tertiary", icon=":material/refresh:")
    if name in TRAINERS:
        return _trained(name, tokens)
    if store.is_stored(name):
        uploads.where_kept(name, "These vectors", lambda: url.update({"vectors": None}))
        return Chosen(
            step("vectors", lexiscope.open_stored_vectors, name, doing="Loading the vectors")
        )
    return _fetched(name)
