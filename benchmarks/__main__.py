"""python -m benchmarks [part …] [--sizes …] [--shapes …]"""

import argparse
import multiprocessing
import os
import platform
import tempfile
from collections.abc import Callable
from itertools import product

from . import browser, load, runner
from .corpora import SHAPES, SIZES

PARTS = ("headline", *runner.AREAS, "browser", "load")


def alone(work: Callable[..., None], *arguments: object) -> None:
    """In a new process, so that one part's memory and caches cannot help or hinder the next."""
    process = multiprocessing.get_context("spawn").Process(target=work, args=arguments)
    process.start()
    process.join()
    if process.exitcode:
        raise SystemExit(process.exitcode)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("parts", nargs="*", default=["headline"], help=", ".join(PARTS))
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=["medium"])
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=["documents"])
    parser.add_argument("--only", default="", help="a pattern for the names of the rows")
    parser.add_argument("--no-peers", action="store_true")
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(PARTS):
        parser.error(f"unknown parts: {', '.join(unknown)}")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")

    # What the benchmarks save must not land among the user's own uploads and results.
    with tempfile.TemporaryDirectory() as store:
        os.environ |= {"LEXISCOPE_STORE": store, "LEXISCOPE_RESULTS_MB": "0"}
        is_headline = "headline" in asked.parts
        areas = [area for area in runner.AREAS if is_headline or area in asked.parts]
        for size, shape in product(asked.sizes, asked.shapes) if areas else ():
            runner.heading(size, shape)
            for area in areas:
                wanted = runner.Wanted(area not in asked.parts, asked.only, not asked.no_peers)
                alone(runner.measure, area, size, shape, wanted)
        del os.environ["LEXISCOPE_RESULTS_MB"]
        for shape in asked.shapes if "browser" in asked.parts else ():
            alone(browser.measure, shape)
        if "load" in asked.parts:
            alone(load.measure, asked.only)


if __name__ == "__main__":
    main()
