"""Lexiscope's logic. The names here are public."""
