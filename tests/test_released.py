"""What users stored with a release opens whole. Never write the files in released/ again."""

import pytest
from helpers import GENJI, ROOT, parse, run, write

import hjtools

FOLDER = ROOT / "tests/released"


@pytest.mark.parametrize("path", sorted(FOLDER.glob("0.1.0.*")), ids=lambda path: path.name)
def test_a_stored_analysis_opens_whole(path):
    sentences = list(hjtools.read(path))
    assert write(sentences) == path.with_suffix(".conllu").read_text("utf-8")
    assert all(s.tree and s.luws and s.phrasing.spans for s in sentences)


def layers(sentences):
    return [
        ([(w.form, w.lemma, w.xpos, w.cform) for w in s.tokens], s.luws, s.phrasing.spans, s.heads)
        for s in sentences
    ]


@pytest.mark.parametrize("filters", ["hj-depparse", "hj-luw --model $M | hj-depparse"])
def test_stored_checkpoints_give_what_they_gave(filters):
    folder = FOLDER / "0.1.0-models"
    found = parse(run(f"hj-suw --model $M | {filters} --model $M", GENJI, M=str(folder)))
    assert layers(found) == layers(hjtools.read(folder / "analysed.conllu"))


def test_a_stored_dictionary_can_be_adapted(tmp_path):
    folder = FOLDER / "0.1.0-models"
    run(f"hj-train suw --init {folder} {FOLDER}/0.1.0.conllu -o new 2>/dev/null", cwd=tmp_path)
    assert run("hj-suw --model new --to text", GENJI, cwd=tmp_path).startswith("いづれ の 御 時")
