"""School grammar against Kokinshu-POS: `python -m bench.accuracy [dev] school`.

The test is its first 200 poems, which no model has seen. The other 800 are dev, but hj-suw's
dictionary was trained on those.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from hjtools import SuwAnalyser, school_grammar
from hjtools.school.word import SchoolWord
from recipes import corpora
from recipes.suw.works import KOKIN_TEST

# By the start of the corpus's tag; the first that fits counts. A verb's tag is its conjugation.
_CLASSES = {
    "形動": "形容動詞",
    "形": "形容詞",
    **dict.fromkeys(("完", "過", "推", "消", "断", "比", "自", "使", "丁"), "助動詞"),
    **{name: f"{name}詞" for name in ("格助", "係助", "副助", "終助", "名", "副", "連体")},
    **dict.fromkeys(("＊助", "準体助", "並助"), "格助詞"),  # ＊助 is every を
    "接助": "接続助詞",
    "間助": "間投助詞",
    "代": "代名詞",
    "感": "感動詞",
    "接続": "接続詞",
    "接頭": "接頭語",
    "接尾": "接尾語",
}
_VERB = re.compile("(.?)(四|[上下][一二]|変)$")
_FORMS = {
    "未": "未然形",
    "用": "連用形",
    "終": "終止形",
    "体": "連体形",
    "已": "已然形",
    "命": "命令形",
}
_EDITORIAL = re.compile("[※〈〉〔〕]")  # ※ is a word that the manuscript leaves unwritten
_VARIANT = re.compile(r"\S+異本.句目.*?異本終了\S+|\S+-異本\S+")  # another manuscript's line


class Gold(NamedTuple):
    written: str
    kana: str
    pos: str
    conjugation: str
    inflections: tuple[str, ...]
    """Two or three where the corpus does not choose between forms that are spelt alike."""
    headword: str


def gold_word(item: str) -> Gold:
    written, description, kana = item.split("/")[:3]
    tag, *names = description.split(":")
    kind, _, forms = tag.partition("-")
    pos = next((name for start, name in _CLASSES.items() if kind.startswith(start)), kind)
    conjugation = ""
    if verb := _VERB.match(kind):
        pos, row, grade = "動詞", f"{verb[1]}行" if verb[1] else "", verb[2]
        conjugation = f"{row}変格活用" if grade == "変" else f"{row}{grade}段活用"
    elif kind.startswith("形"):
        conjugation = kind.removeprefix("形").removeprefix("動") + "活用"
    marks = forms.partition("-")[0] if names else ""
    inflections = ("語幹",) if marks == "幹" else tuple(_FORMS[m] for m in marks if m in _FORMS)
    written, kana = _EDITORIAL.sub("", written), _EDITORIAL.sub("", kana)
    return Gold(written, kana, pos, conjugation, inflections, names[-1] if names else "")


def poems(split: str) -> list[list[Gold]]:
    lines = (corpora.ROOT / "Kokinshu-POS/kokin-pos.txt").read_text("utf-8").splitlines()
    chosen = lines[:KOKIN_TEST] if split == "test" else lines[KOKIN_TEST:]
    return [list(map(gold_word, _VARIANT.sub("", line).split()[1:])) for line in chosen]


def _ends(forms: Iterable[str]) -> list[int]:
    return list(accumulate(map(len, forms)))


def aligned(
    poem: list[Gold], spelling: Callable[[Gold], str], words: list[SchoolWord]
) -> Iterator[tuple[Gold, SchoolWord | None]]:
    """Each written gold word, with our word of the same start and end if there is one."""
    poem = [word for word in poem if spelling(word)]
    ends = _ends(word.form for word in words)
    ours = {(end - len(word.form), end): word for word, end in zip(words, ends, strict=True)}
    for word, end in zip(poem, _ends(map(spelling, poem)), strict=True):
        yield word, ours.get((end - len(spelling(word)), end))


def _verdicts(gold: Gold, ours: SchoolWord) -> Iterator[tuple[str, bool]]:
    yield "品詞", ours.pos == gold.pos
    if gold.conjugation:
        yield "活用の種類", ours.conjugation == gold.conjugation
    if gold.inflections:
        yield "活用形", ours.inflection in gold.inflections
        yield "Headword", ours.kana == gold.headword


def scores(pairs: Iterable[tuple[Gold, SchoolWord | None]], our_words: int) -> list[str]:
    """Word F1, F1 with 品詞, and each field's accuracy on the words that both sides cut alike."""
    pairs = list(pairs)
    counts = Counter(v for gold, ours in pairs if ours for v in _verdicts(gold, ours))
    right, wrong = counts["品詞", True], counts["品詞", False]
    shares = [2 * found / (len(pairs) + our_words) for found in (right + wrong, right)]
    for field in ("品詞", "活用の種類", "活用形", "Headword"):
        shares.append(counts[field, True] / (counts[field, True] + counts[field, False]))
    return [str(len(pairs)), *(f"{100 * share:.1f}" for share in shares)]


SPELLINGS: dict[str, Callable[[Gold], str]] = {
    "as written: kanji and kana, no voicing marks": lambda word: word.written,
    "all in kana, with voicing marks": lambda word: word.kana,
}


def analysed(gold: list[list[Gold]], spelling: Callable[[Gold], str]) -> list[list[SchoolWord]]:
    lines = ["".join(map(spelling, poem)) for poem in gold]
    return [words for _, words in school_grammar(SuwAnalyser(split="lines")(lines))]


def school(split: str) -> Iterator[list[str]]:
    gold = poems(split)
    fields = ("品詞", "活用の種類", "活用形", "Headword")
    yield [f"{len(gold)} Kokinshū poems", "Words", "Word F1", "With 品詞", *fields]
    for name, spelling in SPELLINGS.items():
        system = analysed(gold, spelling)
        pairs = (
            pair
            for poem, words in zip(gold, system, strict=True)
            for pair in aligned(poem, spelling, words)
        )
        yield [name, *scores(pairs, sum(map(len, system)))]
