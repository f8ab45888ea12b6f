"""The sidebar's choice of what counts as a document."""

from typing import Any

from lexiscope.core.text.splitting import UNITS

from ..display.controls import Choice, Number, Text
from .parameters import Stage
from .shared import declare

SPLIT = declare(
    Choice(
        "split",
        "Split into",
        {name: unit[0] for name, unit in UNITS.items()},
        decides=Stage.DOCUMENTS,
    )
)
RUN = declare(Number("run", "Words in a run", 200, 1, 100_000, decides=Stage.DOCUMENTS))
HEADING = declare(Text("heading", "Headings start with", "", decides=Stage.DOCUMENTS))


def controls() -> dict[str, Any]:
    """The options for `lexiscope.split`."""
    chosen: dict[str, Any] = {"by": SPLIT.control()}
    if chosen["by"] == "words":
        chosen["words"] = RUN.control(step=50)
    if chosen["by"] == "headings":
        chosen["heading"] = HEADING.control()
    return chosen
