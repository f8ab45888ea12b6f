"""The Perplexity page's views of one model at work, trained on every sentence."""

import math

import polars as pl
import streamlit as st

import lexiscope
from lexiscope.core.language_models.predictor import perplexity_of
from lexiscope.core.language_models.smoothing import SMOOTHINGS
from lexiscope.core.text.tokens import Sequences

from ..display import charts, controls, markup, tables
from ..display.markup import ORANGE, tag
from ..frame import url
from ..frame.steps import note, quick, step
from ..frame.texts import Texts

_GENERATED_ORDERS = 4
# The surprise, in bits, that gets the deepest colour.
_DEEPEST = 16


def min_count() -> int:
    return controls.number("Words seen fewer times than this are unknown", "min_count", 1, 1, 1000)


def smoothing(usual: str = "additive", usual_alpha: float = 0.01) -> tuple[str, float]:
    kind = controls.choice("Smoothing", "smoothing", SMOOTHINGS, usual, buttons=True)
    if kind != "additive":
        return kind, usual_alpha
    return kind, controls.number(
        "α", "add", usual_alpha, 0.0, 1000.0, step=0.01, format="%g", width=140
    )


def _predictor(texts: Texts, text: Sequences, n: int) -> lexiscope.Predictor:
    with controls.options():
        least = min_count()
    analyzer = note("analyzer", "tokens.analyzer", texts.tokens.analyzer)
    return step(
        "model",
        lexiscope.Predictor,
        text,
        analyzer,
        max(n, _GENERATED_ORDERS),
        least,
        doing="Counting n-grams",
        seconds=len(text.ids) * max(n, _GENERATED_ORDERS) / 16_000_000,
    )


def _model(texts: Texts, text: Sequences) -> tuple[lexiscope.Predictor, tuple[int, str, float]]:
    with controls.row():
        n = controls.number("n", "n", 2, 1, 6, width=130)
        settings = (n, *smoothing())
        return _predictor(texts, text, n), settings


def _opening(texts: Texts, text: Sequences, words: int) -> str:
    """The first sentence's first words, as typed text that reads back the same."""
    unstemmed = texts.tokens.variant(stop_words=frozenset(), stem=None, lemmas=None)
    length = min(words, int(text.lengths[0]))
    return " ".join(unstemmed.vocabulary.gather(unstemmed.ids[:length]))[:300]


def sentence_view(texts: Texts, text: Sequences) -> None:
    sentence = controls.text("Sentence", "text", _opening(texts, text, 20), resets=("at",))
    model, settings = _model(texts, text)
    scored = quick("result", model.score, sentence, *settings)
    at = controls.read("at", controls.within(int, 1, len(scored)), min(2, len(scored))) - 1

    def word(place: int, row: tables.Row) -> markup.Html:
        style = markup.tint(
            ORANGE, 0.75 * min(row["Surprise"] / _DEEPEST, 1)
        ) + ";outline:2px solid" * (place == at)
        bits = "∞" if math.isinf(row["Surprise"]) else f"{row['Surprise']:.1f}"
        return markup.link(
            url.link(at=place + 1),
            row["Word"],
            tag("small", bits),
            kind="chip tagged",
            style=style + ";color:inherit",
        )

    markup.show(
        *(word(*item) for item in enumerate(scored.iter_rows(named=True))),
        dir=markup.direction(sentence),
    )
    st.caption(
        f"Perplexity {tables.rounded(perplexity_of(scored))}, by a model of all "
        f"{markup.counted(len(text), 'sentence')}. Under each word is its surprise in bits: select one."
    )
    row = scored.row(at, named=True)
    with st.container(border=True):
        given = f" | {row['Context']}" if row["Context"] else ""
        markup.show(tag("b", f"P({row['Word'] if row['Known'] else '<unk>'}{given})"))
        markup.formula(model.explain(sentence, at, *settings))
    tables.show(scored, "sentence")


def next_word_view(texts: Texts, text: Sequences) -> None:
    context = controls.text("A sentence starts with", "context", _opening(texts, text, 1))
    model, settings = _model(texts, text)
    following = quick("result", model.next_words, context, *settings)
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("The next word", anchor=False)
        charts.bars(
            "next-word",
            following["Word"].to_list(),
            following["Probability"],
            "Probability",
            "Word",
        )
        tables.downloads(
            "next-word",
            lambda: model.next_words(context, *settings, model.model.size),
            (model.model.size, 3),
        )
    with right:
        st.subheader(f"The commonest {settings[0]}-grams", anchor=False)
        table = step("grams", model.commonest, settings[0], 1000)
        words = {
            "n-gram": lambda row: markup.link(
                url.to_concordance(row["n-gram"].replace("<s>", "").replace("</s>", "").strip()),
                row["n-gram"],
            )
        }
        tables.show(table.head(50), "n-grams", words, whole=lambda: table)


def generate_view(texts: Texts, text: Sequences) -> None:
    with controls.row():
        start = controls.text("Start with", "start", placeholder="Nothing")
        seed = controls.number("Seed", "seed", 0, 0, 10**9, width=140)
    with controls.row():
        settings = smoothing(usual_alpha=0.0)
        longest = controls.number("Largest n", "up_to", _GENERATED_ORDERS, 1, 6, width=130)
        model = _predictor(texts, text, longest)
    orders = range(1, longest + 1)
    written = [step(f"n{n}", model.generate, start, n, *settings, seed) for n in orders]
    note("result", f"[{', '.join(f'n{n}' for n in orders)}]", written)
    for column, n, sentence in zip(st.columns(longest, border=True), orders, written, strict=True):
        with column:
            st.markdown(f"**n = {n}**")
            markup.show(sentence or "(an empty sentence)", kind="prose", dir="auto")
    tables.downloads(
        "generated", lambda: pl.DataFrame({"n": orders, "Text": written}), (longest, 2)
    )
