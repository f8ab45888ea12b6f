"""From an action to its painted result in Chromium, on the news sample and the medium corpus."""

import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from playwright.sync_api import WebSocket

import lexiscope
from lexiscope.core.runtime.settings import settings
from lexiscope.core.storage import references
from tests.support.browser import Visitor, chromium, serve

from .corpora import texts_of
from .timing import duration, table

WORDS = ["water", "market", "night", "police", "family"]


def typing(label: str, visitor: Visitor, text: str) -> Callable[[], None]:
    visitor.field(label).fill(text)
    return partial(visitor.field(label).press, "Enter")


def choosing(label: str, visitor: Visitor, name: str) -> Callable[[], None]:
    return visitor.option(label, name).click


def pressing(visitor: Visitor, label: str) -> Callable[[], None]:
    return visitor.button(label).click


class Action(NamedTuple):
    name: str
    link: str
    prepare: Callable[[Visitor, str], Callable[[], None]]
    values: Sequence[str]  # each one new, so that no result is cached


def _document(label: str, visitor: Visitor, number: str) -> Callable[[], None]:
    field = visitor.main.locator(f"input[aria-label^='{label}']")
    if field.get_attribute("role") != "combobox":
        field.fill(number)
        return partial(field.press, "Enter")
    field.click()
    return visitor.page.get_by_role("option").nth(int(number) - 1).click


ACTIONS = [
    Action(
        "Texts: stop words", "/?", partial(choosing, "Stop words"), ["English", "French", "German"]
    ),
    Action("Texts: read a document", "/?view=read", partial(_document, "Document"), "234"),
    Action("Terms: preset", "/terms?", pressing, ["Counts", "scikit-learn", "Textbook"]),
    Action("Terms: filter", "/terms?", partial(typing, "Terms containing"), WORDS),
    Action(
        "Terms: stemming",
        "/terms?",
        partial(choosing, "Stemming"),
        ["English stems", "Porter stems", "French stems"],
    ),
    Action(
        "Search: query",
        "/search?",
        partial(typing, "Query"),
        [f"the {word} people" for word in WORDS],
    ),
    Action(
        "Search: method",
        "/search?q=oil+prices",
        partial(choosing, "Method"),
        ["TF-IDF cosine", "Count cosine", "BM25"],
    ),
    Action("Words: n-grams", "/words?", pressing, ["Pairs", "Triples", "Words"]),
    Action(
        "Words: concordance", "/words?view=concordance", partial(typing, "Word or phrase"), WORDS
    ),
    Action(
        "Words: collocations",
        "/words?view=collocations",
        pressing,
        ["PMI", "t-score", "Log-likelihood"],
    ),
    Action(
        "Embeddings: query on the map",
        "/embeddings?",
        partial(typing, "Place a query on the map"),
        WORDS,
    ),
    Action(
        "Embeddings: nearest",
        "/embeddings?view=neighbours",
        partial(_document, "Nearest to"),
        "234",
    ),
    Action(
        "Perplexity: α",
        "/perplexity?",
        partial(choosing, "Additive smoothing, α"),
        ["1", "0.5", "0.0001"],
    ),
    Action(
        "Perplexity: a sentence",
        "/perplexity?view=sentence",
        partial(typing, "Sentence"),
        [f"the {word} is here" for word in WORDS],
    ),
    Action("Classify: word list", "/classify?view=count", partial(typing, "Positive words"), WORDS),
]


def _timed(visitor: Visitor, action: Action, corpus: str, received: list[int]) -> tuple[float, int]:
    """The median time, and the most bytes that one action brought."""
    visitor.open(f"{action.link}&corpus={corpus}").start_if_asked()
    times, sizes = [], []
    for value in action.values:
        act = action.prepare(visitor, value)
        visitor.page.wait_for_timeout(400)
        received.clear()
        with visitor.rerun():
            act()
        times.append(visitor.page.evaluate("window.paintedAt - window.actedAt") / 1000)
        sizes.append(sum(received))
        visitor.page.keyboard.press("Escape")
    return statistics.median(times), max(sizes)


def measure(shape: str = "documents") -> None:
    medium = references.save_corpus(
        lexiscope.Corpus.from_texts(texts_of("medium", shape))
    ).reference
    received: list[int] = []

    def listen(socket: WebSocket) -> None:
        socket.on("framereceived", lambda frame: received.append(len(frame)))

    def rows(visitor: Visitor) -> Iterator[list[str]]:
        for action in ACTIONS:
            (small, _), (large, size) = (
                _timed(visitor, action, c, received) for c in ("news", medium)
            )
            yield [
                action.name,
                duration(small),
                duration(large),
                f"{large / small:.1f}",
                f"{size / 1000:,.0f} kB",
            ]

    with serve(settings().data_dir) as server, chromium() as browser:
        visitor = Visitor(browser, server)
        visitor.page.on("websocket", listen)
        start = time.perf_counter()
        visitor.open()
        title = f"In the browser, as {shape} (a new server's first page: {duration(time.perf_counter() - start)})"
        table(title, ["Action", "News", "Medium", "Ratio", "Sent"], rows(visitor))
