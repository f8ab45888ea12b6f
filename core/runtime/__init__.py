"""What all work shares: errors, settings, arrays, the cache and jobs."""

from .errors import InputError

__all__ = ["InputError"]
