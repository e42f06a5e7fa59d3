"""UD trees for old sentences: from arcs between bunsetsu, and by rule inside them."""

from collections.abc import Sequence
from typing import NamedTuple

from hjtools.analysers.chunk.labels import given
from hjtools.analysers.chunk.layers import Chunks, semantic_heads
from hjtools.core.labels import labels_of, with_labels
from hjtools.core.layers import ROOT, Span, owners
from hjtools.core.sentence import Sentence
from hjtools.core.token import Token
from hjtools.grammar.entry import Entry
from hjtools.grammar.luw import content_head
from recipes.chunk_rules import HONORIFIC, NOMINAL

_ADJECTIVAL = ("形容詞", "形状詞", "接尾辞-形")


class Arc(NamedTuple):
    head: int
    """A bunsetsu, counted from 0, or ROOT."""
    relation: str


def _inner_relation(word: Entry, head: Entry, is_before: bool) -> str:
    if word.pos.startswith("補助記号"):
        return "punct"
    if word.pos.startswith(("助詞-接続", "助詞-終", "助詞-準体", "接尾辞-形状詞的")):
        return "mark"
    if word.pos.startswith("助詞"):
        return "case"
    if is_before and word.pos != "助動詞":
        return "nummod" if word.pos == "名詞-数詞" else "compound"
    if word.pos.startswith("接尾辞-名詞的") and head.pos.startswith(_ADJECTIVAL):
        return "mark"
    if word.ctype.endswith(("断定", "助動詞-ダ", "助動詞-ヂャ")) and head.pos.startswith(NOMINAL):
        return "cop"
    is_light = word.lemma in HONORIFIC or word.lemma == "為る"
    return (
        "aux"
        if is_light or word.pos.startswith(("助動詞", "接尾辞", "形状詞-助動詞"))
        else "compound"
    )


def _luw_head(words: Sequence[Token], luw: Span, is_function: bool) -> int:
    if is_function:
        return luw.start
    # In kanbun's order auxiliaries come first, as in 可被下.
    start = next((i for i in range(*luw) if not words[i].xpos.startswith("助")), luw.start)
    head = content_head(words, start, luw.end)
    # As in GSD, the adjective is the head of はかな+さ, and so of たか+み.
    is_ending = words[head].xpos.startswith("接尾辞") and words[head].form in ("さ", "み")
    if is_ending and head > start and words[head - 1].xpos.startswith(_ADJECTIVAL):
        return content_head(words, start, head)
    return head


def with_tree(sentence: Sentence, arcs: Sequence[Arc]) -> Sentence:
    """Attach every word of a chunked sentence, given an arc for each bunsetsu."""
    words, known = list(map(Entry.of, sentence.tokens)), given(sentence)
    luws = [Span(luw.start, luw.end) for luw in sentence.luws]
    luw_pos = [known[start].pos or words[start].pos for start, _ in luws]
    bunsetsu = list(sentence.phrasing.spans)
    luw_heads = [
        _luw_head(sentence.tokens, luw, pos.startswith("助"))
        for luw, pos in zip(luws, luw_pos, strict=True)
    ]
    luw_of, bunsetsu_of = owners(luws), owners(bunsetsu)
    tops = [
        luw_heads[luw_of[word]]
        for word in semantic_heads(sentence.tokens, Chunks(luws, luw_pos, bunsetsu))
    ]
    heads, relations = [], []
    for i, word in enumerate(words):
        top, luw_head = tops[bunsetsu_of[i]], luw_heads[luw_of[i]]
        if i == top:
            head, relation = arcs[bunsetsu_of[i]]
            head = ROOT if head == ROOT else tops[head]
            if relation in ("det", "nmod"):
                relation = "det" if word.pos == "連体詞" else "nmod"
        elif i != luw_head and luw_pos[luw_of[i]].startswith(("助", "接続詞")):
            head, relation = luw_head, "fixed"
        else:
            head = top if i == luw_head else luw_head
            relation = _inner_relation(word, words[head], i < head)
        heads.append(head)
        relations.append(relation)
    return with_labels(sentence, labels_of(sentence)._replace(heads=heads, relations=relations))


def in_scheme(sentence: Sentence) -> Sentence:
    """One model serves every old period, and `# scheme` tells it whose conventions hold."""
    return sentence.replace(
        comments=[*sentence.comments, f"# scheme = {sentence.comment('period')}"]
    )
