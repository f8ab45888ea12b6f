"""The pages, and the words that introduce each."""

from functools import cache
from typing import NamedTuple

from lexiscope import ROOT

ASSETS = ROOT / "assets"


@cache
def asset(name: str) -> str:
    return (ASSETS / name).read_text("utf-8")


class Page(NamedTuple):
    title: str
    icon: str
    question: str
    tip: str


PAGES = {
    "texts": Page(
        "Texts",
        ":material/library_books:",
        "What have I loaded, and was it read right?",
        "paste three sentences, one a line, and then open Terms",
    ),
    "terms": Page(
        "Terms",
        ":material/table:",
        "Which words make up each document, and which set it apart?",
        "select a cell to see how its weight comes about",
    ),
    "search": Page(
        "Search",
        ":material/search:",
        "Which documents match my query, and why?",
        "compare two methods, and see which documents move",
    ),
    "words": Page(
        "Words",
        ":material/match_word:",
        "How is this word used, and how is this text tokenised and tagged?",
        "select any word to see it in context",
    ),
    "embeddings": Page(
        "Embeddings",
        ":material/scatter_plot:",
        "Which documents and words are close in meaning?",
        "draw round some points on the map to list their documents",
    ),
    "perplexity": Page(
        "Perplexity",
        ":material/show_chart:",
        "Which n-gram model predicts this text best?",
        "add α = 1 and α = 0, and watch the best n move",
    ),
    "classify": Page(
        "Classify",
        ":material/thumbs_up_down:",
        "Which words make a review positive or negative?",
        "type your own review under Explain, and see each word's push",
    ),
    "compare": Page(
        "Compare",
        ":material/monitoring:",
        "How do groups differ, and what changes over time?",
        "select a point to read its documents and see its arithmetic",
    ),
    "report": Page(
        "Report",
        ":material/description:",
        "What have I found?",
        "add a note to each pin, and download them all",
    ),
}
