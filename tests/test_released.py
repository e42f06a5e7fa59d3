"""What users stored with a release opens whole. Never write the files in released/ again."""

import pytest
from helpers import ROOT, write

import hjtools

FOLDER = ROOT / "tests/released"


@pytest.mark.parametrize("path", sorted(FOLDER.iterdir()), ids=lambda path: path.name)
def test_a_stored_analysis_opens_whole(path):
    sentences = list(hjtools.read(path))
    assert write(sentences) == path.with_suffix(".conllu").read_text("utf-8")
    assert all(s.tree and s.luws and s.phrasing.spans for s in sentences)
