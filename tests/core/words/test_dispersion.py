import lexiscope
from tests.support.maths import (
    STRICT,
    no_downloads,  # noqa: F401
    tokens_of,
)

pytestmark = STRICT


def test_dispersion_by_hand():
    tokens = tokens_of(["a a b b", "b c", "b b"], {"part": ["2", None, "2"]})
    summary, by_group, along_text = lexiscope.spread(tokens, ["a", "b b", "z"])
    assert summary.rows() == [("a", 2, 1, 0.5), ("b b", 2, 2, 0.25), ("z", 0, 0, None)]
    assert along_text[1].tolist() == [0, 0, 1, 0, 0, 0, 1, 0]
    summary, by_group, _ = lexiscope.spread(tokens, ["c"], "part")
    assert summary["Unevenness"][0] == 0.75
    assert by_group.rows() == [("2", "c", 0, 0), ("(blank)", "c", 1, 5000)]
