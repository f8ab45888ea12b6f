"""The server's memory, and many visitors at once. All traffic stays on loopback."""

import re
import statistics
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psutil

import lexiscope
from lexiscope.core.runtime.settings import settings
from tests.support.browser import Server, Visitor, chromium, serve
from tests.support.installed_app import Page, visiting

from .corpora import texts_of
from .timing import duration, table

VISITORS = 20
PAGES = [
    "/?",
    "/terms?",
    "/search?",
    "/words?",
    "/embeddings?",
    "/perplexity?",
    "/classify?",
    "/compare?",
]
MIXED = [
    "/terms?corpus=gutenberg&longest=5",
    "/terms?corpus=gutenberg&longest=4&stem=english",
    "/terms?corpus=gutenberg&longest=5&stop=english",
    "/?corpus=gutenberg&split=words&run=1",
    "/search?corpus=gutenberg&split=paragraphs&method=lsa",
    "/perplexity?corpus=movie-reviews",
    "/classify?corpus=movie-reviews",
    "/embeddings?corpus=news&view=topics",
    "/search?corpus=news&method=combined",
    "/words?corpus=inaugural&view=key&phrase=3",
]
_CAP_BYTES = 2_000_000_000
_CGROUPS = Path("/sys/fs/cgroup")


@contextmanager
def _watched(server: Server) -> Iterator[Callable[[], str]]:
    """Gives the peak so far of the server's own memory, and with the mapped files that it touched."""
    process, over, peaks = psutil.Process(server.pid), threading.Event(), [0, 0]

    def watch() -> None:
        while not over.wait(0.05):
            used = process.memory_info()
            peaks[:] = map(max, peaks, (used.rss - getattr(used, "shared", 0), used.rss))

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield lambda: f"{peaks[0] / 1e9:.2f} GB ({peaks[1] / 1e9:.2f} with mapped files)"
    finally:
        over.set()


def _saved(texts: list[str]) -> str:
    halves = {"label": [row < len(texts) / 2 for row in range(len(texts))]}
    return lexiscope.save_corpus(lexiscope.Corpus.from_texts(texts, metadata=halves)).reference


def _visit(server: Server, link: str) -> Page:
    parts = urlsplit(link)
    with visiting(server, parts.path.strip("/"), parts.query) as page:
        return page


@contextmanager
def _server(environment: Mapping[str, str] | None = None) -> Iterator[Server]:
    """With the user's downloads, but none of the results of another trial."""
    with tempfile.TemporaryDirectory() as folder:
        for kept in settings().data_dir.glob("*/"):
            if kept.name != "results":
                Path(folder, kept.name).symlink_to(kept)
        with serve(Path(folder), environment) as server:
            yield server


def _every_page(size: str) -> Iterator[tuple[str, str]]:
    corpus, times = _saved(texts_of(size)), []
    with _server() as server, _watched(server) as peak, chromium() as browser:
        visitor = Visitor(browser, server)
        for link in PAGES:
            start = time.perf_counter()
            visitor.open(f"{link}&corpus={corpus}").start_if_asked()
            problems = visitor.page.locator("[data-testid=stAlert], [data-testid=stException]")
            said = "".join(f" ({text})" for text in problems.all_inner_texts())
            times.append(f"`{link[:-1]}` {time.perf_counter() - start:.0f} s{said}")
        yield f"Every page in Chromium, {size} corpus", f"peak {peak()}: {', '.join(times)}"


def _five_corpora() -> Iterator[tuple[str, str]]:
    texts = texts_of("medium")
    corpora = [_saved(texts[number:]) for number in range(5)]

    def typical(visited: list[str]) -> float:
        times = []
        for word in ("oil", "water", "market", "night", "police"):
            for corpus in visited:
                start = time.perf_counter()
                _visit(server, f"/search?corpus={corpus}&q={word}+people+{len(visited)}")
                times.append(time.perf_counter() - start)
        return statistics.median(times[len(visited) :])

    with _server() as server, _watched(server) as peak:
        alone, together = typical(corpora[:1]), typical(corpora)
        outcome = f"{duration(together)} a query, against {duration(alone)} alone; peak {peak()}"
    yield "Five visitors take turns, with 5 million words each", outcome


@contextmanager
def _capped(server: Server) -> Iterator[str]:
    """In a control group of its own, as in a container. Needs root on Linux."""
    is_first_version = (_CGROUPS / "memory").is_dir()
    own = re.search(r"(?m)^\d+:(?:memory)?:/(.*)", Path("/proc/self/cgroup").read_text())
    parent = _CGROUPS / "memory" / (own[1] if own else "") if is_first_version else _CGROUPS
    group = parent / f"lexiscope-{server.pid}"
    try:
        group.mkdir()
    except OSError:
        yield "with no cap, which needs root"
        return
    try:
        (group / ("memory.limit_in_bytes" if is_first_version else "memory.max")).write_text(
            str(_CAP_BYTES)
        )
        (group / "cgroup.procs").write_text(str(server.pid))
        yield "under a cap of 2 GB"
    finally:
        for pid in (group / "cgroup.procs").read_text().split():
            (parent / "cgroup.procs").write_text(pid)
        group.rmdir()


def _crowd() -> Iterator[tuple[str, str]]:
    image = dict(
        re.findall(r"(LEXISCOPE_\w+_MB)=(\d+)", (lexiscope.ROOT / "Dockerfile").read_text())
    )
    texts, everyone = texts_of("medium"), "+".join(f"visitor{n}x" for n in range(VISITORS))
    own = [_saved([f"visitor{n}x", *texts[n::VISITORS]]) for n in range(VISITORS)]

    def browse(number: int) -> list[Page]:
        links = [
            MIXED[number % len(MIXED)],
            *(f"{page}&corpus={own[number]}" for page in PAGES[:4]),
        ]
        links += [f"{PAGES[4 + number % 4]}&corpus={own[number]}"]
        return [
            _visit(server, link) for link in [*links, f"/search?corpus={own[number]}&q={everyone}"]
        ]

    with (
        _server(image) as server,
        _watched(server) as peak,
        _capped(server) as cap,
        ThreadPoolExecutor(VISITORS) as pool,
    ):
        start = time.perf_counter()
        visits = list(pool.map(browse, range(VISITORS)))
        took, pages = time.perf_counter() - start, [page for visit in visits for page in visit]
        found = [set(re.findall(r"<mark>(visitor\d+x)", visit[-1].text)) for visit in visits]
        yield (
            f"{VISITORS} visitors open {len(pages)} mixed links at once, with the image's settings, {cap}",
            f"{sum('exception' in page.kinds for page in pages)} errors, "
            f"{sum('would need about' in page.text for page in pages)} refused for memory, "
            f"{sum(marks == {f'visitor{n}x'} for n, marks in enumerate(found))} found only their own text, "
            f"{took:.0f} s, peak {peak()}",
        )


def measure(only: str = "") -> None:
    trials = {
        "medium": _every_page("medium"),
        "five": _five_corpora(),
        "crowd": _crowd(),
        "large": _every_page("large"),
    }
    rows = (row for name, trial in trials.items() if re.search(only, name) for row in trial)
    table("Memory and load", ["Trial", "Outcome"], rows)
