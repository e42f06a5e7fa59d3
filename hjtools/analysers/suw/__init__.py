"""Text to sentences of short-unit words."""
