"""Measurements of accuracy and speed, for `make evaluate` and `make bench`."""
