"""From the loaded texts to the tokens that every page works on, by the sidebar's settings."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

import lexiscope
from lexiscope import Corpus
from lexiscope.core.storage.columns import bare_tokens
from lexiscope.core.storage.references import Origin
from lexiscope.core.text.tokens import Tokens

from . import columns, filters, filters_controls, labels, splitting, token_settings, url
from .steps import cached, note, step


@dataclass(frozen=True)
class Texts:
    reference: str
    origin: Origin
    loaded: Corpus
    pieces: Corpus  # after splitting, and with the link's columns
    filter: filters.Filter
    settings: dict[str, Any]  # for `lexiscope.tokenize`
    tokens: Tokens  # of the pieces that pass the filter
    groupings: dict[str, list[str]]
    colour: str | None

    @property
    def corpus(self) -> Corpus:
        return self.tokens.corpus

    @property
    def bare_tokens(self) -> Tokens:
        """For costly work that needs only the words: no new label or column makes it run again."""
        tokens = bare_tokens(self.corpus, self.settings)
        return tokens if tokens is self.tokens else note("same_tokens", "tokens", tokens)

    @property
    def added(self) -> list[str]:
        """The results that are columns."""
        return [
            recipe.name for recipe in columns.known().values() if recipe.name in self.pieces.fields
        ]


def prepared(reference: str, origin: Origin, loaded: Corpus) -> Texts:
    """Each control is drawn before the work that it could make fail."""
    split_box, filter_box, settings_box = (st.sidebar.container() for _ in range(3))
    above_page = st.container(gap="xsmall")
    with split_box:
        how = splitting.controls(loaded)
    with settings_box:
        settings = token_settings.controls(loaded)
    pieces = loaded
    if how["by"] != "files":
        pieces = step("corpus", lexiscope.split, loaded, **how, doing="Splitting the texts")
        with split_box:
            splitting.preview(pieces)
    columns.note_pieces(loaded, pieces)
    with above_page:
        pieces = columns.applied(labels.applied(reference, loaded, pieces))
        # A link may group by a column that would not be offered.
        named = [v for values in url.params().values() for v in values if v in pieces.fields]
        groupings = cached(
            Corpus.groupings, pieces, sorted(set(named)), doing="Reading the columns"
        )
        columns.ask_about_dates(pieces)
        filters.chips(chosen := filters.read(pieces))
    with filter_box:
        colour = filters_controls.controls(pieces, chosen)
    corpus = filters.applied(pieces, chosen, settings)
    tokens = step("tokens", lexiscope.tokenize, corpus, **settings, doing="Reading the words")
    return Texts(reference, origin, loaded, pieces, chosen, settings, tokens, groupings, colour)
