"""Fixtures for tests that need a pretrained model, or need there to be none."""

import pytest
from huggingface_hub import constants

from lexiscope import InputError
from lexiscope.core.models import hub, transformers
from lexiscope.core.models.catalogue import forget_failures
from lexiscope.core.models.transfers import DownloadError
from tests.support.paths import unavailable


def require_model(name):
    try:
        transformers.download(name)
    except InputError:
        unavailable("needs Hugging Face")
    return name


@pytest.fixture
def english():
    return require_model("english")


@pytest.fixture
def no_models(monkeypatch, tmp_path):
    """An empty cache and no network. Gives the list of the downloads that were tried."""
    tried = []

    def refuse(model, _names):
        tried.append(model.name)
        raise DownloadError("Hugging Face can't be reached")

    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "empty"))
    monkeypatch.setattr(hub, "download", refuse)
    yield tried
    forget_failures()
