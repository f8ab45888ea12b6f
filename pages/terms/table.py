"""The document-term table."""

import numpy as np
import streamlit as st

import lexiscope
from lexiscope.core.storage import exports
from lexiscope.core.terms.weights import Table

from ..display import tables
from ..frame import url
from ..frame.texts import Texts
from .cells import explain, selected_cell, shown_window


def show(texts: Texts, table: Table) -> None:
    window = shown_window(texts, table)
    document, term = selected_cell(texts, table, window)

    def select() -> None:
        for row, name in st.session_state["cell"]["selection"]["cells"]:
            if name in window.terms:
                url.update({"doc": window.rows[row] + 1, "term": name})

    visible = document in window.rows and term in window.terms
    cells = [(document - window.rows.start, term)] * visible
    st.session_state["cell"] = {"selection": {"rows": [], "columns": [], "cells": cells}}
    titles = texts.corpus.title[window.rows.start : window.rows.stop]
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
    rows, terms = (range(len(texts.corpus)), table.terms) if is_small else window[:2]
    tables.downloads(
        "weights",
        lambda: tables.labelled(
            lexiscope.window(table, rows, terms), texts.corpus.title[rows.start : rows.stop], terms
        ),
        (len(rows), len(terms) + 1),
        "" if is_small else "CSV and Excel hold the cells shown.",
        zips={
            "Whole sparse matrix": lambda: exports.sparse_zip(
                table.matrix, texts.corpus.title, table.counts.vocabulary
            )
        },
    )
    explain(texts, table, document, term)
