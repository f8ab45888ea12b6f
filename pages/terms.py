"""Terms: the document-term table, as counts or TF-IDF."""

from typing import Any, NamedTuple

import numpy as np
import polars as pl
import streamlit as st

import lexiscope
from lexiscope.core.storage import exports
from lexiscope.core.terms import views as term_views
from lexiscope.core.terms.weights import IDF, NORMS, TF, Table
from lexiscope.pages.common import charts, controls, markup, tables, url
from lexiscope.pages.common.markup import tag
from lexiscope.pages.common.steps import cached, quick, step
from lexiscope.pages.common.visit import enter, loaded_texts

USUAL = dict.fromkeys(
    ["tf", "idf", "norm", "shortest", "longest", "min_df", "max_df", "term", "term_page"]
)
PRESETS: dict[str, dict[str, str | None]] = {
    "Counts": USUAL | {"idf": "none", "tokenizer": None},
    "Textbook": USUAL | {"tokenizer": None},
    "scikit-learn": USUAL
    | dict.fromkeys(url.TOKEN_SETTINGS)
    | {"idf": "smooth", "norm": "l2", "tokenizer": "sklearn"},
}
WHOLE_UP_TO = (30, 60)
WINDOW = (8, 25)
VOCABULARY_A_PAGE = 50

texts = loaded_texts()
tokens, corpus = texts.tokens, texts.corpus


def presets() -> None:
    def is_on(preset: dict[str, str | None]) -> bool:
        return all(url.get(n) == value for n, value in preset.items() if not n.startswith("term"))

    def apply() -> None:
        if chosen := st.session_state["preset"]:
            url.update(PRESETS[chosen])

    st.session_state["preset"] = next((name for name in PRESETS if is_on(PRESETS[name])), None)
    st.segmented_control(
        "Weights", list(PRESETS), key="preset", on_change=apply, label_visibility="collapsed"
    )


def weighted_table() -> Table:
    resets = ("term", "term_page")
    with controls.row():
        presets()
        with controls.options():
            tf = controls.choice("Term frequency (tf)", "tf", controls.labels_of(TF), resets=())
            idf = controls.choice(
                "Inverse document frequency (idf)",
                "idf",
                controls.labels_of(IDF),
                "plain",
                resets=(),
            )
            norm = controls.choice("Normalisation", "norm", controls.labels_of(NORMS), resets=())
            with controls.row():
                shortest = controls.number("Shortest n-gram", "shortest", 1, 1, 5, resets=resets)
                longest = controls.number("Longest n-gram", "longest", 1, 1, 5, resets=resets)
            min_df = controls.number(
                "In at least this many documents", "min_df", 1, 1, 10**6, resets=resets
            )
            max_df = controls.number(
                "In at most this share of them", "max_df", 1.0, 0.0, 1.0, step=0.05, resets=resets
            )
        st.caption(
            f"tf: {TF[tf].label} · idf: {IDF[idf].label} · normalisation: {NORMS[norm].label}"
        )
    limits: dict[str, Any] = {
        "ngrams": (shortest, max(shortest, longest)),
        "min_df": min_df,
        "max_df": max_df,
    }
    counts = step("counts", lexiscope.count_terms, tokens, **limits, doing="Counting terms")
    table = step("table", lexiscope.weigh_counts, counts, tf=tf, idf=idf, norm=norm)
    enter().equivalent = cached(term_views.scikit_learn_call, tokens, table.weighting, **limits)
    if len(corpus) == 1 and idf == "plain":
        markup.problem(
            "With one document every idf is ln 1 = 0: choose Counts, or split the text in the sidebar."
        )
    return table


class Window(NamedTuple):
    rows: range
    terms: list[str]
    values: np.ndarray


def shown_window() -> Window:
    height, width = (
        n if n <= most else part
        for n, most, part in zip(table.matrix.shape, WHOLE_UP_TO, WINDOW, strict=True)
    )
    is_whole = (height, width) == table.matrix.shape
    first = controls.read("doc", controls.within(int, 1, len(corpus)), 1) - 1
    if is_whole:
        rows, terms = range(height), table.terms
    else:
        with controls.row():
            columns, order = term_filter("weight")
            rows = controls.pages(len(corpus), height, first=first, label="Documents")
            part = controls.pages(len(columns), width, "term_page", label="Terms")
        chosen = term_views.first_terms(table, columns, order, rows, part.stop)[part.start :]
        terms = table.counts.vocabulary.gather(chosen).to_list()
    return Window(rows, terms, quick("result", lexiscope.window, table, rows, terms))


def term_filter(usual_order: str) -> tuple[np.ndarray, str]:
    contains = controls.text(
        "Terms containing", "contains", placeholder="fire, police", resets=("term_page",), width=150
    )
    order = controls.choice(
        "Order terms by",
        "order",
        term_views.TERM_ORDERS | {"weight": "Weight here"},
        usual_order,
        resets=("term_page",),
        width=170,
    )
    return cached(term_views.matching_terms, table, contains), order


def selected_cell(window: Window) -> tuple[int, str]:
    """The URL's cell or, to start with, the first document's heaviest."""

    def known(term: str) -> str:
        return {True: term}[table.counts.find([term])[0] >= 0]

    document = controls.read("doc", controls.within(int, 1, len(corpus)), window.rows.start + 1) - 1
    heaviest = window.values[
        document - window.rows.start if document in window.rows else 0
    ].argmax()
    return document, controls.read("term", known, window.terms[heaviest])


def explain(document: int, term: str) -> None:
    with st.container(border=True):
        markup.show(tag("b", markup.term_link(term), " in ", markup.document_link(texts, document)))
        markup.formula(
            term_views.explain_weight(table, document, table.counts.find([term])[0]), across=True
        )


def table_view() -> None:
    window = shown_window()
    document, term = selected_cell(window)

    def select() -> None:
        for row, name in st.session_state["cell"]["selection"]["cells"]:
            if name in window.terms:
                url.update({"doc": window.rows[row] + 1, "term": name})

    visible = document in window.rows and term in window.terms
    cells = [(document - window.rows.start, term)] * visible
    st.session_state["cell"] = {"selection": {"rows": [], "columns": [], "cells": cells}}
    titles = corpus.title[window.rows.start : window.rows.stop]
    tables.grid(
        window.values,
        titles,
        window.terms,
        "Weights by document and term",
        key="cell",
        on_select=select,
        selection_mode="single-cell",
    )
    is_small = (
        np.prod(table.matrix.shape) <= 5_000_000 and table.matrix.shape[1] < exports.EXCEL_COLUMNS
    )
    rows, terms = (range(len(corpus)), table.terms) if is_small else window[:2]
    tables.downloads(
        "weights",
        lambda: tables.labelled(
            lexiscope.window(table, rows, terms), corpus.title[rows.start : rows.stop], terms
        ),
        (len(rows), len(terms) + 1),
        "" if is_small else "CSV and Excel hold the cells shown.",
        zips={
            "Whole sparse matrix": lambda: exports.sparse_zip(
                table.matrix, corpus.title, table.counts.vocabulary
            )
        },
    )
    explain(document, term)


def heatmap_view() -> None:
    window = shown_window()
    titles = corpus.title[window.rows.start : window.rows.stop]
    targets = [[url.link(doc=row + 1, term=term) for term in window.terms] for row in window.rows]
    charts.heatmap(
        "weights",
        window.values,
        titles,
        window.terms,
        ("Term", "Document", "Weight"),
        targets=targets,
    )
    explain(*selected_cell(window))


def top_terms_view() -> None:
    rows = controls.pages(len(corpus), WINDOW[0] if len(corpus) > WHOLE_UP_TO[0] else len(corpus))
    top = quick("result", lexiscope.top_terms, table, rows, 8)

    def chips(row: tables.Row) -> markup.Html:
        own = top.filter(pl.col("document") == row["Number"] - 1).select("term", "weight").rows()
        return markup.joined(
            markup.chip(markup.term_link(t), " ", tag("small", tables.rounded(w))) for t, w in own
        )

    def every_document() -> pl.DataFrame:
        found = lexiscope.top_terms(table, range(len(corpus)), 8)
        return tables.documents(
            texts, found["document"].to_numpy(), Term=found["term"], Weight=found["weight"]
        )

    frame = tables.documents(texts, rows, **{"Top terms": ""})
    draw = tables.reader_links(texts) | {"Top terms": chips}
    tables.show(frame, "top-terms", draw, whole=every_document, whole_height=8 * len(corpus))


def vocabulary_view() -> None:
    with controls.row():
        columns, order = term_filter("frequency")
        part = controls.pages(len(columns), VOCABULARY_A_PAGE, "term_page")

    def terms(count: int) -> pl.Series:
        return table.counts.vocabulary.gather(
            term_views.first_terms(table, columns, order, range(len(corpus)), count)
        )

    tables.show(
        quick(
            "result", lexiscope.vocabulary_table, table, terms(part.stop)[part.start :].to_list()
        ),
        "vocabulary",
        tables.term("Term"),
        whole=lambda: lexiscope.vocabulary_table(table, terms(len(columns)).to_list()),
        whole_height=len(columns),
    )


table = weighted_table()
controls.tabs(
    {
        "table": ("Table", table_view),
        "heatmap": ("Heatmap", heatmap_view),
        "top": ("Top terms", top_terms_view),
        "vocabulary": ("Vocabulary", vocabulary_view),
    }
)
