"""The periods that the bundled models know, oldest first. docs/training.md says how to add one."""

MODERN = "modern"
OLD_PERIODS = ("nara", "heian", "kamakura", "muromachi", "edo", "meiji", "prewar")
PERIODS = (*OLD_PERIODS, MODERN)
EARLY_PERIODS = ("nara", "heian", "kamakura")
"""Their corpora cut compound verbs, and こ+の, which later ones keep whole."""
