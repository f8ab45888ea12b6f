"""Embeddings: documents and words as points, and the topics among them."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

import lexiscope
from lexiscope import InputError
from lexiscope.core.embeddings.pooling import POOLINGS
from lexiscope.core.runtime.arrays import largest
from lexiscope.core.storage import exports
from lexiscope.core.topics.factors import MOST_FITTED, TOPIC_MODELS
from lexiscope.core.words.frequencies import typical_words

from ..display import charts, controls, markup, tables, vectors
from ..display.documents import document_link, document_opening
from ..frame import url
from ..frame.steps import cached, note, quick, step
from ..frame.visit import loaded_texts
from . import document_map

ROWS_A_PAGE = 10
MOST_MAPPED_WORDS = 60

texts = loaded_texts()
tokens, corpus = texts.tokens, texts.corpus


def document_vectors() -> document_map.Space:
    top = controls.row()
    chosen = vectors.chosen(tokens, top)
    with top:
        poolings = {name: f"{label} of the words' vectors" for name, label in POOLINGS.items()}
        pooling = (
            "mean"
            if chosen.documents is not None
            else controls.choice(
                "Document vector",
                "pooling",
                poolings,
                "tfidf" if len(corpus) > 5 else "mean",
                resets=("lasso",),
                label_visibility="collapsed",
                width=340,
            )
        )
    if chosen.documents is not None:
        points = note("points", "trained.documents", chosen.documents)
    else:
        points = step(
            "points", lexiscope.embed, tokens, chosen.words, pooling, doing="Adding up vectors"
        )
    covered = cached(lexiscope.coverage, tokens, chosen.words)
    neighbours = step("neighbours", lexiscope.Neighbours, points)
    if not neighbours.has_vector.any():
        raise InputError(
            "None of these words has a vector: choose vectors in their language, or train some."
        )
    without = np.flatnonzero(~neighbours.has_vector)
    flagged = markup.joined((document_link(texts, row) for row in without[:3]), ", ")
    markup.show(
        f"The vectors cover {covered.tokens:.1%} of the tokens and {covered.vocabulary:.1%} of the vocabulary. ",
        *(
            [
                f"Left out for having no vector: {markup.counted(len(without), 'document')}, such as ",
                flagged,
                ".",
            ]
            if len(without)
            else []
        ),
        kind="soft",
    )
    return document_map.Space(chosen.words, pooling, neighbours)


def neighbours_view() -> None:
    space = document_vectors()
    if len(corpus) < 2:
        raise InputError(
            "Neighbours need two or more documents: add texts, or split them in the sidebar."
        )
    document = controls.document("Nearest to", "doc", corpus, width=420)
    markup.show(document_opening(texts, document, 300))
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("By embedding: close in meaning", anchor=False)
        near = quick("result", space.neighbours.of, document)
        if near.total:
            tables.ranked(texts, near.documents, "neighbours-by-embedding", Cosine=near.scores)
        else:
            markup.problem("This document or all the others have no vector: choose another.")
    with right:
        st.subheader("By TF-IDF: the same words", anchor=False)
        near = quick(
            "by_words", step("searcher", lexiscope.Searcher, tokens, "tfidf").similar, document
        )
        if near.total:
            tables.ranked(texts, near.documents, "neighbours-by-tfidf", Cosine=near.scores)
        else:
            markup.problem(
                "No other document shares a weighted word with this one: choose another."
            )


def words_view() -> None:
    word_vectors = vectors.chosen(tokens).words
    usual = cached(typical_words, tokens, 60)
    usual = [word for word in usual if word in word_vectors] or word_vectors.index_to_key[:20]
    left, right = st.columns(2, gap="large")
    with left, markup.problems():
        st.subheader("Nearest words", anchor=False)
        word = controls.text("Word", "word", usual[0]).split()
        tables.show(
            step("result", lexiscope.nearest_words, word_vectors, word),
            "nearest-words",
            tables.term("Word"),
        )
    with right, markup.problems():
        st.subheader("Analogy", anchor=False)
        with st.container(horizontal=True, wrap=False):
            start, minus, plus = (
                controls.text(*box).split()
                for box in (
                    ("Take", "take", "king"),
                    ("minus", "minus", "man"),
                    ("plus", "plus", "woman"),
                )
            )
        tables.show(
            step("analogy", lexiscope.nearest_words, word_vectors, start + plus, minus),
            "analogy",
            tables.term("Word"),
        )
    left, right = st.columns([2, 1], gap="large")
    with left, markup.problems():
        st.subheader("A map of words", anchor=False)
        words = controls.word_list("Words, with commas between", "words", usual[:14])[
            :MOST_MAPPED_WORDS
        ]
        places = step(
            "word_map",
            lexiscope.project,
            step("word_points", lexiscope.word_points, word_vectors, words),
        )
        words = [words[row] for row in places.rows]
        x, y = places.coordinates.T
        points = go.Scatter(
            x=x,
            y=y,
            text=charts.plain(words),
            mode="markers+text",
            textposition="top center",
            hoverinfo="text",
            cliponaxis=False,
            **charts.links([url.to_concordance(w) for w in words]),
        )
        charts.show(
            "word-map", [points], "First component", "Second component", "Words placed by meaning"
        )
    with right:
        st.subheader("Words with no vector", anchor=False)
        missing = step("covered", lexiscope.coverage, tokens, word_vectors).missing
        if len(missing):
            tables.show(
                missing.head(12), "missing-words", tables.term("Word"), whole=lambda: missing
            )
        else:
            st.caption("Every word has one.")


def table_view() -> None:
    space = document_vectors()
    points, rows = space.neighbours.points, controls.pages(len(corpus), ROWS_A_PAGE)
    names = [str(at + 1) for at in range(points.shape[1])]
    shown = note("result", f"points[{rows.start}:{rows.stop}]", points[rows.start : rows.stop])
    tables.grid(
        shown.astype(float), corpus.title[rows.start : rows.stop], names, "Each document's vector"
    )
    labels = tables.documents(texts, range(len(corpus))).with_columns(
        **{f"{n} ": v for n, v in corpus.fields.items()}
    )
    tables.downloads(
        "document-vectors",
        lambda: tables.labelled(points, corpus.title, names),
        points.shape,
        zips={"For the Embedding Projector": lambda: exports.projector_zip(points, labels)},
    )


def topics_view() -> None:
    with controls.row():
        method = controls.choice("Model", "model", TOPIC_MODELS, buttons=True, resets=("topic",))
        k = controls.number("Topics", "topics", 8, 2, 30, resets=("topic",), width=140)
    fitted = min(len(corpus), MOST_FITTED[method])
    work = len(tokens.ids) * fitted / len(corpus)
    seconds = (
        work / 3_000_000
        if method == "nmf"
        else work / 200_000 + fitted / 700 + len(corpus) / 10_000
    )
    topics = step(
        "topics",
        lexiscope.find_topics,
        tokens,
        method,
        k,
        doing="Finding topics",
        seconds=seconds * max(1, k / 10),
    )
    summary = quick("result", topics.summary)
    notes = ["English stop words are left out."] * (not tokens.analyzer.stop_words)
    notes += [f"Learned from a sample of {fitted:,} of {len(corpus):,} documents."] * (
        fitted < len(corpus)
    )
    draw = {
        "Topic": lambda row: markup.link(url.link(topic=row["Topic"]), f"Topic {row['Topic']}"),
        "Words": lambda row: markup.joined(
            map(markup.term_link, topics.top_words(row["Topic"] - 1, 8)["Word"]), ", "
        ),
        "Share": lambda row: f"{row['Share']:.1%}",
    }
    tables.show(summary, "topics", draw, align={"Topic": "start"}, note=" ".join(notes))
    names = {at + 1: topics.name(at) for at in range(len(summary))}
    topic = controls.choice("Look into topic", "topic", names, width=420) - 1
    left, right = st.columns([2, 3], gap="large")
    with left:
        words = topics.top_words(topic, 12)
        charts.bars(
            "topic-words", words["Word"].to_list(), words["Weight"], "Weight in the topic", "Word"
        )
    with right:
        documents = largest(topics.documents[:, topic], 8)
        tables.ranked(
            texts, documents, "topic-documents", Weight=topics.documents[documents, topic]
        )


controls.tabs(
    {
        "map": ("Map", lambda: document_map.show(texts, document_vectors())),
        "neighbours": ("Nearest documents", neighbours_view),
        "words": ("Words", words_view),
        "table": ("Vectors", table_view),
        "topics": ("Topics", topics_view),
    }
)
