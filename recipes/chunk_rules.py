"""LUW and bunsetsu labels for classical words, by the rules in docs/conventions.md.

What the rules cannot decide comes from annotations/word-pairs.tsv, or stays unlabelled.
"""

from functools import cache

from hjtools.core.labels import labels_of, with_labels
from hjtools.core.layers import spans
from hjtools.core.sentence import Sentence
from hjtools.grammar.entry import Entry
from recipes.compounds import compounds
from recipes.corpora import ANNOTATIONS

JOIN, NEW_LUW, NEW_BUNSETSU, UNDECIDED = "J", "L", "B", "?"
_LABELS = {JOIN: ("I", "I"), NEW_LUW: ("I", "B"), NEW_BUNSETSU: ("B", "B"), UNDECIDED: ("", "")}

NOMINAL = ("名詞", "代名詞", "接尾辞-名詞的")
_VERBAL = ("動詞", "接尾辞-動詞的")
_VOICE = {"せる", "させる", "しめる", "れる", "られる"}
HONORIFIC = set(
    "給う 奉る 聞こえる 侍る 申す 参らせる 参らす おわす おわします 侍う 候う 坐す".split()
)
_LIGHT = {"為る", "聞こえる", "申す", "仕る", "致す", "為される"}
_ADJECTIVAL_SECONDS = {"憎い", "難い", "易い", "安い", "苦しい"}
_COUNTERS = ("名詞-普通名詞-助数詞可能", "接尾辞-名詞的-助数詞")


@cache
def _read_pairs() -> dict[tuple[str, str], str]:
    path = ANNOTATIONS / "word-pairs.tsv"
    rows = [line.split("\t") for line in path.read_text("utf-8").splitlines() if line[0] != "#"]
    return {(first, second): label for first, second, label in rows}


def pair_key(words: list[Entry], i: int) -> tuple[str, str]:
    """A prefix is named with its word, since 御 alone says little."""
    second = words[i : i + 1 + (words[i].pos == "接頭辞")]
    return words[i - 1].lemma, "+".join(word.lemma for word in second)


def _is_continuative(word: Entry) -> bool:
    return word.cform.startswith("連用形")


def _leads_to_honorific(words: list[Entry], i: int) -> bool:
    while i < len(words) and words[i].pos == "助動詞" and words[i].lemma in _VOICE:
        i += 1
    return i < len(words) and words[i].lemma in HONORIFIC and _is_continuative(words[i - 1])


def _has_modifier(words: list[Entry], start: int) -> bool:
    before = words[start - 1]
    is_genitive = before.lemma == "の" and before.pos == "助詞-格助詞"
    return start > 0 and (
        is_genitive or before.cform.startswith("連体形") or before.pos == "連体詞"
    )


def _function_boundary(words: list[Entry], i: int, last: str) -> str | None:
    """The boundary before a symbol, particle, auxiliary or suffix; None for other words."""
    before, word = words[i - 1], words[i]
    if before.pos == "補助記号-括弧開":
        return NEW_LUW
    if word.pos == "補助記号-括弧開":
        return NEW_BUNSETSU
    if word.lemma in ("〳〵", "〱") and not before.pos.startswith("補助記号"):
        return NEW_LUW
    if word.pos == "助動詞" and word.lemma in _VOICE and _leads_to_honorific(words, i):
        return JOIN if before.pos.startswith(_VERBAL) or last == JOIN else NEW_LUW
    if word.pos.startswith(("補助記号", "空白", "助詞", "助動詞")) or "助動詞語幹" in word.pos:
        return NEW_LUW
    if word.pos.startswith("接尾辞"):
        is_after_clause = before.cform.startswith(("連体形", "終止形")) and "名詞的" in word.pos
        return NEW_LUW if is_after_clause or before.pos.startswith(("補助記号", "助詞")) else JOIN
    return None


def _content_boundary(words: list[Entry], i: int, start: int) -> str:
    """The boundary before a content word or prefix; the LUW before it began at `start`."""
    before, word = words[i - 1], words[i]
    head = words[min(i + (word.pos == "接頭辞"), len(words) - 1)]
    if before.pos == "接頭辞":
        return JOIN
    is_verb = before.pos.startswith(_VERBAL) or (
        before.pos == "助動詞" and start < i - 1 and before.lemma in _VOICE
    )
    if is_verb and _is_continuative(before):
        if word.pos.startswith("動詞") or word.lemma in _ADJECTIVAL_SECONDS:
            return JOIN
        return (
            UNDECIDED
            if word.pos.startswith("名詞") or head.pos.startswith("動詞")
            else NEW_BUNSETSU
        )
    if before.cform.startswith("語幹") and word.pos.startswith("名詞"):
        return NEW_BUNSETSU if before.lemma.startswith("同じ") else UNDECIDED
    if before.pos == "名詞-数詞" and head.pos.startswith("名詞"):
        return JOIN
    if before.pos in _COUNTERS and word.pos == "名詞-数詞" and words[start].pos == "名詞-数詞":
        return NEW_LUW
    if (
        before.pos.startswith(("名詞", "接尾辞-名詞的"))
        and word.lemma in _LIGHT
        and word.pos.startswith("動詞")
    ):
        if word.orth[0] in "じずぜ":
            return JOIN
        return NEW_BUNSETSU if _has_modifier(words, start) else UNDECIDED
    is_honoured = words[start].lemma == "御" and start < i - 1 and before.pos.startswith("名詞")
    if is_honoured and word.lemma == "有る":
        return UNDECIDED  # 御出で+ある is a verb, but 御心 | あり is not
    if "人名" in before.pos and "人名" in word.pos:
        return JOIN
    if before.pos.startswith((*NOMINAL, "形状詞")) and head.pos.startswith(("名詞", "代名詞")):
        return NEW_BUNSETSU if "代名詞" in (before.pos, word.pos) else UNDECIDED
    return NEW_BUNSETSU


def _sino_japanese_boundary(before: Entry, word: Entry, period: str) -> str:
    """Such a noun is the action of a light verb, and in Meiji prose it compounds freely."""
    joins = word.lemma in _LIGHT or (period == "meiji" and word.goshu == "漢")
    return JOIN if joins and before.goshu == "漢" and "副詞可能" not in before.pos else UNDECIDED


def boundaries(words: list[Entry], pairs: dict[tuple[str, str], str], period: str) -> list[str]:
    result, start = [NEW_BUNSETSU], 0
    for i in range(1, len(words)):
        boundary = _function_boundary(words, i, result[-1]) or _content_boundary(words, i, start)
        if boundary == UNDECIDED:
            boundary = pairs.get(pair_key(words, i)) or _sino_japanese_boundary(
                words[i - 1], words[i], period
            )
        result.append(boundary)
        start = start if boundary == JOIN else i
    return result


def luw_pos(luw: list[Entry], after: Entry | None) -> str:
    first, last = luw[0], luw[-1]
    if last.pos.startswith(_VERBAL):
        return "動詞-一般"
    if last.pos.startswith(("形容詞", "接尾辞-形容詞的")):
        return "形容詞-一般"
    if last.pos == "接尾辞-形状詞的":
        return "形状詞-一般"
    if (
        "形状詞可能" in last.pos
        and last.lemma != "様"
        and after
        and after.ctype == "文語助動詞-ナリ-断定"
    ):
        return "形状詞-一般"
    if len(luw) == 1:
        return "名詞-普通名詞-一般" if last.pos.startswith("名詞-普通名詞") else last.pos
    if first.pos == "代名詞" and last.pos.startswith("接尾辞"):
        return "代名詞"
    if last.pos == "名詞-数詞" or (luw[-2].pos == "名詞-数詞" and last.pos in _COUNTERS):
        return "名詞-数詞"
    if any("人名" in word.pos for word in luw) and last.lemma not in ("等", "共", "達"):
        return "名詞-固有名詞-人名-一般"
    if "地名" in last.pos or ("地名" in luw[-2].pos and last.lemma in ("山", "川", "国")):
        return "名詞-固有名詞-地名-一般"
    return "名詞-普通名詞-一般" if last.pos.startswith(NOMINAL) else last.pos


def marks_by_rule(words: list[Entry], period: str) -> list[str]:
    """The boundary before each word."""
    marks = boundaries(words, _read_pairs(), period)
    for start, end, _ in compounds(words) if period == "muromachi" else ():
        marks[start + 1 : end] = [JOIN] * (end - start - 1)
    return marks


def with_marks(sentence: Sentence, marks: list[str]) -> Sentence:
    """Label a sentence. An LUW has a POS if both its ends are decided, and the rules know one."""
    words = list(map(Entry.of, sentence.tokens))
    compound_pos = {(start, end): pos for start, end, pos in compounds(words)}
    pos_labels = []
    for start, end in spans([i for i, mark in enumerate(marks) if mark != JOIN], len(marks)):
        is_function = marks[start] == NEW_LUW and words[start].pos.startswith("助")
        if UNDECIDED in marks[start : end + 1]:
            pos = ""
        elif (start, end) in compound_pos or (is_function and end - start > 1):
            pos = compound_pos.get((start, end), "")
        else:
            pos = luw_pos(words[start:end], words[end] if end < len(marks) else None)
        pos_labels += [pos] * (end - start)
    phrases, luws = zip(*(_LABELS[mark] for mark in marks), strict=True)
    labels = labels_of(sentence)._replace(bunsetsu=phrases, luw=luws, luw_pos=pos_labels)
    return with_labels(sentence, labels)


def chunked(sentence: Sentence, period: str = "heian") -> Sentence:
    return with_marks(sentence, marks_by_rule(list(map(Entry.of, sentence.tokens)), period))
