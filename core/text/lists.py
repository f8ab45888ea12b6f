"""Lists of words as people type and paste them."""

import re

_SEPARATORS = r",;\n\r\t，、；،"
# A /regular expression/ may hold separators.
_ENTRY = re.compile(rf" */[^/\n]+/ *(?=[{_SEPARATORS}]|$)|[^{_SEPARATORS}]+")


def entries(typed: str) -> list[str]:
    """The distinct words, phrases and patterns, in order."""
    return list(dict.fromkeys(filter(None, map(str.strip, _ENTRY.findall(typed)))))
