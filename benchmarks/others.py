"""The features that have no obvious peer, against `TfidfVectorizer`'s time on the same text."""

import html
import io
import json
import re
import zipfile
from collections.abc import Callable
from typing import Any

import polars as pl
from sklearn.feature_extraction.text import TfidfVectorizer

import lexiscope
from lexiscope.core.embeddings.pooling import default_vectors
from lexiscope.core.reading.batch import read_files
from lexiscope.core.storage import exports, references
from tests.support import documents as made

from .corpora import texts_of
from .timing import duration, seconds, table


def _zip(texts: list[str]) -> bytes:
    each = -(-len(texts) // 2000)
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for start in range(0, len(texts), each):
            archive.writestr(f"{start}.txt", "\n\n".join(texts[start : start + each]))
    return buffer.getvalue()


def _parquet(frame: pl.DataFrame) -> bytes:
    frame.write_parquet(buffer := io.BytesIO())
    return buffer.getvalue()


def _files(texts: list[str]) -> dict[str, bytes]:
    frame = pl.DataFrame({"text": texts}).select(
        pl.all().str.replace_all(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "")
    )
    clean, whole = frame["text"].to_list(), "\n\n".join(frame["text"])
    escaped = list(map(html.escape, clean))
    paragraphs = "".join(f"<p>{text}</p>" for text in escaped)
    plain = re.sub(r"[^\w\s.,]", "", whole, flags=re.ASCII)
    lines = [
        (50, 750 - 14 * (at % 50), line) for at, line in enumerate(re.findall(r".{1,80}\b", plain))
    ]
    pages = [lines[start : start + 50] for start in range(0, len(lines), 50)]
    return {
        "txt": whole.encode(),
        "md": whole.encode(),
        "csv": frame.write_csv().encode(),
        "json": json.dumps(frame.to_dicts()).encode(),
        "jsonl": frame.write_ndjson().encode(),
        "parquet": _parquet(frame),
        "xlsx": exports.to_excel(frame),
        "html": f"<html><body>{paragraphs}</body></html>".encode(),
        "xml": f"<TEI><text><body>{paragraphs}</body></text></TEI>".encode(),
        "zip": _zip(clean),
        "docx": made.docx("".join(f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>" for text in escaped)),
        "odt": made.odt("".join(f"<text:p>{text}</text:p>" for text in escaped)),
        "ods": made.ods([["text"], *([text] for text in escaped)]),
        "epub": made.epub(paragraphs),
        "rtf": ("{\\rtf1 " + "\\par ".join(plain.split("\n\n")) + "}").encode(),
        "pdf": made.pdf(*(made.lines_at(*page) for page in pages)),
    }


def _read(ending: str, data: bytes) -> None:
    reading = read_files([(f"texts.{ending}", data)])
    if reading.corpus is None:
        raise lexiscope.InputError(reading.problem)


def measure(size: str, shape: str) -> None:
    texts = texts_of(size, shape)
    corpus, vectors = lexiscope.Corpus.from_texts(texts), default_vectors()
    tokens = lexiscope.tokenize(corpus)
    weights, points = lexiscope.weigh(tokens, norm="l2"), lexiscope.embed(tokens, vectors, "tfidf")
    frame = pl.DataFrame({"Document": corpus.title, "Text": corpus.text})
    halves = [row < len(texts) / 2 for row in range(len(texts))]
    works: dict[str, Callable[[Any], object]] = {
        "Split into sentences": lambda _: lexiscope.split(corpus, "sentences"),
        "Split into paragraphs": lambda _: lexiscope.split(corpus, "paragraphs"),
        "NLTK's tokeniser": lambda _: lexiscope.tokenize(
            lexiscope.Corpus.from_texts(texts), tokenizer="nltk"
        ),
        "TF-IDF of words and pairs": lambda _: lexiscope.weigh(tokens, ngrams=(1, 2)),
        "Concordance of “the”, sorted": lambda _: lexiscope.concordance(
            tokens, "the", "right"
        ).lines(0, 20),
        "Collocations": lambda _: lexiscope.collocations(tokens).top(),
        "Key words": lambda _: lexiscope.key_words(tokens, 0),
        "LSA index": lambda _: lexiscope.Searcher(tokens, "lsa"),
        "Near-duplicates": lambda _: lexiscope.similar_pairs(weights),
        "Map by PCA, with clusters": lambda _: (
            lexiscope.project(points),
            lexiscope.cluster(tokens, points),
        ),
        "Map by t-SNE": lambda _: lexiscope.project(points, "tsne"),
        "Topics by NMF": lambda _: lexiscope.find_topics(tokens),
        "Topics by LDA": lambda _: lexiscope.find_topics(tokens, "lda"),
        "Train word2vec": lambda _: lexiscope.train_vectors(tokens),
        "Classify, five folds": lambda _: lexiscope.classify(tokens, halves),
        "Save and open again": lambda _: lexiscope.open_corpus(
            references.save_corpus(corpus).reference
        ),
        "Export documents as CSV": lambda _: exports.to_csv(frame),
        "Export documents as Excel": lambda _: exports.to_excel(frame),
        "Export the sparse matrix": lambda _: exports.sparse_zip(
            weights.matrix, corpus.title, tokens.vocabulary
        ),
        "Export for the Projector": lambda _: exports.projector_zip(
            points, frame.select("Document")
        ),
    }
    # The large corpus is over the upload limit.
    for ending, data in _files(texts).items() if size != "large" else ():
        works[f"Read {ending}"] = lambda _, ending=ending, data=data: _read(ending, data)  # type: ignore[misc]
    yardstick = seconds(lambda _: TfidfVectorizer().fit_transform(texts))

    def row(name: str) -> tuple[str, str, str]:
        try:
            took = seconds(works[name])
        except lexiscope.InputError as refusal:
            return name, "refused", str(refusal)
        return name, duration(took), f"{took / yardstick:.2f}"

    header = ["Work", "Time", f"In `TfidfVectorizer` runs ({duration(yardstick)})"]
    table(f"Other features: {size}, as {len(texts):,} {shape}", header, map(row, works))
