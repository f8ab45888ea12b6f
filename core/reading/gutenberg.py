"""A Project Gutenberg book without the notices around it."""

import re

from .aside import set_aside
from .content import Document
from .outline import MARKS

_NAME = r"PROJECT\s+GUTENBERG"
_START = re.compile(
    rf"\*\*\*\s*START\s+OF\s+(?:THE|THIS)\s+(?:COPYRIGHTED\s+)?{_NAME}[^*]{{0,400}}\*+"
    r"|(?P<small_print>\*END\*? ?THE\s+SMALL\s+PRINT![^\n]*)",
    re.IGNORECASE,
)
_END = re.compile(
    rf"\n[ {MARKS}]*(?:\*\*\*\s*)?(?:THE\s+)?END\s+OF\s+(?:(?:THE|THIS)\s+)?(?:COPYRIGHTED\s+)?{_NAME}",
    re.IGNORECASE,
)
_CREDIT = re.compile(
    r"\s*(?i:Produced by|(?:This )?e-?(?:text|book) (?:was )?(?:prepared|produced) by|Transcribed "
    r"(?:from|by))(?:[^\n]{0,300}\n){1,6}?(?:\s*\n|(?=[^a-z\n]{5,}\n))"
)


def without_licence(document: Document) -> Document:
    """Of several books in one file, each loses its own."""
    text = document.text
    if "GUTENBERG" not in text and "Gutenberg" not in text:
        return document
    starts = [start for start in _START.finditer(text) if not _closes_licence(start)]
    begins = [(_CREDIT.match(text, start.end()) or start).end() for start in starts]
    limits = [start.start() for start in starts[1:]] + [len(text)]
    notes = [set_aside("licence", "header", text[: begins[0]])] if starts else []
    books = []
    for begin, limit in zip(begins or [0], limits, strict=True):
        end = _END.search(text, begin, limit)
        books.append(text[begin : end.start() if end else limit].strip())
        if end:
            notes.append(set_aside("licence", "licence", text[end.start() : limit]))
    return Document("\n\n".join(books), (*document.left_out, *notes)) if notes else document


def _closes_licence(mark: re.Match[str]) -> bool:
    """The small print stands before some books, and after others."""
    text = mark.string
    if not mark["small_print"] or _END.search(text, mark.end()):
        return False
    return bool(_END.search(text, 0, mark.start())) or not text[mark.end() :].strip()
