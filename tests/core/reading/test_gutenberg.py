import pytest

from tests.support.documents import corpus_of, places, text_of

BOOK = "THE PIER\n\nThe tide came in."


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("*** START OF THE PROJECT GUTENBERG EBOOK THE\nPIER ***", "*** END OF THE PROJECT GUTENBERG EBOOK ***"),
        ("***START OF THIS PROJECT GUTENBERG EBOOK***\n\nProduced by Ann\nand Bo", "End of Project Gutenberg's Pier"),
        ("*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*", "End of the Project Gutenberg Etext"),
    ],
)  # fmt: skip
def test_the_book_is_what_stands_between_the_notices(start, end):
    file = f"The Project Gutenberg eBook\n\n{start}\n\n{BOOK}\n\n{end}\n\nLicence terms."
    corpus = corpus_of("a.txt", file)
    assert (corpus.texts, places(corpus)) == ([BOOK], ["a.txt, header", "a.txt, licence"])
    assert text_of("a.txt", file, keep=["licence"]) == file
    assert text_of("two.txt", f"{file}\n{file}") == f"{BOOK}\n\n{BOOK}"


def test_a_text_about_the_project_is_left_whole():
    text = "Project Gutenberg began in 1971, long before the end of Project Gutenberg was feared."
    assert text_of("a.txt", text) == text


def test_small_print_after_the_book_does_not_start_it():
    licence = (
        "End of Project Gutenberg's Pier\n\nTerms.\n*END THE SMALL PRINT! Ver.02/11/02*END*\n\x1a"
    )
    corpus = corpus_of("a.txt", f"{BOOK}\n\n{licence}")
    assert (corpus.texts, places(corpus)) == ([BOOK], ["a.txt, licence"])
