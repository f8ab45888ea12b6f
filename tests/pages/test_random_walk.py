"""For a longer or another walk: LEXISCOPE_WALK_STEPS=100 LEXISCOPE_WALK_SEED=7 make test ARGS="-k walk" """

import os

import pytest

from tests.support.app import VECTORS
from tests.support.views import PAGES
from tests.support.walk import Walk

STEPS = int(os.environ.get("LEXISCOPE_WALK_STEPS", 8))
SEED = os.environ.get("LEXISCOPE_WALK_SEED", "1")


@pytest.mark.parametrize("page", PAGES)
def test_only_what_was_touched_changes_and_the_link_shows_the_same(arrive, page):
    visitor = arrive(f"/{page.removeprefix('texts')}?corpus=cafe&vectors={VECTORS}")
    walk = Walk(visitor, arrive(), f"{SEED} {page}")
    for _ in range(STEPS):
        walk.step()
    assert walk.touched, walk.steps
