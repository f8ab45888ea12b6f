"""Gives a checkout the same `import lexiscope` as an installed copy."""

from core import *  # noqa: F403
