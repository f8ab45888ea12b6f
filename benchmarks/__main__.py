"""python -m benchmarks [peers] [others] [browser] [load] [--sizes …] [--shapes …]"""

import argparse
import multiprocessing
import os
import platform
import tempfile
from collections.abc import Callable
from itertools import product

from . import browser, load, others, peers
from .corpora import SHAPES, SIZES

PARTS = ("peers", "others", "browser", "load")


def alone(work: Callable[..., None], *arguments: str) -> None:
    """In a new process, so that one part's memory and caches cannot help or hinder the next."""
    process = multiprocessing.get_context("spawn").Process(target=work, args=arguments)
    process.start()
    process.join()
    if process.exitcode:
        raise SystemExit(process.exitcode)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("parts", nargs="*", default=PARTS, help=", ".join(PARTS))
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=SIZES)
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=SHAPES)
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(PARTS):
        parser.error(f"unknown parts: {', '.join(unknown)}")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")

    # What the benchmarks save must not land in the user's own store.
    with tempfile.TemporaryDirectory() as store:
        os.environ["LEXISCOPE_STORE"] = store
        for part, work in (("peers", peers.compare), ("others", others.measure)):
            for size, shape in product(asked.sizes, asked.shapes) if part in asked.parts else ():
                alone(work, size, shape)
        for shape in asked.shapes if "browser" in asked.parts else ():
            alone(browser.measure, shape)
        if "load" in asked.parts:
            alone(load.measure)


if __name__ == "__main__":
    main()
