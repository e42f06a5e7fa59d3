"""Bytes to lines, markup to text, and the formats of analysed text."""
