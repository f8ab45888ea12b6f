"""Which of the lines that look like headings divide a text, and which only list its contents."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from ..reading.outline import entries
from .chapters_headings import (
    CHAPTER,
    DECORATION,
    EXTRA,
    FIGURE,
    LONGEST,
    ROMAN_NUMERAL,
    SPELLED,
    TYPED,
    VOLUME,
    Heading,
    parsed,
)

CONTENTS = re.compile(
    r"(?:table of )?contents\.?|inhalt(?:sverzeichnis)?|table des matières|sommaire|[íi]ndice"
    r"|оглавление|содержание|目[录錄次]",
    re.IGNORECASE,
)
# Sizes in characters.
_ENTRY = 400  # the most that follows a line of a contents list
_VOLUME_OPENING = 2000
_UNDER_NUMERALS = {ROMAN_NUMERAL: 100, SPELLED: 200, FIGURE: 500}
_FULL_LINE = 50
_CLOSES = re.compile(r"""[.!?。！？\]*][”’"')_]*$""")
_PAGE_LEADER = re.compile(r"(?:\. ?){4,}\s*\w+$")

Division = tuple[list[Heading], list[Heading]]  # chapters, and the volumes that hold them


def candidates(text: str, starts: Sequence[int], typed: str) -> list[Heading]:
    """The headings among the lines at these offsets. A wrapped line of prose is none."""
    found: list[Heading] = []
    for start in starts:
        end = _find(text, "\n", start)
        heading = parsed(start, end, text[start:end])
        if typed and _starts_with(heading.text, typed):
            heading = heading._replace(kind=TYPED)
        if not heading.kind:
            continue
        above = text[text.rfind("\n", 0, max(start - 1, 0)) + 1 : start].strip()
        below = text[end + 1 : end + LONGEST].partition("\n")[0].strip()
        stands_alone = len(above) < _FULL_LINE or _CLOSES.search(above[-5:])
        follows_another = found and found[-1].end + 1 == start
        runs_on = below[:1].islower() and len(heading.text) > _FULL_LINE and heading.kind != CHAPTER
        is_plain = heading.kind in (CHAPTER, TYPED) and (
            heading.text.isupper() or not heading.has_name
        )
        if is_plain or ((stands_alone or follows_another) and not runs_on):
            found.append(heading)
    return found


def _find(text: str, what: str, start: int) -> int:
    return at if (at := text.find(what, start)) >= 0 else len(text)


def _starts_with(line: str, typed: str) -> bool:
    # Not lower case unless it was typed so: a wrapped line may well begin with "chapter".
    forms = tuple({typed, typed.upper(), typed.capitalize()})
    mid_word = typed[-1].isascii() and typed[-1].isalpha() and line[len(typed) :][:1].isalpha()
    return line.startswith(forms) and not mid_word and len(line) < LONGEST


def _sizes(text: str, headings: list[Heading]) -> list[int]:
    """How much text each heading has under it."""
    ends = [heading.start for heading in headings[1:]] + [len(text)]
    return [
        size if (size := end - h.end) > 5 * _ENTRY else len(text[h.end : end].strip())
        for h, end in zip(headings, ends, strict=False)
    ]


def contents_lists(text: str, headings: list[Heading]) -> list[list[Heading]]:
    """Runs of headings with next to nothing under them, whose chapters stand elsewhere."""
    worded = [heading for heading in headings if not is_numeral(heading)]
    # Apart, so that a numbered list under "CHAPTER I" doesn't make an entry of that.
    numerals = [
        run
        for whole in _runs(text, headings)
        if len(run := [heading for heading in whole if is_numeral(heading)]) > 1
    ]
    return [*_runs(text, worded), *numerals]


def is_numeral(heading: Heading) -> bool:
    return heading.kind in _UNDER_NUMERALS


def _runs(text: str, headings: list[Heading]) -> list[list[Heading]]:
    sizes = _sizes(text, headings)
    short = min(_ENTRY, max(sizes, default=0) / 4)
    real = Counter(h.number for h, size in zip(headings, sizes, strict=True) if size > short)
    lists, at = [], 0
    while at < len(headings):
        stop = at
        while stop < len(headings) and sizes[stop] <= short:
            stop += 1
        # The last entry has under it whatever comes before the first chapter.
        closes = at < stop < len(headings) and _continues(headings[at:stop], headings[stop])
        run = headings[at : stop + closes]
        if not closes and stop < len(headings):
            while run and run[-1].kind == VOLUME != headings[stop].kind and run[-1].number == 1:
                run.pop()
        numbers = [h.number for h in run if h.number is not None]
        elsewhere = real - Counter([headings[stop].number] if closes else [])
        recurs = sum(number in elsewhere for number in numbers) > len(numbers) / 2
        is_bare = len(run) > 2 and sum(not size for size in sizes[at:stop]) > max(
            1, 0.7 * (stop - at)
        )
        is_paged = sum(bool(_PAGE_LEADER.search(h.text)) for h in run) > len(run) / 2
        counts_up = any(a.kind == b.kind and _continues([a], b) for a, b in pairwise(run))
        if counts_up and numbers and numbers[0] <= 1 and (recurs or is_bare or is_paged):
            lists.append(run)
        at = stop + 1
    return lists


def _continues(run: list[Heading], heading: Heading) -> bool:
    if heading.number is None:
        return heading.text.casefold() not in (other.text.casefold() for other in run)
    before = [h.number for h in run if h.kind == heading.kind and h.number is not None]
    return bool(before) and heading.number > before[-1]


def by_wording(text: str, headings: list[Heading]) -> Division:
    """The most telling kind of heading: the typed word, chapters and the like, numerals, volumes."""

    def of(kind: str) -> list[Heading]:
        return [heading for heading in headings if heading.kind == kind]

    choices = [
        of(CHAPTER),
        *(own for kind in ("canto", "scene", "section") if len(own := _counted(of(kind))) > 1),
        *(_numerals(text, of(kind), least) for kind, least in _UNDER_NUMERALS.items()),
    ]
    # A numbered run that a lone "Chapter 3" stands among is the real division.
    chapters = of(TYPED) or next((own for own in choices if len(own) > 1), choices[0])
    volumes = _counted(of(VOLUME))
    if not of(TYPED) and len(volumes) > 1 and not (chapters and _cover(chapters, volumes)):
        chapters, volumes = volumes, []
    if not chapters:
        return [], []
    extras = [
        heading
        for heading in ([] if of(TYPED) else of(EXTRA))
        if len(heading.text) < _FULL_LINE
        and (
            heading.start > chapters[-1].start
            or (heading.start < chapters[0].start and _is_prologue(heading))
        )
    ]
    return sorted(chapters + extras), _opening(of(VOLUME), chapters)


def _is_prologue(heading: Heading) -> bool:
    return heading.kind == EXTRA and bool(re.match("(?i)(the )?(pr[oó]log|пролог)", heading.text))


def _cover(chapters: list[Heading], volumes: list[Heading]) -> bool:
    """Whether these are the volumes' chapters, and not a list somewhere in one of them."""
    return chapters[0].kind == CHAPTER or len(_opening(volumes, chapters)) > len(volumes) / 2


def _counted(headings: list[Heading]) -> list[Heading]:
    """Those that count up from one, perhaps several times over. One or two may be missing."""
    runs: list[list[Heading]] = []
    for heading in headings:
        number = heading.number or 0
        following = [run for run in runs[-2:] if 0 < number - (run[-1].number or 0) <= 3]
        if following:
            min(following, key=lambda run: number - (run[-1].number or 0)).append(heading)
        elif number <= 2:
            runs.append([heading])
    return sorted(heading for run in runs if len(run) > 1 for heading in run)


def _numerals(text: str, headings: list[Heading], least: int) -> list[Heading]:
    """Bare numbers are headings only with more text under them than a list's items have."""
    named = [heading for heading in headings if heading.has_name]
    titled = [
        h for h in named if h.text.isupper() or not _CLOSES.search(h.text) or h.text.istitle()
    ]
    styles = ([h for h in headings if not h.has_name], titled)
    counted = max(map(_counted, styles), key=len)
    if not counted or median(_sizes(text, counted)) < least:
        return []
    # A list near the end of a long text doesn't divide it.
    return counted if counted[0].start < len(text) / 2 else []


def _opening(volumes: list[Heading], chapters: list[Heading]) -> list[Heading]:
    """The volume headings that a chapter follows closely, or that start the count again."""
    starts = {chapter.start for chapter in chapters}
    merged = sorted([*chapters, *(volume for volume in volumes if volume.start not in starts)])
    found: list[Heading] = []
    waiting: list[Heading] = []
    for heading in merged:
        if heading.start not in starts:
            waiting.append(heading)
            continue
        near = [volume for volume in waiting if heading.start - volume.end < _VOLUME_OPENING]
        # Of two that start with one word, the first has no chapters.
        by_word = {v.text.split()[0] if v.kind == VOLUME else v.text: v for v in near}
        found += sorted(by_word.values()) or waiting[-1:] * (heading.number == 1)
        waiting = []
    return found


def by_outline(text: str, outline: str | None) -> Division:
    """The format's own headings, at the level that divides the text."""
    levels: dict[int, list[Heading]] = {}
    for start, level in entries(outline):
        end = min(_find(text, "\n\n", start), _find(text, "\n", start + LONGEST))
        if end - start > LONGEST or not parsed(start, end, text[start:end]).kind:
            end = min(end, _find(text, "\n", start))
        heading = parsed(start, end, text[start:end].strip(DECORATION)[: 2 * LONGEST])
        if not CONTENTS.fullmatch(heading.text):
            levels.setdefault(level, []).append(heading)
    dividing = [own for _, own in sorted(levels.items()) if len(own) > 1]
    if not dividing:
        return [], []

    def share(headings: list[Heading], kind: str) -> float:
        return sum(heading.kind == kind for heading in headings) / len(headings)

    chapters = next((own for own in dividing if share(own, CHAPTER) >= 0.5), dividing[0])
    if chapters is dividing[0] and len(dividing) > 1 and share(chapters, VOLUME) >= 0.5:
        chapters = dividing[1]
    level = next(level for level, own in levels.items() if own is chapters)
    above = [heading for n, own in levels.items() if n < level for heading in own]
    if numbered := [h for h in chapters if h.kind and h.kind not in (EXTRA, VOLUME)]:
        # Volumes may stand at the chapters' own level. A preface or a byline is no chapter.
        above += [heading for heading in chapters if heading.kind == VOLUME]
        first = numbered[0].start if len(numbered) > len(chapters) / 3 else 0
        chapters = [
            h for h in chapters if h.kind != VOLUME and (h.start >= first or _is_prologue(h))
        ]
    volumes = _opening(above, chapters)
    # A heading above them all is the title. One with no chapters under it is a piece itself.
    if sum(volume.start > chapters[0].start for volume in volumes) == 0 or any(
        v.kind == VOLUME for v in volumes
    ):
        volumes = [v for v in volumes if v.kind == VOLUME or v.start > chapters[0].start]
    loose = [h for h in above if h.start > chapters[0].start and h not in volumes]
    return sorted(chapters + loose), volumes
