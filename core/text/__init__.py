"""From characters to words: everything that knows about scripts and languages."""
