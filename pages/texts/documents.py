"""The list of documents."""

import numpy as np
import polars as pl
import streamlit as st

from ..display import tables
from ..display.controls import Pages
from ..frame.parameters import Stage
from ..frame.steps import note
from ..frame.visit import loaded_texts
from . import load
from .parameters import declare

DOCUMENTS_A_PAGE = 25

PAGE = declare(Pages("page", "Page of the list", views=("list",), depends_on=(Stage.DOCUMENTS,)))


def show() -> None:
    texts = loaded_texts()
    corpus, tokens = texts.corpus, texts.tokens
    rows = PAGE.control(len(corpus), DOCUMENTS_A_PAGE)

    def listing(rows: range, text: pl.Series) -> pl.DataFrame:
        own = tables.documents(texts, np.array(rows), Tokens=tokens.lengths[rows], Text=text)
        part = slice(rows.start, rows.stop)
        return own.with_columns(
            v[part].alias(f"{n} " if n in own else n) for n, v in corpus.fields.items()
        )

    frame = listing(rows, corpus.text[rows.start : rows.stop].str.slice(0, 90))
    note("result", f"corpus.titles[{rows.start}:{rows.stop}]", None)
    tables.show(
        frame[:, :14],
        "documents",
        tables.reader_links(texts),
        whole=lambda: listing(range(len(corpus)), corpus.text),
        whole_height=len(corpus),
    )
    with st.popover("Remove documents", icon=":material/playlist_remove:"):
        titles = {row: f"{row + 1}. {corpus.title[row][:90]}" for row in rows}
        chosen = st.multiselect(
            "From this page of the list", list(titles), format_func=titles.__getitem__
        )
        if st.button("Remove", disabled=not chosen):
            rest = texts.pieces.without(texts.pieces.rows_where(texts.only)[chosen])
            load.switch_to(rest, texts.origin.label, keep_view=True, split=None)
