"""Lexiscope's logic. The names here are public, and docs/python.md describes them."""

from .classification.labels import make_labels
from .classification.report import classify
from .classification.word_lists import count_words
from .corpus import Corpus
from .counts import count_terms
from .embeddings.catalogue import load_vectors, open_vectors
from .embeddings.maps import cluster, project
from .embeddings.neighbours import Neighbours, nearest_words, word_points
from .embeddings.pooling import coverage, embed
from .embeddings.topics import find_topics
from .embeddings.training import train_vectors
from .errors import InputError
from .language_models.experiments import (
    cross_validate,
    curves,
    fold_means,
    learning_curve,
    learning_steps,
    perplexity_by_group,
    sentences,
)
from .language_models.perplexity import evaluate, perplexity_curve
from .language_models.predictor import Predictor
from .reading import read
from .samples import load_sample
from .search.pairs import cosines_between, similar_pairs
from .search.searcher import Searcher
from .sharing import open_corpus, open_stored_vectors
from .term_views import top_terms, vocabulary_table, window
from .text.splitting import split
from .tokens import tokenize
from .weights import weigh, weigh_counts
from .words.anatomy import tag, word_forms
from .words.association import collocations, key_words
from .words.concordance import concordance
from .words.frequencies import spread, top_ngrams, zipf

__all__ = [
    "Corpus", "InputError", "Neighbours", "Predictor", "Searcher", "classify", "cluster",
    "collocations", "concordance", "cosines_between", "count_terms", "count_words", "coverage",
    "cross_validate", "curves", "embed", "evaluate", "find_topics", "fold_means", "key_words",
    "learning_curve", "learning_steps", "load_sample", "load_vectors", "make_labels",
    "nearest_words", "open_corpus", "open_stored_vectors", "open_vectors", "perplexity_by_group",
    "perplexity_curve", "project", "read", "sentences", "similar_pairs", "split", "spread", "tag",
    "tokenize", "top_ngrams", "top_terms", "train_vectors", "vocabulary_table", "weigh",
    "weigh_counts", "window", "word_forms", "word_points", "zipf",
]  # fmt: skip
