"""UD trees for classical sentences: model-labelled between bunsetsu, and by rule inside them."""

import random
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate

from hjtools.analysers.chunk.labels import given
from hjtools.analysers.chunk.layers import Chunks, semantic_heads
from hjtools.analysers.parse.parser import Parser
from hjtools.analysers.suw.analyser import SuwAnalyser
from hjtools.core.labels import labels_of, with_labels
from hjtools.core.layers import ROOT, Labels, spans
from hjtools.core.sentence import Sentence
from hjtools.core.trees import head_words
from hjtools.grammar.entry import Entry
from hjtools.grammar.luw import content_head
from hjtools.io import formats
from recipes import corpora
from recipes.chunk_rules import HONORIFIC, chunked

RELATIONS = {
    "n": "nsubj",
    "o": "obj",
    "l": "obl",
    "m": "nmod",
    "a": "acl",
    "v": "advcl",
    "c": "ccomp",
    "s": "csubj",
    "d": "advmod",
    "t": "det",
    "k": "cc",
    "i": "discourse",
    "p": "compound",
}
Arcs = Mapping[int, tuple[int, str]]
"""The head and relation of some bunsetsu, counted from 0."""

_NOMINAL = ("名詞", "代名詞", "接尾辞-名詞的")


def _chunks(sentence: Sentence) -> Chunks:
    """A boundary that is undecided counts as a bunsetsu's."""
    known = given(sentence)
    luws = [i for i, labels in enumerate(known) if labels.luw != "I"]
    bunsetsu = [i for i in luws if known[i].bunsetsu != "I"]
    pos = [known[i].pos or sentence.tokens[i].xpos for i in luws]
    return Chunks(spans(luws, len(known)), pos, spans(bunsetsu, len(known)))


def _inner_relation(word: Entry, head: Entry, is_before: bool) -> str:
    if word.pos.startswith("補助記号"):
        return "punct"
    if word.pos.startswith(("助詞-接続", "助詞-終", "助詞-準体", "接尾辞-形状詞的")):
        return "mark"
    if word.pos.startswith("助詞"):
        return "case"
    if is_before:
        return "nummod" if word.pos == "名詞-数詞" else "compound"
    if word.ctype.endswith("断定") and head.pos.startswith(_NOMINAL):
        return "cop"
    is_auxiliary = word.pos.startswith(("助動詞", "接尾辞", "形状詞-助動詞")) or word.lemma in {
        *HONORIFIC,
        "為る",
    }
    return "aux" if is_auxiliary else "compound"


def with_tree(sentence: Sentence, arcs: Arcs) -> Sentence:
    """Attach every word of a chunked sentence, but for the bunsetsu that `arcs` leaves out."""
    words, chunks, old = sentence.tokens, _chunks(sentence), labels_of(sentence)
    heads = list(old.heads or [None] * len(words))
    relations = list(old.relations or [""] * len(words))
    entries, tops = list(map(Entry.of, words)), semantic_heads(words, chunks)
    b = -1
    for luw, pos in zip(chunks.luws, chunks.luw_pos, strict=True):
        b += b + 1 < len(tops) and chunks.bunsetsu[b + 1].start == luw.start
        is_compound = pos.startswith("助")
        luw_top = luw.start if is_compound else content_head(words, luw)
        for i in range(*luw):
            head = tops[b] if i == luw_top else luw_top
            if i != tops[b]:
                is_fixed = is_compound and i != luw_top
                relation = (
                    "fixed" if is_fixed else _inner_relation(entries[i], entries[head], i < head)
                )
                heads[i], relations[i] = head, relation
    for b, (head, relation) in arcs.items():
        heads[tops[b]], relations[tops[b]] = tops[head], relation
    heads[tops[-1]], relations[tops[-1]] = ROOT, "root"
    return with_labels(sentence, old._replace(heads=heads, relations=relations))


def _certain_relation(last: Entry, top: Entry, target: Entry) -> str:
    """The relation of a bunsetsu to the next, where grammar leaves little doubt."""
    is_noun = target.pos.startswith(_NOMINAL) and "可能" not in target.pos
    if is_noun and last.cform.startswith("連体形"):
        return "acl"
    if (
        is_noun
        and last.pos == "助詞-格助詞"
        and last.lemma in ("の", "が")
        and top.pos.startswith(_NOMINAL)
    ):
        return "nmod"
    if last.pos == "副詞" and target.pos.startswith(("形容詞", "形状詞")):
        return "advmod"
    if last.pos == "助詞-格助詞" and last.lemma == "を" and target.pos.startswith("動詞"):
        return "obj" if top.pos.startswith(_NOMINAL) else ""
    return ""


def by_rules(sentence: Sentence) -> Sentence:
    """A partial tree: all arcs inside bunsetsu, and the sure ones between neighbours."""
    chunks, entries = _chunks(sentence), list(map(Entry.of, sentence.tokens))
    tops = semantic_heads(sentence.tokens, chunks)
    relations = [
        _certain_relation(entries[end - 1], entries[top], entries[target])
        for (_, end), top, target in zip(chunks.bunsetsu, tops, tops[1:], strict=False)
    ]
    return with_tree(
        sentence, {b: (b + 1, relation) for b, relation in enumerate(relations) if relation}
    )


def _labelled(sentence: Sentence, offsets: list[int], labels: list[str]) -> Sentence:
    word_at = {
        at: i for i, at in enumerate(accumulate((len(w.form) for w in sentence.tokens), initial=0))
    }
    # "p" to the next bunsetsu says that the two are one.
    joined = {b for b, label in enumerate(labels) if label == f"{b + 2}p"}
    number = [0, *accumulate(b not in joined for b in range(len(labels)))]
    starts = {word_at[at] for b, at in enumerate(offsets) if b - 1 not in joined}
    arcs = {
        number[b]: (number[int(x[:-1]) - 1], RELATIONS[x[-1]])
        for b, x in enumerate(labels)
        if b not in joined
    }
    return with_tree(chunked(sentence, bunsetsu=starts), arcs)


def genji(split: str) -> Iterator[Sentence]:
    rows = [line.split("\t") for line in corpora.annotation_lines(f"genji-trees-{split}.tsv")]
    labels = {
        sent_id: (list(map(int, offsets.split())), arcs.split()) for sent_id, offsets, arcs in rows
    }
    for sentence in corpora.genji(split):
        if found := labels.get(sentence.comment("sent_id")):
            yield _labelled(sentence, *found)


def literary() -> Iterator[Sentence]:
    analysers = {period: SuwAnalyser(period, split="lines") for period in ("meiji", "heian")}
    for count, line in enumerate(corpora.annotation_lines("literary-trees.txt")):
        texts, _, labels = zip(*(item.partition("/") for item in line.split()), strict=True)
        # The spaces keep hj-suw's words inside the bunsetsu.
        period = "meiji" if count < corpora.MEIJI_TREES else "heian"
        [sentence] = analysers[period](" ".join(texts))
        offsets = [0, *accumulate(map(len, texts[:-1]))]
        yield from _in_scheme(
            [_labelled(sentence, offsets, list(labels[:-1]))], period.replace("heian", "")
        )


def _in_scheme(sentences: Iterable[Sentence], scheme: str) -> Iterator[Sentence]:
    """One parser serves every old period, and this comment tells it whose conventions hold."""
    return (s.replace(comments=[f"# scheme = {scheme}"] if scheme else []) for s in sentences)


def _sample(name: str, size: int, seed: int) -> Iterator[Sentence]:
    sentences = [s for s in formats.read(corpora.WORK / f"{name}.conllu") if len(s.tokens) < 100]
    scheme = name.partition("-")[0].replace("heian", "")
    return _in_scheme(random.Random(seed).sample(sentences, min(size, len(sentences))), scheme)


def _without_wo(sentence: Sentence) -> Sentence | None:
    """Old text often leaves out を. Leaving it out of a sure object shows which verbs take one."""
    words, old = sentence.tokens, labels_of(sentence)
    dropped = {
        i for i in range(1, len(words)) if words[i].form == "を" and old.relations[i - 1] == "obj"
    }
    if not dropped or len(words) >= 30:
        return None
    kept = [i for i in range(len(words)) if i not in dropped]
    number: dict[int | None, int] = {i: at for at, i in enumerate(kept)}
    number[ROOT] = ROOT
    old = old._replace(heads=list(map(number.get, old.heads)))
    labels = Labels._make([column[i] for i in kept] if column else () for column in old)
    return with_labels(sentence.replace(tokens=[words[i] for i in kept]), labels)


def partial_trees() -> Iterator[Sentence]:
    """By rule, in every old period; and some of GSD, so that its syntax is not forgotten."""
    sizes = {"heian-train": 3500, "heian-other": 1200, "muromachi-train": 3000, "meiji-rules": 400}
    for name, size in sizes.items():
        yield from map(by_rules, _sample(name, size, seed=0))
    for name in ("heian-train", "heian-other"):
        yield from filter(None, map(_without_wo, map(by_rules, _sample(name, 12_000, seed=2))))
    yield from _sample("gsd-train", 1500, seed=0)
    yield from Parser("modern", "cpu")(_sample("meiji-train", 600, seed=0))


def self_labelled() -> Iterator[Sentence]:
    """Other sentences, with the arcs between bunsetsu that the first-round parser gives."""
    parse = Parser(corpora.WORK / "parser-draft", "cpu")
    sizes = {"heian-train": 2000, "heian-other": 800, "muromachi-train": 1500, "meiji-rules": 400}
    for name, size in sizes.items():
        for sentence in parse(_sample(name, size, seed=1)):
            yield with_tree(sentence, bunsetsu_arcs(sentence))


def bunsetsu_arcs(sentence: Sentence) -> Arcs:
    assert sentence.tree
    heads, relations = sentence.tree
    tops = head_words(heads, sentence.phrasing.spans)
    arcs = zip(sentence.bunsetsu_heads, (relations[top] for top in tops), strict=True)
    return {
        b: (head, "dep" if relation == "root" else relation)
        for b, (head, relation) in enumerate(arcs)
        if head >= 0
    }
