"""The simplest classifier: positive words minus negative words."""

from typing import Any

import numpy as np
import polars as pl
import streamlit as st

import lexiscope
from lexiscope.core.classification.scores import Scores
from lexiscope.core.classification.word_lists import WordCount
from lexiscope.core.runtime.arrays import largest
from lexiscope.core.text import patterns

from ..display import controls, markup, tables
from ..display.markup import BLUE, ORANGE
from ..frame import columns, url
from ..frame.steps import cached, note, step
from ..frame.texts import Texts
from . import classes
from .parameters import LEXICON, NEGATIVE, POSITIVE

_WORDS_SHOWN = 20


def extremes(texts: Texts, scores: np.ndarray, name: str, middle: float = 0) -> None:
    """The documents furthest to each side of the middle. No other is listed on that side."""
    for column, side, sign in zip(
        st.columns(2, gap="large"), ("positive", "negative"), (1, -1), strict=True
    ):
        with column:
            st.subheader(f"Most {side}", anchor=False)
            rows = largest(leaning := sign * (scores - middle), 5)
            if len(rows := rows[leaning[rows] > 0]):
                tables.ranked(texts, rows, f"most-{side}", exported=False, **{name: scores[rows]})
            else:
                st.caption(f"No document is {side}.")


def agreement(scores: Scores) -> dict[str, str]:
    return {
        "Accuracy": f"{scores.accuracy:.1%}",
        "Balanced accuracy": f"{scores.balanced_accuracy:.1%}",
    }


def baseline(scores: Scores) -> str:
    return (
        f"Always guessing the commoner class gets {scores.baseline.accuracy:.1%}, and 50% balanced."
    )


def _against_labels(
    counted: WordCount, chosen: classes.Chosen, place: Any
) -> tuple[dict[str, str], str]:
    labels = chosen.labels()
    if len(labels.classes) != 2:
        return {}, "Its accuracy needs labels with two classes."
    with place:
        proposed = cached(counted.positive_class, labels)
        if picked := classes.positive_class(labels, proposed):
            labels = step("labels", labels.with_positive, picked)
    scores = step("scores", counted.against, labels)
    assert scores is not None
    said = f"Above 0 predicts “{picked or proposed}”, and 0 the commoner class."
    return agreement(scores), f"{said} {baseline(scores)} {classes.skipped(labels)}"


def _entries(entries: pl.DataFrame) -> None:
    def chip(row: tables.Row) -> markup.Html:
        weight = f" × {row['Weight']:g}" if "Weight" in row else ""
        word = markup.link(url.to_word(row["Word"]), markup.shortened(row["Word"]))
        colour = BLUE if row["List"] == "Positive" else ORANGE
        return markup.chip(word, f" {row['Count']:,}{weight}", colour=colour)

    is_long = len(entries) > 2 * _WORDS_SHOWN
    if is_long:
        entries = entries.sort("List", "Count", descending=True, maintain_order=True)
    shown = entries.group_by("List", maintain_order=True).head(_WORDS_SHOWN) if is_long else entries
    markup.show(*map(chip, shown.iter_rows(named=True)))
    if is_long:
        tables.downloads(
            "listed-words", lambda: entries, entries.shape, "The commonest are shown. All:"
        )


def show(texts: Texts) -> None:
    with (row := controls.row()):
        lexicon = LEXICON.control(width=250)
    chosen = classes.chosen(texts, row)
    options: dict[str, Any] = {"lexicon": lexicon}
    if lexicon:
        counted = step("counted", lexiscope.count_lexicon, texts.bare_tokens, lexicon)
        said = "A document's score is the sum of its words' weights, from -4 to 4 (Hutto and Gilbert, 2014)."
    else:
        with controls.row():
            lists = [each.entries_control(help=patterns.HELP) for each in (POSITIVE, NEGATIVE)]
        options = dict(zip(("positive", "negative"), lists, strict=True))
        counted = step("counted", lexiscope.count_words, texts.bare_tokens, *lists)
        said = "A document's score is its positive words minus its negative words."
    scores = note("result", "counted.scores", counted.scores)
    sides = {"Positive": scores > 0, "Negative": scores < 0, "Neither": scores == 0}
    figures = {name: f"{side.sum():,}" for name, side in sides.items()}
    if chosen:
        with markup.problems():
            checked, more_said = _against_labels(counted, chosen, row)
            figures, said = figures | checked, f"{said} {more_said}"
        classes.more(chosen, row)
    if not lexicon and sides["Neither"].mean() > 0.5:
        said += " Most documents have none of these few words: list more, or count VADER's words."
    markup.figures(**figures)
    markup.caption(said)
    _entries(counted.entries)
    extremes(texts, scores, "Score")
    columns.add_button("word-score", "word score", **options)
    every = {
        "Positive words": counted.positive,
        "Negative words": counted.negative,
        "Score": scores,
    }
    tables.downloads(
        "word-counts",
        lambda: tables.with_own_columns(tables.documents(texts, range(len(scores)), **every)),
        (len(scores), 5),
        "Every document's score:",
    )
    if not classes.likely_columns(texts):
        classes.offer_labelled_texts()
