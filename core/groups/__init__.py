"""How groups of documents differ, and what changes over time."""

from .comparison import compare
from .matching import containing
from .style_attribution import attribute
from .style_comparison import measure_style

__all__ = ["attribute", "compare", "containing", "measure_style"]
