"""Holding the manual to what is measured."""

import re

from pytest import approx

from tests.support.paths import ROOT


def check_against_the_docs(row, measured, within):
    print(f"{row}: {measured:.3f}")
    page = "".join(path.read_text("utf-8") for path in (ROOT / "docs/methods").glob("*.md"))
    quoted = re.search(rf"^\| {re.escape(row)} \| ([\d.]+) \|", page, re.MULTILINE)[1]
    assert float(quoted) == approx(measured, abs=within)
