"""Hierarchical dependency parsing (Tanaka, Hayashi and Nagata)."""

METHODS = ("joint", "pipeline", "suw")
DEFAULT_METHOD = "joint"
BEAM = 12
