"""DOCX, ODT, RTF and EPUB to paragraphs of plain text, with the notes at the end."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from ..runtime.errors import InputError
from .content import Document
from .limits import LimitError, unpacked_limit

if TYPE_CHECKING:
    from anydoc import Block, Inline


def read_office(data: bytes) -> Document:
    import anydoc

    try:
        document = anydoc.to_document(data)
    except anydoc.EncryptedError:
        raise InputError("The file is protected by a password: save a copy without one.") from None
    except anydoc.ResourceLimitError:
        raise LimitError(
            f"The document is too large or intricate to read within {unpacked_limit()}: "
            "save it as plain text."
        ) from None
    blocks = [*document.blocks, *(block for note in document.notes for block in note.blocks)]
    return Document("\n\n".join(filter(None, map(str.strip, _paragraphs(blocks)))))


def _paragraphs(blocks: Iterable["Block"]) -> Iterator[str]:
    for block in blocks:
        if block.kind == "code_block":
            yield block.text or ""
        elif content := block.content:
            yield _words(content)
        elif listing := block.list:
            for item in listing.items:
                yield from _paragraphs(item.blocks)
        elif table := block.table:
            for row in table.grid:
                cells = [list(_paragraphs(slot.cell.blocks)) for slot in row if slot.cell]
                # A row of short cells reads as one paragraph; a page laid out as a table doesn't.
                separator = "\n\n" if any(len(cell) > 1 for cell in cells) else " "
                yield separator.join(text for cell in cells for text in cell if text.strip())
        else:
            yield from _paragraphs(block.blocks or ())


def _words(inlines: Iterable["Inline"]) -> str:
    pieces = []
    for inline in inlines:
        if inline.kind == "text":
            pieces.append(inline.text or "")
        elif inline.kind == "link":
            pieces.append(_words(inline.content or ()))
        elif inline.kind == "line_break":
            pieces.append("\n")
    return "".join(pieces)
