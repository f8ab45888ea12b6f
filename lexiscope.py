"""Gives a checkout the same `import lexiscope` as an installed copy."""

from core import *  # noqa: F403
from core import __all__ as __all__
