"""What one run of a page knows."""

import runpy
from collections.abc import Hashable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lexiscope import Corpus
from lexiscope.core.storage.references import Origin
from lexiscope.core.text.tokens import Tokens

from .site import ROOT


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


@dataclass
class Visit:
    # One place for all progress, so that showing it moves nothing else on the page.
    progress: DeltaGenerator
    texts: Texts | None = None
    invalid: dict[str, str] = field(default_factory=dict)
    in_use: set[Hashable] = field(default_factory=set)
    # The Python panel's lines, and the variable that stands for each value in them.
    script: list[str] = field(default_factory=list)
    variables: list[tuple[str, Any]] = field(default_factory=list)
    # Code that does the same with another library.
    equivalent: str | None = None


class Halt(Exception):
    """The page has said what it waits for, and ends here."""


CURRENT: ContextVar[Visit] = ContextVar("visit")


def enter() -> Visit:
    """Every page starts here. On a fresh server, a deep link runs its page without app.py."""
    if CURRENT.get(None) is None:
        runpy.run_path(str(ROOT / "app.py"))
        st.stop()
    return CURRENT.get()


def loaded_texts() -> Texts:
    if (texts := enter().texts) is None:
        raise Halt
    return texts
