"""A PDF's text, with paragraphs told from the gaps and indents between its lines."""

import ctypes
import re
from contextlib import closing
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from ..corpus.documents import LeftOut
from ..runtime.errors import InputError
from .content import Document

if TYPE_CHECKING:
    from pypdfium2 import PdfPage, PdfTextPage

_SENTENCE_END = re.compile(r"[.!?:。！？][\"'”’»)]?$")
_BULLET = re.compile("^[•◦▪‣●■\uf0a7\uf0b7] *")
# pdfium's marks for a hyphen that splits a word over two lines.
_SPLIT_WORD = re.compile("[\x02\ufffe]")
# A scan may carry a page number or a stamp as text.
_STAMP_LENGTH = 40


class _Line(NamedTuple):
    text: str
    left: float
    height: float
    # They differ where pdfium has joined two lines at a hyphen.
    first_baseline: float
    last_baseline: float


def read_pdf(data: bytes) -> Document:
    import pypdfium2

    try:
        pdf = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise InputError("The PDF needs a password: save a copy without one.") from None
        raise
    pages, left_out = [], []
    with closing(pdf):
        for number, page in enumerate(pdf, 1):
            with closing(page):
                text = _join_lines(_lines(page.get_textpage()))
                if len(text) < _STAMP_LENGTH and _is_picture(page, has_text=bool(text)):
                    reason = "The page is a scan or a picture: run OCR on it to get its text."
                    left_out.append(LeftOut(f"page {number}", reason))
            if text:
                pages.append(text)
    if not pages:
        raise InputError("The PDF has no text, as when its pages are scanned: run OCR on it first.")
    breaks = ["\n" if _runs_on(page, following) else "\n\n" for page, following in pairwise(pages)]
    return Document("".join(map(str.__add__, pages, [*breaks, ""])), tuple(left_out))


def _runs_on(page: str, following: str) -> bool:
    return following[0].islower() and not _SENTENCE_END.search(page[-2:])


def _is_picture(page: "PdfPage", has_text: bool) -> bool:
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    if not has_text:
        return any(True for _ in page.get_objects())
    width, height = page.get_size()
    boxes = (image.get_bounds() for image in page.get_objects([FPDF_PAGEOBJ_IMAGE]))
    return any((right - x) * (top - y) > width * height / 2 for x, y, right, top in boxes)


def _lines(page: "PdfTextPage") -> list[_Line]:
    from pypdfium2 import raw

    def place(offset: int) -> tuple[float, float, float]:
        index = raw.FPDFText_GetCharIndexFromTextIndex(page, offset)
        x, y, box = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
        raw.FPDFText_GetCharOrigin(page, index, x, y)
        raw.FPDFText_GetLooseCharBox(page, index, box)
        return x.value, y.value, box.top - box.bottom

    lines, start = [], 0
    for text in page.get_text_range(errors="replace").split("\r\n"):
        length = len(text.encode("utf-16-le")) // 2
        if words := _SPLIT_WORD.sub("", text).strip():
            left, first_baseline, height = place(start)
            last_baseline = place(start + length - 1)[1]
            lines.append(_Line(words, left, height, first_baseline, last_baseline))
        start += length + 2
    return lines


def _join_lines(lines: list[_Line]) -> str:
    gaps = [above.last_baseline - line.first_baseline for above, line in pairwise(lines)]
    steps = sorted(gap for gap, line in zip(gaps, lines, strict=False) if gap > line.height / 2)
    usual_gap = steps[len(steps) // 4] if steps else 0
    pieces = [_BULLET.sub("", line.text) for line in lines[:1]]
    for (above, line), gap in zip(pairwise(lines), gaps, strict=True):
        spaced = gap > min(1.25 * usual_gap, 2.6 * line.height)
        indented = line.left - above.left > line.height / 2 and _SENTENCE_END.search(above.text)
        starts_paragraph = spaced or indented or _BULLET.match(line.text)
        pieces += ["\n\n" if starts_paragraph else "\n", _BULLET.sub("", line.text)]
    return "".join(pieces).strip()
