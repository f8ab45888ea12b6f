"""Classify: count listed words, or learn a weight for every word."""

import numpy as np
import polars as pl
import streamlit as st

import lexiscope
from lexiscope import InputError
from lexiscope.core.classification import word_lists
from lexiscope.core.classification.features import FEATURES, removed_negations
from lexiscope.core.classification.labels import Labels, label_columns, thresholds
from lexiscope.core.classification.report import Report, accuracy_and_f1
from lexiscope.core.runtime.arrays import largest
from lexiscope.core.text.passages import Piece

from ..display import charts, controls, markup, tables, vectors
from ..display.markup import BLUE, COLOURS, ORANGE, tag
from ..frame import url
from ..frame.steps import cached, note, quick, step
from ..frame.visit import Halt, loaded_texts
from ..texts import load as loader

ROWS_A_PAGE = 15
# About how many tokens are learned from in a second, with two classes and five folds.
SPEED = 900_000

texts = loaded_texts()
tokens, corpus = texts.tokens, texts.corpus
likely_columns = cached(label_columns, corpus)


def offer_labelled_texts() -> None:
    with st.container(border=True):
        st.markdown(
            "To learn weights, load a table with a column of labels or stars, "
            "or folders such as `pos/` and `neg/`. Or try these:"
        )
        with st.container(horizontal=True), markup.problems():
            for name in ("cafe", "sentences", "movie-reviews"):
                loader.sample_button(name)


def chosen_labels() -> tuple[pl.Series, float | None] | None:
    """The column, and where to cut it if it holds ratings."""
    names = {name: name for name in [*likely_columns, *corpus.fields]}
    if not names:
        return controls.read("label", dict[str, None]().__getitem__, None)
    options = {"": "None"} | names
    column = controls.choice(
        "Label column",
        "label",
        options,
        next(iter(likely_columns), ""),
        resets=("cut", "page"),
        width=190,
    )
    if not column:
        return None
    values, threshold = note("values", f"corpus.fields[{column!r}]", corpus.fields[column]), None
    if cuts := cached(thresholds, values):
        classes = {cut: f"{cut:g} or more, against less" for cut in cuts} | {
            None: "Each value a class"
        }
        threshold = controls.choice("Classes", "cut", classes, cuts[len(cuts) // 2], width=220)
    return values, threshold


def chosen_lists() -> tuple[list[str], list[str]]:
    return (
        controls.word_list("Positive words", "positive", word_lists.POSITIVE),
        controls.word_list("Negative words", "negative", word_lists.NEGATIVE),
    )


def count_view() -> None:
    if not likely_columns:
        offer_labelled_texts()
    with controls.row():
        lists, labelled = chosen_lists(), chosen_labels()
    counted = step("counted", lexiscope.count_words, tokens, *lists)
    scores = note("result", "counted.scores", counted.scores)
    shown = {
        "Positive": f"{(scores > 0).sum():,}",
        "Negative": f"{(scores < 0).sum():,}",
        "Neither": f"{(scores == 0).sum():,}",
    }
    remark = "A document's score is its positive words minus its negative words."
    if labelled:
        with markup.problems():
            labels: Labels = step("labels", lexiscope.make_labels, *labelled)
            if (guesses := counted.guesses(labels)) is None:
                remark += " Its accuracy needs labels with two classes."
            else:
                shown["Accuracy"] = f"{accuracy_and_f1(labels, guesses)[0]:.1%}"
                remark += f" Above 0 predicts “{labels.classes[1]}”, and 0 the commoner class."
    markup.figures(**shown)
    markup.caption(remark)
    markup.show(
        *(
            markup.chip(
                markup.term_link(word), f" {count:,}", colour=BLUE if side == "Positive" else ORANGE
            )
            for word, side, count in counted.entries.rows()
        )
    )
    for column, title, sign in zip(
        st.columns(2, gap="large"), ("Most positive", "Most negative"), (1, -1), strict=True
    ):
        with column:
            st.subheader(title, anchor=False)
            rows = largest(sign * scores, 5)
            tables.ranked(
                texts, rows, title.lower().replace(" ", "-"), Score=scores[rows], exported=False
            )
    every = {
        "Positive words": counted.positive,
        "Negative words": counted.negative,
        "Score": scores,
    }
    tables.downloads(
        "word-counts",
        lambda: tables.documents(texts, range(len(corpus)), **every),
        (len(corpus), 5),
        "Every document's score:",
    )


def learned() -> tuple[Report, tuple[list[str], list[str]]]:
    with (top := controls.row()):
        labelled = chosen_labels()
    if not labelled:
        offer_labelled_texts()
        raise Halt
    with top:
        features = controls.choice("Features", "features", controls.labels_of(FEATURES), width=280)
        with controls.options():
            folds = controls.number("Folds", "folds", 5, 2, 10)
            lists = chosen_lists()
    options: dict = {"listed": lists[0] + lists[1]} if features == "listed" else {}
    if features == "embeddings":
        options["vectors"] = vectors.chosen(tokens).words
    values, threshold = labelled
    classes = len(cached(lexiscope.make_labels, values, threshold).classes)
    work = (
        (
            len(tokens.ids) * FEATURES[features].longest
            + len(corpus) * (300 if features == "embeddings" else 70)
        )
        * folds
        / 5
    )
    seconds = work / SPEED * (1 if classes == 2 else classes)
    report = step(
        "report",
        lexiscope.classify,
        tokens,
        values,
        features=features,
        threshold=threshold,
        folds=folds,
        **options,
        doing="Learning the weights",
        seconds=seconds,
    )
    if kept := sorted(removed_negations(tokens), key=lambda word: (word != "not", len(word), word)):
        markup.caption(
            f"Negations such as “{kept[0]}” are on your stop-word list, but are kept here: they turn meaning round."
        )
    return report, lists


def learn_view() -> None:
    report, lists = learned()
    classes = report.labels.classes
    guesses = quick(
        "guesses",
        step("counted", lexiscope.count_words, tokens, *lists).guesses,
        note("labels", "report.labels", report.labels),
    )
    scores = quick("result", report.against_baselines, guesses)
    left, right = st.columns(2, gap="large")
    with left:
        markup.figures(
            **{"Cross-validated accuracy": f"{report.accuracy:.1%}", "F1": f"{report.f1:.3f}"}
        )
        tables.show(scores, "accuracy", {"Accuracy": lambda row: f"{row['Accuracy']:.1%}"})
    with right:
        cells = report.confusion
        charts.heatmap(
            "confusion",
            cells,
            classes,
            classes,
            ("Prediction", "Label", "Documents"),
            text=cells,
            showscale=False,
            zmin=0,
        )
    st.subheader("The strongest words", anchor=False)
    colours = (ORANGE, BLUE) if len(classes) == 2 else COLOURS * 3
    for first in range(0, len(classes), 2):
        for column, target in zip(
            st.columns(2, gap="large"), range(first, len(classes)), strict=False
        ):
            with column:
                markup.show(markup.chip(classes[target], colour=colours[target]))
                top = cached(report.strongest, target, 12)
                charts.bars(
                    f"strongest-{target + 1}",
                    top["Term"].to_list(),
                    top["Weight"],
                    "Weight",
                    "Term",
                    colour=colours[target],
                )

    def weights() -> pl.DataFrame:
        return pl.concat(
            report.strongest(at, 1000).with_columns(Class=pl.lit(name))
            for at, name in enumerate(classes)
        )

    tables.downloads(
        "strongest-words", weights, (1000 * len(classes), 3), "Each class's 1,000 strongest:"
    )


def explain_view() -> None:
    report, _ = learned()
    with controls.row():
        typed = controls.text(
            "Type a text", "text", placeholder="Or leave this empty to use a document"
        )
        document = controls.document("Document", "doc", corpus, disabled=bool(typed), width=300)
    verdict = quick("verdict", report.explain, typed or document)
    note("result", "verdict.terms", verdict.terms)
    strongest = np.abs(verdict.pushes).max(initial=0) or 1

    def word(piece: Piece) -> markup.Html:
        push = verdict.pushes[piece.position]
        style = markup.tint(BLUE if push > 0 else ORANGE, 0.65 * abs(push) / strongest)
        return markup.link(
            url.to_concordance(piece.text),
            piece.text,
            style=style,
            title=f"{push:+.3f}",
            tabindex="-1",
            dir="",
        )

    markup.show(
        tag("b", f"Prediction: {verdict.guess}. "),
        f"Pr({verdict.target}) = {verdict.probability:.4f}. Words push ",
        markup.chip("towards it", colour=BLUE),
        " or ",
        markup.chip("away", colour=ORANGE),
    )
    left, right = st.columns([3, 2], gap="large")
    with left:
        markup.show(markup.passage(verdict.pieces, word), kind="prose scroll", dir="auto")
        with st.container(border=True):
            markup.formula(verdict.formula)
        if not typed and report.labels.codes[document] >= 0:
            st.caption(
                "This is the final model, which learned from this document. Mistakes are those of a model that did not."
            )
    with right:
        tables.show(
            verdict.terms.head(30), "pushes", tables.term("Term"), whole=lambda: verdict.terms
        )


def listing(frame: pl.DataFrame, name: str, summary: str) -> None:
    with controls.row():
        st.caption(summary, width="stretch")
        shown = controls.pages(len(frame), ROWS_A_PAGE)
    why = {
        "Prediction": lambda row: markup.link(
            url.link(view="explain", doc=row["Number"], text="", page=""), row["Prediction"]
        )
    }
    tables.show(
        frame[shown.start : shown.stop],
        name,
        tables.reader_links(texts) | why,
        whole=lambda: frame,
        whole_height=len(frame),
    )


def mistakes_view() -> None:
    mistakes = step("result", learned()[0].mistakes)
    if mistakes.is_empty():
        raise InputError("There are no mistakes: every held-out document was classified right.")
    listing(
        mistakes,
        "mistakes",
        f"{markup.counted(len(mistakes), 'mistake')}, the most confident first. Select a prediction to see why.",
    )


def predictions_view() -> None:
    predictions = step("result", learned()[0].unlabelled)
    if predictions.is_empty():
        raise InputError("Every document has a label: on the Texts page, add some without one.")
    listing(
        predictions,
        "predictions",
        f"{markup.counted(len(predictions), 'document')} without a label",
    )


controls.tabs(
    {
        "count": ("Count words", count_view),
        "learn": ("Learn the weights", learn_view),
        "explain": ("Explain", explain_view),
        "mistakes": ("Mistakes", mistakes_view),
        "predict": ("Predictions", predictions_view),
    },
    default="learn" if likely_columns else "count",
)
