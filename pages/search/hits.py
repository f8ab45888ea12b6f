"""Search results as a list: title, score, snippet and each word's share."""

from collections.abc import Sequence

from lexiscope import Searcher
from lexiscope.core.search.searcher import Hits, Reasons
from lexiscope.core.text.passages import Piece
from lexiscope.core.text.query import Query

from ..display import markup, tables
from ..display.documents import document_link
from ..display.markup import BLUE, ORANGE, Html, tag
from ..frame import url
from ..frame.texts import Texts


def _move(rank: int, other_rank: int) -> Html:
    """How this rank differs from the other method's, which is 0 if it finds no match."""
    if not other_rank:
        return markup.chip("only here", colour=BLUE)
    if other_rank == rank:
        return markup.chip("same rank")
    rose = other_rank > rank
    return markup.chip(
        f"{'▲' if rose else '▼'} {abs(other_rank - rank):,}", colour=BLUE if rose else ORANGE
    )


def _shares(reasons: Reasons, score: float) -> Html:
    nearest = {pair.query_word: pair for pair in reasons.pairs}
    chips = []
    for word, share in sorted(reasons.shares.items(), key=lambda item: -item[1])[:8]:
        if share and score:
            chips.append(markup.chip(markup.term_link(word), f" {share / score:.0%}"))
    for pair in list(nearest.values())[:5]:
        if pair.query_word != pair.document_word:
            chips.append(
                markup.chip(
                    f"{pair.query_word} ≈ ",
                    markup.term_link(pair.document_word),
                    f" {pair.cosine:.2f}",
                )
            )
    return markup.joined(chips)


def _hit(
    texts: Texts, reasons: Reasons, rank: int, document: int, score: float, extra: Html, kind: str
) -> Html:
    def word(piece: Piece) -> object:
        return tag("mark", piece.text) if piece.position in reasons.snippet.marked else piece.text

    title = document_link(texts, document, min(reasons.snippet.marked, default=None))
    more = markup.link(url.link(view="similar", doc=document + 1, page=""), "More like this")
    return tag(
        "article",
        tag(
            "header",
            tag("small", rank),
            tag("b", title),
            tag("span", tables.rounded(score), kind="number"),
        ),
        tag("p", markup.passage(reasons.snippet.pieces, word), dir="auto"),
        _shares(reasons, score),
        tag("small", " ", extra, " · ", more),
        kind=kind,
    )


def show(
    texts: Texts,
    searcher: Searcher,
    query: Query,
    hits: Hits,
    shown: range,
    *,
    chosen: int = -1,
    elsewhere: Sequence[int] | None = None,
) -> None:
    """`elsewhere` holds each hit's rank by another method."""
    cards = []
    for at in range(shown.start, len(hits.documents)):
        document, score = int(hits.documents[at]), float(hits.scores[at])
        why = markup.link(url.link(doc=document + 1), "Why this score?")
        extra = why if elsewhere is None else _move(at + 1, elsewhere[at])
        kind = "hit chosen" if document == chosen else "hit"
        cards.append(
            _hit(texts, searcher.explain(query, document), at + 1, document, score, extra, kind)
        )
    markup.show(markup.joined(cards) or "No more matches.")
