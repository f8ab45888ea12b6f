"""Perplexity for n = 1 to 5, and distilgpt2."""

import subprocess
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

import lexiscope
from lexiscope.core.models.transformers import MODELS
from lexiscope.core.text.sequences import Sequences

from .cases import Case
from .embeddings import PEERS_PYTHON

_NLTK_WORDS = 200_000
_SERVE = """
import sys, torch
from transformers import AutoModelForCausalLM, AutoTokenizer
model, cut = (kind.from_pretrained(sys.argv[1]) for kind in (AutoModelForCausalLM, AutoTokenizer))
torch.set_grad_enabled(False)
for _ in sys.stdin:
    rows = (torch.tensor([[cut.eos_token_id, *cut(text).input_ids]]) for text in sys.argv[2:])
    print([float(model(ids, labels=ids).loss) * (ids.shape[1] - 1) for ids in rows], flush=True)
"""
Parts = tuple[Sequences, Sequences]


def _first_words(text: Sequences) -> Parts:
    rows = np.arange(np.searchsorted(text.offsets[1:], _NLTK_WORDS))
    return text.take(rows[rows % 10 > 0]), text.take(rows[::10])


def _curve(parts: Parts, **options: Any) -> Parts:
    lexiscope.perplexity_curve(*parts, **options)
    return parts


def _nltk_curve(train: list[list[str]], held_out: list[list[str]]) -> None:
    from nltk.lm import Lidstone
    from nltk.lm.preprocessing import pad_both_ends, padded_everygram_pipeline
    from nltk.util import ngrams

    for n in range(1, 6):
        model = Lidstone(0.01, n)
        model.fit(*padded_everygram_pipeline(n, train))
        for side in (train, held_out):
            model.perplexity(
                [gram for words in side for gram in ngrams(pad_both_ends(words, n), n)]
            )


def _surprise() -> Iterator[Case]:
    corpus = lexiscope.load_sample("news").take(range(30))

    def opened() -> lexiscope.Corpus:
        lexiscope.gpt2_next("")
        return corpus

    name, pipe = "Surprise under distilgpt2, 30 news stories", subprocess.PIPE
    if not PEERS_PYTHON:
        yield Case(name, lexiscope.surprise, opened)
        return
    command = [PEERS_PYTHON, "-c", _SERVE, MODELS["gpt2"].repository, *corpus.texts]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as peer:

        def score() -> str:
            assert peer.stdout
            print(file=peer.stdin, flush=True)
            return peer.stdout.readline()

        score()
        yield Case(name, lexiscope.surprise, opened, "transformers", score)


def cases(texts: list[str]) -> Iterator[Case]:
    text = lexiscope.sentences(lexiscope.tokenize(lexiscope.Corpus.from_texts(texts)))
    sides = [[side.words(row) for row in range(len(side))] for side in _first_words(text)]
    yield Case(
        "Additive perplexity",
        _curve,
        partial(_first_words, text),
        "`nltk.lm`",
        partial(_nltk_curve, *sides),
        headline=True,
    )
    yield Case(
        "Kneser-Ney perplexity",
        partial(_curve, smoothing="kneser-ney"),
        text.hold_out,
        "`TfidfVectorizer`",
        lambda: TfidfVectorizer().fit_transform(texts),
        headline=True,
    )
    yield Case("Change α", partial(_curve, alpha=0.5), lambda: _curve(text.hold_out()))
    yield from _surprise()
