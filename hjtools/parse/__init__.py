"""Hierarchical dependency parsing (Tanaka et al., 2017)."""

METHODS = ("joint", "pipeline", "suw")
DEFAULT_METHOD = "joint"
BEAM = 12
