"""How groups of documents differ, and what changes over time."""

__all__: list[str] = []
