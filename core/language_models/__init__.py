"""n-gram language models: counting, smoothing, evaluation and generation."""

from .experiments import (
    cross_validate,
    curves,
    document_perplexity,
    fold_means,
    learning_curve,
    learning_steps,
    perplexity_by_group,
)
from .holding_out import sentences
from .perplexity import evaluate, perplexity_curve
from .predictor import Predictor

__all__ = [
    "Predictor",
    "cross_validate",
    "curves",
    "document_perplexity",
    "evaluate",
    "fold_means",
    "learning_curve",
    "learning_steps",
    "perplexity_by_group",
    "perplexity_curve",
    "sentences",
]
