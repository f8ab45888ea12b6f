"""Texts: load them, and check that they were read right."""

import numpy as np
import plotly.graph_objects as go
import polars as pl
import streamlit as st

import lexiscope
from lexiscope.core.text.passages import Original, Piece
from lexiscope.core.words.frequencies import length_histogram
from lexiscope.pages.common import charts, controls, markup, tables, url
from lexiscope.pages.common.markup import tag
from lexiscope.pages.common.steps import cached, note, step
from lexiscope.pages.common.visit import Texts, enter, loaded_texts
from lexiscope.pages.parts import loader

WORDS_A_PAGE = 600
DOCUMENTS_A_PAGE = 25


def overview() -> None:
    loader.panel(enter().texts)
    texts = loaded_texts()
    tokens = texts.tokens
    markup.figures(
        Documents=f"{len(tokens):,}",
        Tokens=f"{len(tokens.ids):,}",
        Vocabulary=f"{len(tokens.vocabulary):,}",
    )
    loader.left_out(texts.loaded, "left-out")
    ranks = step("result", lexiscope.zipf, tokens)
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("Document lengths", anchor=False)
        lengths_chart(texts)
    with right:
        st.subheader("A few words are most of the text", anchor=False)
        points = go.Scatter(
            x=ranks["Rank"].to_numpy(),
            y=ranks["Count"].to_numpy(),
            mode="markers",
            hovertext=charts.plain(ranks["Term"]),
            hovertemplate="%{hovertext}: %{y:,} times, rank %{x:,}<extra></extra>",
            **charts.links([url.to_concordance(term) for term in ranks["Term"]]),
        )
        x, y = (
            charts.log_axis("Rank", ranks["Rank"]),
            charts.log_axis("Corpus frequency", ranks["Count"]),
        )
        charts.show("zipf", [points], x, y, "Zipf plot: frequency falls with rank", height=280)


def lengths_chart(texts: Texts) -> None:
    bins = cached(length_histogram, texts.tokens, texts.colour)
    bars = [
        go.Bar(
            x=((part["From"] + part["To"]) / 2).to_numpy(),
            y=part["Documents"].to_numpy(),
            width=0.9 * (bins["To"][0] - bins["From"][0] + 1),
            name=charts.plain([group or "Others"])[0],
            marker_color=markup.group_colour(texts, group),
            hovertemplate="%{y:,} with about %{x:,.0f} tokens<extra></extra>",
        )
        for (group,), part in markup.by_colour(texts, bins, "Group")
    ]
    alt = "How many documents have each length"
    charts.show("lengths", bars, "Tokens", "Documents", alt, height=280, barmode="stack")


def read() -> None:
    texts = loaded_texts()
    tokens = texts.tokens
    with controls.row():
        document = controls.document(
            "Document", "doc", texts.corpus, resets=("page", "at"), width=420
        )
    original = Original(tokens, document)
    at = controls.read("at", controls.within(int, 1, original.length), 0) - 1
    note("result", f"corpus.texts[{document}]", None)

    st.html(tag("h3", markup.shortened(texts.corpus.title[document], 200), dir="auto"))
    facts = [(name, values[document]) for name, values in texts.corpus.fields.items()]
    markup.show(
        markup.chip(markup.counted(int(tokens.lengths[document]), "token")),
        *(markup.chip(markup.shortened(f"{name}: {value}")) for name, value in facts[:30] if value),
        " ",
        markup.link(url.link("search", view="similar", doc=document + 1), "More like this"),
    )
    shown = controls.pages(original.length, WORDS_A_PAGE, first=max(at, 0))

    def word(piece: Piece) -> object:
        text = tag("mark", piece.text, data_reveal="true") if piece.position == at else piece.text
        return markup.link(url.to_concordance(piece.text), text, tabindex="-1", dir="")

    markup.show(
        markup.passage(original.pieces(shown.start, shown.stop), word), kind="prose", dir="auto"
    )


def documents() -> None:
    texts = loaded_texts()
    corpus, tokens = texts.corpus, texts.tokens
    rows = controls.pages(len(corpus), DOCUMENTS_A_PAGE)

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
            loader.switch_to(rest, texts.origin.label, keep_view=True, split=None)


enter()
controls.tabs(
    {"load": ("Load", overview), "read": ("Read", read), "list": ("Documents", documents)}
)
