"""The filters. Each maps an iterable to an iterator, and is also the Python API."""
