"""The sidebar's settings for reading words."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from lexiscope import Corpus
from lexiscope.core.text.languages import LEMMA_LANGUAGES, STEMMERS, STOP_LISTS
from lexiscope.core.text.tokenizers import TOKENIZERS

from ..display.controls import Choice, Switch, WordList, labels_of
from .parameters import Stage
from .shared import declare

_LEMMAS = "lemmas-"
_SETTING: dict[str, Any] = {"decides": Stage.TOKENS, "outlives_texts": lambda _: True}


def _english_first(options: Mapping[str, str]) -> dict[str | None, str]:
    names = sorted(options, key=lambda name: not options[name].startswith("English"))
    return {None: "None"} | {name: options[name] for name in names}


_REDUCERS = {name: f"{label} stems" for name, label in STEMMERS.items()} | {
    _LEMMAS + name: f"{name.replace('-', ' ').title()} lemmas" for name in LEMMA_LANGUAGES
}

STOP = declare(Choice("stop", "Stop words", _english_first(STOP_LISTS), **_SETTING))
STEM = declare(Choice("stem", "Stemming", _english_first(_REDUCERS), **_SETTING))
LOWER = declare(Switch("lower", "Lower-case", True, **_SETTING))
TOKENIZER = declare(Choice("tokenizer", "Tokeniser", labels_of(TOKENIZERS), **_SETTING))
OWN_STOP = declare(WordList("own_stop", "Your own stop words", **_SETTING))


def controls(corpus: Corpus) -> dict[str, Any]:
    """The options for `lexiscope.tokenize`."""
    stop_words, reducer, lowercase = STOP.control(), STEM.control() or "", LOWER.control()
    with st.expander("More settings"):
        tokenizer = TOKENIZER.control()
        own = OWN_STOP.entries_control(placeholder="said, mr")
    lemmas = reducer.removeprefix(_LEMMAS) if reducer.startswith(_LEMMAS) else None
    return {
        "stop_words": stop_words,
        "extra_stop_words": own,
        "stem": None if lemmas else reducer or None,
        "lemmas": lemmas,
        "lowercase": lowercase,
        "tokenizer": tokenizer,
    }
