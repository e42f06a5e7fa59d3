"""The names of the sentence comments that one part of the package writes and another reads."""

ORIGINAL_TEXT = "original_text"
PERMUTATION = "permutation"
BLANK_LINES = "blank_lines_before"
"""Lets MeCab's and CaboCha's formats give an EOS for every line of the input, as MeCab does."""
