"""What all work shares: errors, settings, arrays, the cache and jobs."""

from .errors import InputError
from .printing import show

__all__ = ["InputError", "show"]
