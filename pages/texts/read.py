"""One document, with each word a link to its concordance."""

import streamlit as st

from lexiscope.core.text.passages import Original, Piece

from ..display import controls, markup
from ..display.controls import Document, Pages
from ..display.markup import tag
from ..display.widgets import Pointer
from ..frame import url
from ..frame.parameters import Stage
from ..frame.steps import note
from ..frame.visit import loaded_texts
from .parameters import declare

WORDS_A_PAGE = 600

DOC = declare(Document("doc", "Document", views=("read",), depends_on=(Stage.DOCUMENTS,)))
AT = declare(
    Pointer(
        "at",
        "The marked word",
        "its position",
        views=("read",),
        depends_on=(DOC, Stage.DOCUMENTS, "tokenizer"),
    )
)
PAGE = declare(
    Pages("page", "Page of the text", views=("read",), depends_on=(DOC, AT, Stage.DOCUMENTS))
)


def show() -> None:
    texts = loaded_texts()
    tokens = texts.tokens
    with controls.row():
        document = DOC.using(corpus=texts.corpus).control(width=420)
    original = Original(tokens, document)

    def position(given: str) -> int:
        return range(original.length).index(int(given) - 1) + 1

    at = (AT.using(reader=position).read() or 0) - 1
    note("result", f"corpus.texts[{document}]", None)

    st.html(tag("h3", markup.shortened(texts.corpus.title[document], 200), dir="auto"))
    facts = [(name, values[document]) for name, values in texts.corpus.fields.items()]
    markup.show(
        markup.chip(markup.counted(int(tokens.lengths[document]), "token")),
        *(markup.chip(markup.shortened(f"{name}: {value}")) for name, value in facts[:30] if value),
        " ",
        markup.link(url.link("search", view="similar", doc=document + 1), "More like this"),
    )
    shown = PAGE.control(original.length, WORDS_A_PAGE, first=max(at, 0))

    def word(piece: Piece) -> object:
        text = tag("mark", piece.text, data_reveal="true") if piece.position == at else piece.text
        return markup.link(url.to_concordance(piece.text), text, tabindex="-1", dir="")

    markup.show(
        markup.passage(original.pieces(shown.start, shown.stop), word), kind="prose", dir="auto"
    )
