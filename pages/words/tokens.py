"""The Words page's views of one short text: its tokens, and its parts of speech."""

import polars as pl
import streamlit as st

import lexiscope
from lexiscope import InputError
from lexiscope.core.text.analyzer import Word
from lexiscope.core.text.ngrams import runs
from lexiscope.core.text.passages import Original
from lexiscope.core.text.tokenizers import TOKENIZERS
from lexiscope.core.words import anatomy

from ..display import charts, controls, markup, tables
from ..display.markup import COLOURS, GREY, tag
from ..frame.steps import note, step
from ..frame.texts import Texts

_WORDS_A_PAGE = 120
_FAMILY_COLOURS = dict(zip(dict.fromkeys(anatomy.FAMILIES.values()), COLOURS, strict=False))


def _chosen_text(texts: Texts) -> str:
    with controls.row():
        text = controls.text(
            "Type a sentence", "text", placeholder="Or leave this empty to use a document"
        )
        document = controls.document(
            "Document", "doc", texts.corpus, disabled=bool(text), width=300
        )
    if not text:
        original = Original(texts.tokens, document)
        shown = controls.pages(original.length, _WORDS_A_PAGE)
        text = "".join(piece.text for piece in original.pieces(shown.start, shown.stop))
    if not text.strip():
        raise InputError("There is no text here: type a sentence, or choose another document.")
    return text


def _token(word: Word) -> markup.Html:
    link = markup.term_link(word.spelling)
    return markup.chip(tag("s", link, title="A stop word") if word.is_stop_word else link)


def tokens_view(texts: Texts) -> None:
    text = _chosen_text(texts)
    analyzer = note("analyzer", "tokens.analyzer", texts.tokens.analyzer)
    st.subheader("Sentences", anchor=False)
    markup.show(
        tag("ol", *(tag("li", sentence, dir="auto") for sentence in anatomy.sentences_of(text)))
    )

    st.subheader("Tokens, with stop words struck out", anchor=False)
    compared = anatomy.tokens_by_tokenizer(text, analyzer)
    for column, (name, words) in zip(
        st.columns(len(compared), border=True), compared.items(), strict=True
    ):
        with column:
            st.markdown(f"**{TOKENIZERS[name].label}** · {markup.counted(len(words), 'token')}")
            markup.show(*map(_token, words), dir=markup.direction(text))

    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("Stems and lemmas", anchor=False)
        tables.show(
            step("result", lexiscope.word_forms, text, analyzer), "tokens", tables.term("Token")
        )
    with right:
        st.subheader("n-grams", anchor=False)
        n = controls.number("n", "run_of", 3, 1, 6, resets=(), width=140)
        grams = runs([word.term for word in compared[analyzer.tokenizer]], n, n)
        st.caption(markup.counted(len(grams), f"{n}-gram"))
        tables.show(
            pl.DataFrame({"n-gram": grams}, {"n-gram": pl.String}), "n-grams", tables.term("n-gram")
        )


def tags_view(texts: Texts) -> None:
    tagged = step("result", lexiscope.tag, _chosen_text(texts), doing="Tagging")

    def colour(name: str) -> str:
        return _FAMILY_COLOURS.get(anatomy.family(name), GREY)

    words = (
        tag(
            "span",
            markup.term_link(word),
            tag("small", name),
            kind="chip tagged",
            style=markup.tint(colour(name), 0.25),
            title=anatomy.meaning(name),
        )
        for word, name in tagged.words
    )
    markup.show(*words)
    st.caption(f"Tagged as English by {tagged.tagger}.")
    counts = tagged.counts()
    left, right = st.columns(2, gap="large")
    with left:
        tags = counts["Tag"].to_list()
        charts.bars(
            "tags",
            tags,
            counts["Count"],
            "Tokens",
            "Tag",
            colour=list(map(colour, tags)),
            terms=False,
        )
    with right:
        tables.show(
            counts, "tags", {"Tag": lambda row: markup.chip(row["Tag"], colour=colour(row["Tag"]))}
        )
