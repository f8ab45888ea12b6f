"""Paste or upload texts, and see how a computer reads them."""

# The wheel installs this folder as `lexiscope`, with app.py, core and pages inside it.
from .core import *  # noqa: F403
from .core import __all__ as __all__
