"""The sentence's layers, and the views of them that users' programs see."""

import json
import pickle

import pytest
from helpers import GENJI, GOLD, MODERN, conllu, parse, run, write
from hypothesis import given, settings
from hypothesis import strategies as st

from hjtools import DataError, Sentence, Word, evaluate
from hjtools.core.labels import labels_of, with_labels
from hjtools.core.layers import Labels
from hjtools.io import rows

NOUN, CASE, VERB = "名詞-普通名詞-一般", "助詞-格助詞", "動詞-一般-五段-カ行"


def chunk_lines(sentences):
    return [line.split()[2] for line in write(sentences, "cabocha").split("\n") if line[:2] == "* "]


def test_labels_give_back_the_same_layers(depparse):
    for sentence in depparse(GENJI + MODERN):
        again = with_labels(with_labels(sentence, Labels()), labels_of(sentence))
        assert (again.luws, again.tree, again.bunsetsu) == (
            sentence.luws,
            sentence.tree,
            sentence.bunsetsu,
        )


def test_partial_labels_are_no_layer_and_are_kept():
    text = conllu(f"花 {NOUN} 3 nsubj LUWBILabel=B", f"が {CASE}", f"咲く {VERB} _ _ LUWPOS=動詞")
    [sentence] = parse(text)
    assert (sentence.luws, sentence.heads, sentence.bunsetsu) == ([], [], [])
    for name in ("conllu", "tsv", "jsonl"):
        assert write(parse(write([sentence], name))) == text


@pytest.mark.parametrize(
    "misc",
    [
        "SpaceAfter=No|BunsetuBILabel=B|NP_B|Reading=ハナ|Inf=a=b",
        "A=1|A=2|Start=ten|Unknown=No",
        r"Alternatives=花\p鼻\s2|Confidence=0.25|Ruby=はな|UnidicInfo=ハナ,花,花,,,,,,,",
        "Confidence=high",
    ],
)
def test_items_pass_through_as_they_are(misc):
    text = conllu(f"花 {NOUN} 0 root {misc}")
    assert write(parse(text)) == write(parse(write(parse(text), "jsonl"))) == text
    [word] = parse(write(parse(text), "tsv"))[0].words
    assert sorted(word.misc.split("|")) == sorted(misc.split("|"))


def test_an_item_is_matched_by_its_whole_name():
    [sentence] = parse(conllu("New _ _ _ CorrectSpaceAfter=No", "York _ _ _ OldLUWBILabel=B"))
    assert (sentence.text, sentence.luws) == ("New York", [])


def test_confidence_has_columns_only_where_words_have_it():
    sure = parse(conllu(rf"花 {NOUN} _ _ Alternatives=鼻\s0.1|Confidence=0.9", f"が {CASE}"))
    header, first, second = (row.split("\t") for row in write(sure, "tsv").splitlines())
    assert [row[-2:] for row in (header, first, second)] == [
        ["confidence", "alternatives"],
        ["0.9", "鼻 0.1"],
        ["", ""],
    ]
    assert "confidence" not in write(parse(GOLD), "tsv")
    assert [(w.confidence, w.alternatives) for w in sure[0].words] == [(0.9, "鼻 0.1"), (None, "")]
    assert json.loads(write(sure, "jsonl"))["words"][0]["confidence"] == 0.9
    assert parse(write(parse(GOLD) + sure, "tsv"))[-1].tokens == sure[0].tokens


def test_a_corrected_head_reaches_every_view(depparse):
    [sentence] = depparse("太郎が新しい本を読んだ。")
    assert chunk_lines([sentence]) == ["3D", "2D", "3D", "-1D"]
    corrected = parse(write([sentence]).replace("\t4\tacl\t", "\t6\tadvcl\t"))
    assert chunk_lines(corrected) == ["3D", "3D", "3D", "-1D"]
    assert [b.head for b in corrected[0].bunsetsu] == [3, 3, 3, -1]
    assert corrected[0].words[2].get("BunsetuHead") == "4"
    assert evaluate(corrected, [sentence]).metrics["bunsetsu_dep"].correct == 2


@pytest.mark.parametrize("name", ["conllu", "cabocha"], ids=["tree", "bunsetsu heads alone"])
@pytest.mark.parametrize(
    ("word", "label", "heads"),
    [(3, "I", ["2D", "2D", "-1D"]), (1, "B", None)],
    ids=["merged", "split"],
)
def test_heads_follow_merged_and_split_bunsetsu(depparse, name, word, label, heads):
    [sentence] = parse(write(depparse("太郎が新しい本を読んだ。"), name))
    sentence.words[word] = sentence.words[word].with_misc({"BunsetuBILabel": label})
    assert chunk_lines([sentence]) == (heads or ["1D", "4D", "3D", "4D", "-1D"])
    assert "新しい" in run("hj-view", write([sentence], "tsv"))


def test_words_know_their_characters_reading_and_conjugation(depparse):
    line = "　花が　咲いた。Red  Hat のか\u3099らすだ。"
    sentences = depparse(line)
    words = [word for sentence in sentences for word in sentence.words]
    assert [line[w.start : w.end] for w in words] == [w.get("Source") or w.form for w in words]
    verb = words[2]
    assert (verb.reading, verb.pos, verb.ctype, verb.cform) == (
        "サク",
        "動詞-一般",
        "五段-カ行",
        "連用形-イ音便",
    )
    assert [(b.form, b.head) for b in sentences[0].bunsetsu] == [("花が", 1), ("咲いた。", -1)]
    records = map(json.loads, write(sentences, "jsonl").splitlines())
    assert [(w["start"], w["end"]) for r in records for w in r["words"]] == [
        (w.start, w.end) for w in words
    ]


def test_a_sentence_is_built_from_words_and_follows_changes_to_them(depparse):
    [parsed] = depparse("花が咲く。")
    assert write([Sentence(list(parsed.words), parsed.comments)]) == write([parsed])
    sentence = Sentence([Word("花", misc="SpaceAfter=No")])
    sentence.words.append(Word("が"))
    assert sentence.text == "花が"
    assert pickle.loads(pickle.dumps(sentence)).words == sentence.words
    with pytest.raises(DataError, match="B or I"):
        sentence.words[0] = sentence.words[0].with_misc({"LUWBILabel": "X"})


ITEMS = st.sampled_from(
    r"""Alternatives=a,b Anno BunsetuBILabel=B BunsetuBILabel=I BunsetuHead=0 BunsetuPositionType=CONT
    BunsetuX=1 CForm=命令形 Goshu=和 LUWBILabel=B LUWPOS=副詞 LUWPOS=a\sb LUWPOS= Line=2 SpaceAfter=No
    UnidicInfo=ハナ,花,花,,,,,,ハナ,花 UnidicInfo=,,",",,,,,,,"," UnidicInfo=a,b UnidicInfo=,,a,,,,,,x,\p
    Unknown=Yes Z=1,2,3""".split()
)


@settings(max_examples=400)
@given(st.lists(ITEMS, max_size=8), st.booleans())
def test_whole_sentences_are_read_and_written_as_single_rows_are(items, is_sorted):
    items += ["UnidicInfo=ハナ,花,花,,,,,,,"] if "UnidicInfo" not in "".join(items) else []
    text = conllu(f"花 {NOUN} 0 root {'|'.join(sorted(items) if is_sorted else items)}")
    [sentence] = parse(text)
    expected = rows.with_rows(Sentence([]), [rows.read_row(text.rstrip().split("\t")[1:])])
    assert sentence == expected
    assert write([sentence]) == "\t".join(["1", *rows.columns_of(*rows.rows_of(expected))]) + "\n\n"
