"""Long-unit words and bunsetsu, from one joint label a word (Ozaki et al., 2024)."""
