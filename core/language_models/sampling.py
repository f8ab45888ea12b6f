"""Drawing the next word, the same way for every kind of model."""

import numpy as np

from ..runtime.errors import InputError


def tempered(chances: np.ndarray, temperature: float) -> np.ndarray:
    """Each to the power 1 / temperature, then scaled to sum to 1. At 0 the likeliest take all."""
    if not 0 <= temperature < np.inf:
        raise InputError("The temperature must be a number from 0 up.")
    if temperature == 1:
        return chances
    powers = (chances / chances.max()) ** (1 / temperature if temperature else np.inf)
    return powers / powers.sum()


def draw(chances: np.ndarray, temperature: float, random: np.random.Generator) -> int:
    so_far = tempered(chances, temperature).cumsum()
    return int(np.searchsorted(so_far, random.random() * so_far[-1], side="right"))
