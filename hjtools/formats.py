"""The readers and writers, under the name that users import."""

from hjtools.io.formats import WRITERS, read

__all__ = ["WRITERS", "read"]
