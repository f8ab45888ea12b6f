"""n-gram language models: counting, smoothing, evaluation and generation."""
