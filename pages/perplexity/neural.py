"""The switch that puts GPT-2 beside the n-gram models."""

from lexiscope.core.models import gpt2, transformers

from ..display import models
from .parameters import GPT2

TRAINED = "distilgpt2 was trained elsewhere, on billions of words of English from the web."


def switch() -> bool:
    if not (GPT2.read() or transformers.is_offered(gpt2.NAME)):
        return False
    return GPT2.control(help="distilgpt2, a small transformer that runs on this server.")


def usable() -> bool:
    return models.usable(gpt2.NAME, "For now, this shows the n-gram models alone.")
