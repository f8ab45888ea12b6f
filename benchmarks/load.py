"""The server's memory, and many visitors at once. All traffic stays on loopback."""

import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import psutil
from playwright.sync_api import Browser

import lexiscope
from lexiscope.core.runtime.settings import settings
from lexiscope.core.storage import references
from tests.support.browser import Server, Visitor, chromium, serve

from .browser import ACTIONS
from .corpora import texts_of
from .timing import duration, table

VISITORS = 20
CORPORA = 200
MORE_VIEWS = [
    "/search?method=lsa",
    "/search?view=pairs",
    "/words?view=key",
    "/words?view=tags",
    "/embeddings?view=topics",
    "/perplexity?view=generate",
    "/classify?view=learn",
]


def memory(server: Server, peak: bool = False) -> str:
    used, status = psutil.Process(server.pid).memory_info().rss, Path(f"/proc/{server.pid}/status")
    if peak and status.exists():
        used = int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024
    return f"{used / 1e9:.2f} GB"


def _every_page(browser: Browser, server: Server, texts: list[str]) -> Iterator[tuple[str, str]]:
    halves = {"label": [row < len(texts) / 2 for row in range(len(texts))]}
    corpus = references.save_corpus(lexiscope.Corpus.from_texts(texts, metadata=halves)).reference
    visitor = Visitor(browser, server)
    pages = ["/?", "/terms?", "/search?", "/words?", "/embeddings?", "/perplexity?", "/classify?"]
    for name, links in (
        ("Every page", pages),
        ("Then their other views", [*dict.fromkeys(a.link for a in ACTIONS), *MORE_VIEWS]),
    ):
        for link in links:
            visitor.open(f"{link}&corpus={corpus}").start_if_asked()
        yield f"{name}, medium corpus", f"{memory(server)}, peak {memory(server, peak=True)}"


def _follow_with_own_texts(link: str, visitor: Visitor) -> None:
    visitor.follow(f"{link}&corpus={visitor.params['corpus'][0]}")


def _crowd(browser: Browser, server: Server, texts: list[str]) -> Iterator[tuple[str, str]]:
    visitors = [Visitor(browser, server).open() for _ in range(VISITORS)]
    with tempfile.TemporaryDirectory() as folder:
        for number, visitor in enumerate(visitors):
            file = Path(folder, f"visitor{number}x.txt")
            file.write_text(
                "\n\n".join([file.stem, *texts[number * 1000 : (number + 1) * 1000]]), "utf-8"
            )
            visitor.upload(file)
    start = time.perf_counter()
    Visitor.together(visitors, lambda visitor: visitor.button("Load").dispatch_event("click"))
    everyone = "+".join(f"visitor{number}x" for number in range(VISITORS))
    for link in ("/terms?", "/perplexity?", f"/search?q={everyone}"):
        Visitor.together(visitors, partial(_follow_with_own_texts, link))
    seen = [set(visitor.main.locator("article mark").all_inner_texts()) for visitor in visitors]
    own = sum(marks == {f"visitor{number}x"} for number, marks in enumerate(seen))
    errors = server.log.read_text().count("Traceback")
    took = duration(time.perf_counter() - start)
    outcome = f"{own} found only their own text, {errors} errors, {took}, {memory(server)}"
    yield f"{VISITORS} visitors load a file and open three pages, at once", outcome


def _many_corpora(browser: Browser, server: Server, texts: list[str]) -> Iterator[tuple[str, str]]:
    visitor, readings = Visitor(browser, server).open(), []
    for number in range(1, CORPORA + 1):
        corpus = references.save_corpus(lexiscope.Corpus.from_texts(texts[number::20])).reference
        with visitor.rerun():
            visitor.follow(f"/terms?corpus={corpus}")
        if number % 50 == 0:
            readings.append(memory(server))
    yield "After 50, 100, 150 and 200 corpora of 250,000 words", ", ".join(readings)


def measure() -> None:
    texts = texts_of("medium")

    def rows() -> Iterator[tuple[str, str]]:
        for trial in (_every_page, _crowd, _many_corpora):
            with serve(settings().data_dir) as server, chromium() as browser:
                yield from trial(browser, server, texts)

    table("Memory and load", ["Trial", "Outcome"], rows())
