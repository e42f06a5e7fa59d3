"""The periods that the bundled models know, oldest first. docs/training.md says how to add one."""

NARA, MODERN = "nara", "modern"
OLD_PERIODS = (NARA, "heian", "kamakura", "muromachi", "edo", "meiji", "prewar")
PERIODS = (*OLD_PERIODS, MODERN)
EARLY_PERIODS = (NARA, "heian", "kamakura")
"""Their corpora cut compound verbs, and こ+の, which later ones keep whole."""
PARTLY_VOICED_PERIODS = ("edo",)
"""Their scribes wrote some voicing marks and left out others."""
TWO_STYLE_PERIODS = ("edo", "meiji", "prewar")
"""A sentence of theirs is either literary or spoken. Kyōgen mixes the two styles' conjugations."""
