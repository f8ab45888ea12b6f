"""Words: how often, where and with what they occur, and how a text is taken apart."""

import numpy as np
import plotly.graph_objects as go
import polars as pl
import streamlit as st

import lexiscope
from lexiscope import InputError
from lexiscope.core.words.association import MEASURES
from lexiscope.core.words.concordance import SORT_ORDERS
from lexiscope.core.words.frequencies import typical_words

from ..display import charts, controls, markup, tables
from ..display.documents import document_link
from ..display.markup import BLUE, ORANGE, tag
from ..frame import url
from ..frame.steps import cached, quick, step
from ..frame.visit import loaded_texts
from . import anatomy

LINES_A_PAGE = 20
MOST_FOLLOWED = 6

texts = loaded_texts()
tokens, corpus = texts.tokens, texts.corpus


def frequencies() -> None:
    lengths = {1: "Words", 2: "Pairs", 3: "Triples", 4: "Runs of 4"}
    with controls.row():
        n = controls.choice("Count", "n", lengths, buttons=True, label_visibility="collapsed")
        hide = not tokens.analyzer.stop_words and controls.switch(
            "Hide English stop words", "hide", len(tokens.ids) > 500
        )
    top = step(
        "result",
        lexiscope.top_ngrams,
        tokens,
        n,
        1000,
        "english" if hide else None,
        doing="Counting",
    )
    left, right = st.columns(2, gap="large")
    with left:
        charts.bars(
            "top-terms", top["Term"][:20].to_list(), top["Count"][:20], "Corpus frequency", "Term"
        )
    with right:
        cloud(top.head(100 // n))
    with st.expander("As a table"):
        tables.show(top.head(100), "frequencies", tables.term("Term"), whole=lambda: top)


def cloud(top: pl.DataFrame) -> None:
    """Type sized by the root of the count, the largest in the middle."""
    words = [
        markup.link(
            url.to_concordance(term),
            markup.shortened(term, 40),
            title=f"{count:,} times",
            style=f"font-size:{0.55 + 2.6 * (count / top['Count'][0]) ** 0.5:.2f}rem",
        )
        for term, count in top.select("Term", "Count").rows()
    ]
    with st.container(key="chart-word-cloud", gap=None):
        markup.show(*words[1::2][::-1], *words[::2], kind="cloud")
        charts.save_buttons("word-cloud", "cloud")


def dispersion() -> None:
    with controls.row():
        words = controls.word_list(
            "Words or phrases, with commas between", "words", cached(typical_words, tokens)
        )
        columns = {None: "Documents"} | {name: name for name in texts.groupings}
        column = controls.choice("Across", "by", columns, texts.colour, width=200)
    if len(words) > MOST_FOLLOWED:
        raise InputError(f"A chart can follow {MOST_FOLLOWED} words: remove some.")
    summary, by_group, along_text = step("result", lexiscope.spread, tokens, words, column)
    groups = by_group["Group"][: len(by_group) // len(words)]
    kind = go.Bar if len(groups) <= 12 else go.Scatter
    traces = [
        kind(
            y=part["Per 10,000 words"].to_numpy(),
            name=charts.plain(word)[0],
            hovertext=charts.plain(groups),
            hovertemplate="%{hovertext}: %{y:,.2f}",
        )
        for word, part in by_group.group_by("Word", maintain_order=True)
    ]
    across = {
        "title": charts.plain([column or "Documents"])[0],
        **charts.ticks(groups, 20, every=-(-len(groups) // 20)),
    }
    charts.show(
        "frequency",
        traces,
        across,
        "Per 10,000 words",
        "How often each word occurs in each group",
        showlegend=True,
    )
    tables.downloads("frequency-by-group", lambda: by_group, by_group.shape)
    st.subheader("From the first word to the last", anchor=False)
    strips = go.Heatmap(
        z=np.sqrt(along_text / along_text.max(axis=1, keepdims=True).clip(1)),
        x=(np.arange(along_text.shape[1]) + 0.5) * 100 / along_text.shape[1],
        text=along_text,
        hovertemplate="%{text} around %{x:.0f}%<extra></extra>",
        colorscale=charts.SHADES,
        zmin=0,
        zmax=1,
        showscale=False,
        ygap=6,
    )
    down = {"title": "Word", "autorange": "reversed", "zeroline": False, **charts.ticks(words)}
    charts.show(
        "dispersion",
        [strips],
        "Position in the texts, %",
        down,
        "Where each word occurs",
        height=100 + 34 * len(words),
    )
    tables.show(summary, "dispersion", tables.term("Word"))


def concordance() -> None:
    with controls.row():
        phrase = controls.text(
            "Word or phrase", "word", cached(typical_words, tokens)[0], icon=":material/search:"
        )
        sort = controls.choice("Sort by", "sort", SORT_ORDERS, width=200)
    found = step("found", lexiscope.concordance, tokens, phrase, sort)
    if not len(found):
        raise InputError(
            f"“{phrase}” is not in these texts: check its spelling, or try another word."
        )
    with controls.row():
        st.caption(markup.counted(len(found), "occurrence"), width="stretch")
        shown = controls.pages(len(found), LINES_A_PAGE)
    lines = quick("result", found.lines, shown.start, shown.stop)
    draw = {
        "Match": lambda row: markup.link(
            url.to_reader(row["Number"] - 1, row["Position"] - 1),
            tag("mark", row["Match"]),
            style="color:inherit",
        ),
        "Document": lambda row: tag(
            "small", document_link(texts, row["Number"] - 1, row["Position"] - 1, most=26)
        ),
    }
    tables.show(
        lines,
        "concordance",
        draw,
        whole=found.lines,
        whole_height=len(found),
        hide=("Number", "Position"),
        align={"Left": "end", "Match": "middle", "Right": "start", "Document": "start"},
        direction=markup.direction(phrase),
    )


def collocations() -> None:
    with controls.row():
        measure = controls.choice("Rank by", "measure", MEASURES, buttons=True)
        word = controls.text("With the word", "with", placeholder="Any", width=200)
        least = controls.number(
            "Seen at least", "least", 3 if len(tokens.ids) > 2000 else 1, 1, 10_000, width=150
        )
    pairs = step("pairs", lexiscope.collocations, tokens, least, doing="Counting pairs")
    top = quick("result", pairs.top, measure, 50, word)
    if top.is_empty():
        raise InputError("No pair of words is that frequent: lower the count, or clear the word.")
    tables.show(
        top,
        "collocations",
        tables.term("Pair"),
        whole=lambda: pairs.top(measure, len(pairs.count), word),
    )


def two_sides() -> tuple[str | int, str | int | None, str | None]:
    comparable = {name: values for name, values in texts.groupings.items() if len(values) > 1}
    usual = next((name for name in (texts.colour, "section") if name in comparable), None)
    options = {None: "Documents"} | {name: name for name in comparable}
    column = controls.choice("Compare", "by", options, usual, resets=("a", "b"), width=180)
    if column:
        values = {value: value for value in comparable[column]}
        a = controls.choice("A", "a", values)
        return a, controls.choice("B", "b", {"": "All the rest"} | values) or None, column
    if len(corpus) < 2:
        raise InputError(
            "Key words need two or more documents: add texts, or split them in the sidebar."
        )
    one, other = (
        controls.document("A", "a", corpus),
        controls.document("B", "b", corpus, -1, "All the rest"),
    )
    return one, None if other < 0 else other, None


def key_words() -> None:
    with controls.row():
        sides = two_sides()
    keys = step("result", lexiscope.key_words, tokens, *sides)
    points = [
        go.Scatter(
            x=side["Log ratio"].to_numpy(),
            y=side["Log-likelihood"].to_numpy(),
            mode="markers+text",
            name=f"Typical of {name}",
            marker_color=colour,
            text=charts.plain(side["Term"][:5], 20),
            textposition="top center",
            cliponaxis=False,
            hovertext=charts.plain(side["Term"]),
            hovertemplate="%{hovertext}<br>log ratio %{x:.2f}, log-likelihood %{y:,.1f}<extra></extra>",
            **charts.links([url.to_concordance(term) for term in side["Term"]]),
        )
        for name, colour in (("A", BLUE), ("B", ORANGE))
        for side in [keys.filter(pl.col("Typical of") == name).head(120)]
    ]
    x, y = "Log ratio: how large the difference is", "Log-likelihood: how sure"
    charts.show("key-words", points, x, y, "The words that set the two sides apart")
    tables.show(
        keys.head(50), "key-words", tables.term("Term"), whole=lambda: keys, whole_height=len(keys)
    )


controls.tabs(
    {
        "frequencies": ("Frequencies", frequencies),
        "dispersion": ("Dispersion", dispersion),
        "concordance": ("Concordance", concordance),
        "collocations": ("Collocations", collocations),
        "key": ("Key words", key_words),
        "tokens": ("Tokens", lambda: anatomy.tokens_view(texts)),
        "tags": ("Parts of speech", lambda: anatomy.tags_view(texts)),
    }
)
