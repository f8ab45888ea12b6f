"""n-gram language models: counting, smoothing, evaluation and generation."""

from .experiments import (
    cross_validate,
    curves,
    fold_means,
    learning_curve,
    learning_steps,
    perplexity_by_group,
    sentences,
)
from .perplexity import evaluate, perplexity_curve
from .predictor import Predictor

__all__ = [
    "Predictor",
    "cross_validate",
    "curves",
    "evaluate",
    "fold_means",
    "learning_curve",
    "learning_steps",
    "perplexity_by_group",
    "perplexity_curve",
    "sentences",
]
