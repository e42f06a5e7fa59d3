"""Reordering bunsetsu so that a sentence is easier to read (Sun, Ohno and Matsubara)."""

DECODERS = ("tree", "topological")
MIN_GAIN = 1.5
COMMAS = ("、", "，", ",", "､")
