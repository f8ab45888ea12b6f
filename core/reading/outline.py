"""A format's own headings. Readers mark them in the text, and a corpus keeps their offsets."""

import re

DEEPEST = 6
# Code points that Unicode keeps out of texts, one for each level.
MARKS = "".join(map(chr, range(0xFDE1, 0xFDE1 + DEEPEST)))
_MARK = re.compile(f"([{MARKS}])")


def mark(level: int) -> str:
    return MARKS[min(max(level, 1), DEEPEST) - 1]


def take_outline(marked: str) -> tuple[str, str | None]:
    """The text without its marks, and "offset:level" for each of them."""
    if not any(sign in marked for sign in MARKS):
        return marked, None
    pieces = _MARK.split(marked)
    entries, offset = [], 0
    for before, sign in zip(pieces[::2], pieces[1::2], strict=False):
        offset += len(before)
        entries.append(f"{offset}:{MARKS.index(sign) + 1}")
    return "".join(pieces[::2]), " ".join(entries)


def entries(outline: str | None) -> list[tuple[int, int]]:
    """Each heading's offset and level."""
    pairs = (entry.split(":") for entry in (outline or "").split())
    return [(int(offset), int(level)) for offset, level in pairs]
