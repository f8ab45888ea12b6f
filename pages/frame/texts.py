"""From the loaded texts to the tokens that every page works on, by the sidebar's settings."""

from dataclasses import dataclass

import streamlit as st

import lexiscope
from lexiscope import Corpus
from lexiscope.core.storage.references import Origin
from lexiscope.core.text.tokens import Tokens

from . import filters, splitting, token_settings
from .steps import cached, step


@dataclass(frozen=True)
class Texts:
    reference: str
    origin: Origin
    loaded: Corpus
    pieces: Corpus  # after splitting
    only: dict[str, list[str]]
    tokens: Tokens  # of the pieces that pass the filter
    groupings: dict[str, list[str]]
    colour: str | None

    @property
    def corpus(self) -> Corpus:
        return self.tokens.corpus


def prepared(reference: str, origin: Origin, loaded: Corpus) -> Texts:
    """All the controls are drawn before any work that could be refused."""
    split_box, filter_box, settings_box = (st.sidebar.container() for _ in range(3))
    with split_box:
        how = splitting.controls()
    with settings_box:
        settings = token_settings.controls(loaded)
    pieces = loaded
    if how["by"] != "files":
        pieces = step("corpus", lexiscope.split, loaded, **how, doing="Splitting the texts")
    groupings = cached(Corpus.groupings, pieces)
    with filter_box:
        only, colour = filters.controls(groupings)
    corpus = step("corpus", pieces.where, only) if only else pieces
    tokens = step("tokens", lexiscope.tokenize, corpus, **settings, doing="Reading the words")
    return Texts(reference, origin, loaded, pieces, only, tokens, groupings, colour)
