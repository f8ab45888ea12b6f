"""Lexiscope timed beside its peers. Run it with `make bench`."""
