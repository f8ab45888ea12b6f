import pytest

from lexiscope import read, split
from lexiscope.core.reading.hyphens import HYPHEN, mend_hyphens
from tests.support.documents import SCAN, corpus_of, lines_at, load, pdf, places, text_of


def test_pdf_paragraphs_come_from_gaps_and_indents():
    first = lines_at(
        (72, 700, "We saw the cathe-"),
        (72, 686, "dral at dusk, and"),
        (72, 672, "went home."),
        (92, 658, "It rained"),
        (72, 644, "all night."),
        (72, 616, "Next day we"),
    )
    assert corpus_of("a.pdf", pdf(first, lines_at((72, 700, "left.")))).texts == [
        "We saw the cathedral at dusk, and\nwent home.\n\nIt rained\nall night.\n\n"
        "Next day we\nleft."
    ]


def test_scanned_pages_are_listed_and_blank_ones_are_not():
    pages = lines_at((72, 700, "Typed.")), SCAN, "", SCAN + lines_at((300, 30, "4"))
    assert places(corpus_of("a.pdf", pdf(*pages))) == ["a.pdf, page 2", "a.pdf, page 4"]


def page(*lines, head="", foot=""):
    body = [(72, 700 - 14 * n, line) for n, line in enumerate(lines)]
    return lines_at((72, 760, head), *body, (300, 40, foot))


BODIES = [
    "The pier was long.",
    "Boats came in.",
    "Nets were dry.",
    "Gulls flew.",
    "It got dark.",
] * 2


def test_running_heads_and_page_numbers_are_set_aside_and_can_be_kept():
    heads = [f"Harbour Quarterly {n}" if n % 2 else f"{n} Spring issue" for n in range(31, 37)]
    bodies = [f"{body} {'x' * n}." for n, body in enumerate(BODIES[:6], 1)]
    pages = [
        page(b, head=h, foot=f"Page {n} of 6")
        for n, (b, h) in enumerate(zip(bodies, heads, strict=True), 1)
    ]
    corpus = corpus_of("a.pdf", pdf(*pages))
    assert corpus.texts == ["\n\n".join(bodies)]
    assert places(corpus) == ["a.pdf, 12 lines at the pages’ edges"]
    assert text_of("a.pdf", pdf(*pages), keep=["running-heads"]).count("Harbour Quarterly") == 3


def test_headings_and_pages_that_are_alike_are_no_running_heads():
    chapters = [page(body, head=f"Chapter {n}") for n, body in enumerate(BODIES[:4], 1)]
    assert text_of("a.pdf", pdf(*chapters)).count("Chapter") == 4
    assert text_of("a.pdf", pdf(*[page("Sign here.")] * 3)).count("Sign here.") == 3
    assert text_of("a.pdf", pdf(*[page(*BODIES)] * 3)).count("The pier was long.") == 6


def test_a_word_broken_over_two_pages_is_joined_around_the_page_number():
    pages = page("We saw the cathe-", foot="1"), page("dral and COVID-", "19 too.", foot="2")
    assert text_of("a.pdf", pdf(*pages)) == "We saw the cathedral and COVID-19 too."


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        ("the well|known pier", "the well-known pier"),
        ("the investi|gation", "the investigation"),
        ("the some|thing with|out", "the something without"),
        ("the decision|making", "the decision-making"),
        ("the anti|American DNA|based 10|year", "the anti-American DNA-based 10-year"),
        ("THE INVESTI|GATION", "THE INVESTIGATION"),
        ("the pre|and post-war", "the pre- and post-war"),
        ("the out-of-the|way", "the out-of-the-way"),
        ("the flight|crew, a flightcrew", "the flightcrew, a flightcrew"),
        ("the co|operate, co-operate", "the co-operate, co-operate"),
        ("die Haus|tür", "die Haustür"),
    ],
)
def test_hyphens_at_line_ends(broken, mended):
    assert mend_hyphens(broken.replace("|", HYPHEN)) == mended


LEFT = [
    "The ferry left the island before",
    "dawn in a flat calm, and made",
    "good time to the point.",
]
RIGHT = [
    "By noon the wind had risen and",
    "the captain turned back to the",
    "harbour for the night.",
]


@pytest.mark.parametrize("order", [(0, 3, 1, 4, 2, 5), (0, 1, 2, 3, 4, 5), (3, 4, 5, 0, 1, 2)])
def test_columns_are_read_down_in_whatever_order_they_are_drawn(order):
    title = "A short account of the crossing, as it was told to the harbour board"
    lines = [(72 + 200 * (n // 3), 700 - 14 * (n % 3), (LEFT + RIGHT)[n]) for n in order]
    text = text_of("a.pdf", pdf(lines_at((72, 740, title), *lines)))
    assert text.split() == " ".join([title, *LEFT, *RIGHT]).split()


def test_a_short_heading_starts_new_columns():
    def columns(top):
        return [
            (72 + 200 * (n // 3), top - 14 * (n % 3), line) for n, line in enumerate(LEFT + RIGHT)
        ]

    heading = "BT /F 20 Tf 72 620 Td (Next) Tj ET "
    text = text_of("a.pdf", pdf(lines_at(*columns(700)) + heading + lines_at(*columns(590))))
    assert text.split() == " ".join([*LEFT, *RIGHT, "Next", *LEFT, *RIGHT]).split()


def test_a_long_text_set_without_hyphenation_keeps_its_hyphens():
    assert mend_hyphens("the sea " * 600 + f"right{HYPHEN}hand").endswith("right-hand")


def test_a_table_is_read_across():
    rows = [("Tomato soup", "4.50"), ("Fish and chips", "9.00"), ("Apple pie", "3.25")]
    cells = [(72 + 200 * c, 700 - 14 * r, row[c]) for r, row in enumerate(rows) for c in (0, 1)]
    assert text_of("a.pdf", pdf(lines_at(*cells))) == "\n".join(map(" ".join, rows))


def test_a_page_of_gibberish_is_named():
    garbled = "7X¬zQ¤QJ{Q¤WR±Q¤WKõ¤JL±L¤Yò¤QKyQ¤TX¬òQ"
    corpus = corpus_of("a.pdf", pdf(page("Typed."), page(garbled, garbled)))
    assert (corpus.texts, places(corpus)) == (["Typed."], ["a.pdf, page 2"])


def test_a_long_file_is_read_in_shares_and_keeps_its_order():
    lines = [f"Line {'abcdefg'[n % 7]} is number {n * n}." for n in range(40)]
    data = pdf(*(page(line) for line in lines)).replace(b"trailer", b" " * 400_000 + b"trailer")
    assert text_of("a.pdf", data) == "\n\n".join(lines)


def test_public_pdfs(shared):
    folder = shared / "data/public-files"
    register = read(folder / "federal-register.pdf").texts[0]
    assert "from Soekarno-Hatta International" in register
    assert [stamp for stamp in ("VerDate", "jbell", "/ Vol. 85") if stamp in register] == []
    assert "権利とを承認することは" in read(folder / "udhr_ja.pdf").texts[0]
    garbled = (folder / "udhr_vi.pdf").read_bytes()
    assert "gibberish" in load("a.pdf", garbled).problem
    assert corpus_of("a.pdf", garbled, keep=["gibberish"])
    chapters = split(read(folder / "alice.pdf"), "headings").metadata["section"]
    assert (len(chapters), chapters[10]) == (12, "CHAPTER XI. Who Stole the Tarts?")


def test_a_head_that_names_a_short_chapter_is_known_by_its_place():
    heads = ["Harbour Tales", "The Pier", "Harbour Tales", "Low Water", "Harbour Tales", "Gulls"]
    bodies = [[f"{word} the tide came", f"in {word} and", f"went {word}"] for word in "abcdef"]
    file = pdf(*(page(*body, head=head) for body, head in zip(bodies, heads, strict=True)))
    assert text_of("a.pdf", file).split("\n") == [line for body in bodies for line in body]
