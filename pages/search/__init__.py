"""Search: rank the documents for a query, and compare documents with each other."""

from typing import Any

import numpy as np
import polars as pl
import streamlit as st

import lexiscope
from lexiscope import InputError, Searcher
from lexiscope.core.search.keywords import CosineIndex
from lexiscope.core.search.searcher import METHODS, Hits
from lexiscope.core.terms.weights import IDF, TF
from lexiscope.core.text import query as queries
from lexiscope.core.words.frequencies import typical_words

from ..display import charts, controls, markup, tables, vectors
from ..display.documents import document_link, document_opening
from ..frame import url
from ..frame.steps import cached, note, quick, step
from ..frame.visit import loaded_texts
from . import hits

HITS_A_PAGE = 10
HEATMAP_SIDE = 20
METHOD_NAMES = controls.labels_of(METHODS)
COSINES = {name: METHOD_NAMES[name] for name in ("tfidf", "counts")}

texts = loaded_texts()
tokens, corpus = texts.tokens, texts.corpus


def searchers(*methods: str) -> list[Searcher]:
    """Asks for the options that these methods have, and builds them."""
    options: dict[str, dict[str, Any]] = {method: {} for method in methods}
    meaning = "lsa"
    if {"tfidf", "hybrid"} & set(methods):
        with controls.options():
            if "tfidf" in methods:
                options["tfidf"]["tf"] = controls.choice(
                    "Term frequency (tf)", "tf", controls.labels_of(TF)
                )
                options["tfidf"]["idf"] = controls.choice(
                    "Inverse document frequency (idf)", "idf", controls.labels_of(IDF), "plain"
                )
            if "hybrid" in methods:
                meaning = controls.choice(
                    "Hybrid takes meaning from",
                    "meaning",
                    {"lsa": "LSA", "embedding": "Embeddings"},
                )
    kinds = {method: meaning if method == "hybrid" else method for method in methods}
    if "embedding" in kinds.values():
        chosen = vectors.chosen(tokens).words
        for method in methods:
            options[method] |= {"vectors": chosen} if kinds[method] == "embedding" else {}
    seconds = len(tokens.ids) / 1_000_000 + len(tokens) / 30_000
    return [
        step(
            name,
            Searcher,
            tokens,
            method,
            **options[method],
            doing=f"Building the {METHOD_NAMES[method]} index",
            seconds=seconds * (kinds[method] == "lsa"),
        )
        for name, method in zip(["searcher", "other"], methods, strict=False)
    ]


def report_unused_words(built: list[Searcher], typed: str, query: queries.Query) -> None:
    unused = dict.fromkeys(word for searcher in built for word in searcher.unknown(query))
    unknown = [word for word in unused if word not in tokens.unstemmed.index]
    notes = {
        "Not in these texts": unknown,
        "Without a word vector": [word for word in unused if word not in unknown],
        "Removed as stop words": [word.spelling for word in query.words if word.is_stop_word],
        "In every document, so worth nothing": built[0].in_every_document(query),
    }
    said = [
        f"{name}: {', '.join(dict.fromkeys(words))}. " for name, words in notes.items() if words
    ]
    if unknown and (better := cached(queries.did_you_mean, tokens, typed, unknown)):
        said.append(
            markup.joined(
                ["Did you mean ", markup.link(url.link(q=better, page="", doc=""), better), "?"]
            )
        )
    if said:
        markup.show(*said, kind="soft")


def ranking(built: list[Searcher], typed: str) -> tuple[Hits, range]:
    totals = [searcher.search(typed, 1).total for searcher in built]
    if not any(totals):
        raise InputError("No document matches this query: try other or fewer words.")
    with controls.row():
        counts = " and ".join(markup.counted(total, "matching document") for total in totals)
        st.caption(f"{counts}, best first", width="stretch")
        shown = controls.pages(max(totals), HITS_A_PAGE)
    return quick("result", built[0].search, typed, shown.stop), shown


def download(searcher: Searcher, typed: str, found: Hits, name: str) -> None:
    def every_hit() -> pl.DataFrame:
        documents, scores, _ = searcher.search(typed, found.total)
        return tables.documents(texts, documents, Score=scores, Text=corpus.text.gather(documents))

    tables.downloads(name, every_hit, (found.total, 4))


def results() -> None:
    resets = ("page", "doc")
    with controls.row():
        typed = controls.text(
            "Query",
            "q",
            " ".join(cached(typical_words, tokens, 2)),
            resets=resets,
            icon=":material/search:",
            help='Put a "phrase in quotes", or a minus before a word to exclude.',
        )
        method = controls.choice("Method", "method", METHOD_NAMES, resets=resets, width=170)
        rival = controls.choice("Compare with", "vs", {None: "Nothing"} | METHOD_NAMES, width=170)
    built = searchers(method, *([rival] if rival and rival != method else []))
    query = queries.parse(tokens, typed)
    if not query.words:
        raise InputError("Type a word to search for.")
    report_unused_words(built, typed, query)
    found, shown = ranking(built, typed)
    if rival and rival != method:
        for column, name, own, other in zip(
            st.columns(2), (method, rival), built, built[::-1], strict=True
        ):
            with column:
                st.subheader(METHOD_NAMES[name], anchor=False)
                own_hits = own.search(typed, shown.stop)
                hits.show(
                    texts,
                    own,
                    query,
                    own_hits,
                    shown,
                    elsewhere=other.ranks(typed, own_hits.documents),
                )
                download(own, typed, own_hits, f"results-{name}")
        return
    chosen = (
        controls.read("doc", controls.within(int, 1, len(corpus)), found.documents[shown.start] + 1)
        - 1
    )
    left, right = st.columns([3, 2], gap="medium")
    with left:
        hits.show(texts, built[0], query, found, shown, chosen=chosen)
        download(built[0], typed, found, "results")
    with right.container(border=True):
        markup.show(
            markup.tag("b", "The score of ", document_link(texts, chosen)),
            data_reveal="true" if url.get("doc") else "",
        )
        markup.formula(built[0].index.formula(query.kept, int(chosen)))


def similar() -> None:
    with controls.row():
        document = controls.document("More like", "doc", corpus, width=420)
        method = controls.choice("Method", "method", METHOD_NAMES, width=170)
    found = quick("result", searchers(method)[0].similar, document, 20)
    markup.show(document_opening(texts, document, 300))
    if not found.total:
        raise InputError("No other document is like this one: choose another, or load more texts.")
    tables.ranked(texts, found.documents, "similar-documents", Score=found.scores)


def cosine_index() -> CosineIndex:
    if len(corpus) < 2:
        raise InputError(
            "Comparing takes two or more documents: add texts, or split them in the sidebar."
        )
    weights = controls.choice("Compare by", "weights", COSINES, buttons=True, resets=())
    searcher = searchers(weights)[0]
    assert isinstance(searcher.index, CosineIndex)
    note("table", "searcher.index.table", searcher.index.table)
    return searcher.index


def heatmap() -> None:
    with controls.row():
        index = cosine_index()
        rows = controls.pages(len(corpus), HEATMAP_SIDE)
    cosines = quick("result", lexiscope.cosines_between, index.table, rows)
    titles = corpus.title[rows.start : rows.stop]
    charts.heatmap(
        "cosines",
        cosines,
        titles,
        titles if len(rows) < 8 else [row + 1 for row in rows],
        ("Document", "Document", "Cosine"),
        targets=[[url.link(doc=one + 1, other=other + 1) for other in rows] for one in rows],
        text=np.char.mod("%.4f", cosines) if len(rows) < 8 else None,
        zmin=0,
        zmax=1,
    )
    names = [str(row + 1) for row in rows]
    tables.downloads("cosines", lambda: tables.labelled(cosines, titles, names), cosines.shape)
    with st.container(border=True):
        with controls.row():
            one = controls.document("The cosine of", "doc", corpus, rows[0], resets=())
            other = controls.document(
                "and", "other", corpus, rows[0] + 1 if len(rows) > 1 else 0, resets=()
            )
        markup.formula(index.pair_formula(one, other))


def near_duplicates() -> None:
    with controls.row():
        index = cosine_index()
    pairs = step(
        "result",
        lexiscope.similar_pairs,
        index.table,
        doing="Finding similar pairs",
        seconds=len(tokens.ids) / 3_000_000,
    )
    if not len(pairs.first):
        raise InputError(
            f"No two documents have a cosine above {pairs.floor:g}: there are no near-duplicates."
        )
    st.caption(
        "The most similar pairs"
        + f", among those with a cosine of {pairs.floor:g} or more" * bool(pairs.floor)
    )
    other = {"Other number": pairs.second + 1, "Other document": corpus.title.gather(pairs.second)}
    frame = tables.documents(texts, pairs.first, **other, Cosine=pairs.cosines)
    draw = tables.reader_links(texts) | {
        "Other document": lambda row: document_link(texts, row["Other number"] - 1)
    }
    tables.show(frame, "similar-pairs", draw)


controls.tabs(
    {
        "results": ("Results", results),
        "similar": ("More like this", similar),
        "heatmap": ("Cosine heatmap", heatmap),
        "pairs": ("Near-duplicates", near_duplicates),
    },
    resets=("doc", "other"),
)
