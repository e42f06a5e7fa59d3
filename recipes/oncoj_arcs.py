"""ONCOJ's phrase structures as dependencies between our bunsetsu.

Each phrase has a head, on which its other parts depend. That gives every morpheme a head, and a
bunsetsu takes the arc of its highest morpheme. Our rules cut the bunsetsu, and ONCOJ's brackets
settle what they cannot.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from hjtools.analysers.suw.analyser import SuwAnalyser
from hjtools.core.layers import ROOT, owners, spans
from hjtools.core.sentence import Sentence
from hjtools.core.trees import word_in_cycle
from hjtools.grammar.entry import Entry
from recipes.chunk_rules import JOIN, NEW_BUNSETSU, NOMINAL, UNDECIDED, marks_by_rule, with_marks
from recipes.suw import oncoj
from recipes.suw.oncoj_trees import Node
from recipes.trees import Arc, in_scheme, with_tree

_PHRASES = ("IP", "NP", "PP", "CP", "CONJP", "multi")
_FUNCTION_WORDS = ("P", "COP", "VAX", "XTN", "CFX", "SFX", "ACP", "PFX")
_INFLECTING = ("動詞", "形容詞", "形状詞", "助動詞", "接尾辞-形", "接尾辞-動")


class _Link(NamedTuple):
    head: "_Morpheme"
    part: Node
    """The largest part of the tree that the dependent heads."""
    parent: Node


@dataclass(eq=False)
class _Morpheme:
    length: int
    word: Node
    """The word that it is part of, which stands directly under `phrase`."""
    phrase: Node
    link: _Link | None = None

    @property
    def depth(self) -> int:
        return self.link.head.depth + 1 if self.link else 0


def _head_part(node: Node, parts: list[Node]) -> Node:
    content = [part for part in parts if part.kind not in _FUNCTION_WORDS] or parts
    words = [part for part in content if part.kind not in _PHRASES]
    if node.kind == "IP":  # phrases may follow its predicate
        predicates = [p for p in content if p.kind in ("VB", "ADJ", "MK") or "-PRD" in p.tag]
        return (predicates or content)[-1]
    if node.kind == "CP":
        return next((part for part in content if part.kind == "IP"), content[-1])
    return (words or content)[-1] if node.kind == "NP" else content[-1]


def _is_genitive(part: Node) -> bool:
    return part.kind == "PP" and part.children[-1].tag == "P-CASE-GEN"


def _is_chained(node: Node, part: Node, following: Node) -> bool:
    """ONCOJ sets conjuncts, sentences and genitives (わが やどの うめ) side by side."""
    if part.kind == "CONJP" or node.kind == "multi":
        return following.kind in _PHRASES
    return node.kind == "NP" and _is_genitive(part) and _is_genitive(following)


def _attach(node: Node, word: Node, phrase: Node, morphemes: list[_Morpheme]) -> _Morpheme:
    """Add the morphemes of a node, and return its head."""
    parts = [child for child in node.children if child.leaves]
    if not parts:
        morphemes.append(_Morpheme(len(node.kana), word, phrase))
        return morphemes[-1]
    is_phrase = node.kind in _PHRASES
    tops = [
        _attach(part, part if is_phrase else word, node if is_phrase else phrase, morphemes)
        for part in parts
    ]
    head = _head_part(node, parts)
    top = next(top for top, part in zip(tops, parts, strict=True) if part is head)
    for at, (part, dependent) in enumerate(zip(parts, tops, strict=True)):
        if dependent is not top:
            is_chained = at + 1 < len(parts) and _is_chained(node, part, parts[at + 1])
            dependent.link = _Link(tops[at + 1] if is_chained else top, part, node)
    return top


def _marks(words: list[Entry], firsts: list[_Morpheme], lasts: list[_Morpheme]) -> list[str]:
    """`firsts` and `lasts` have the morphemes in which each word starts and ends."""
    marks = marks_by_rule(words, "heian")
    for i in range(1, len(words)):
        before, after = lasts[i - 1], firsts[i]
        is_bound = words[i - 1].pos == "接頭辞" or words[i].pos.startswith(("接尾辞", "助"))
        if marks[i] == UNDECIDED:
            marks[i] = JOIN if before.word is after.word else NEW_BUNSETSU
        elif marks[i] == JOIN and not is_bound and before.phrase is not after.phrase:
            marks[i] = NEW_BUNSETSU
    return marks


def _relation(link: _Link, words: list[Entry], head_words: list[Entry]) -> str:
    """The relation of a bunsetsu with these `words`, whose highest morpheme has `link`."""
    tag = link.part.tag
    is_clause = any(word.pos.startswith(_INFLECTING) for word in words[-3:]) and not (
        words[-1].pos.startswith(NOMINAL)
    )
    if link.parent.kind == "multi":
        return "parataxis"
    if "VOC" in tag or words[0].pos.startswith("感動詞"):
        return "discourse"
    if words[0].pos == "接続詞":
        return "cc"
    if words[0].pos == "副詞" and not is_clause:
        return "advmod"
    is_noun = any(word.pos.startswith(NOMINAL) for word in head_words)
    if is_noun and link.parent.kind not in ("IP", "CP"):
        return "acl" if is_clause else "nmod"
    is_oblique = any(word.lemma in ("に", "と") and word.pos == "助詞-格助詞" for word in words)
    if ("SBJ" in tag or tag in ("PP-ARG", "NP-ARG")) and not is_oblique:
        return "csubj" if is_clause else "nsubj"
    if "OB1" in tag or tag == "IP-ARG":
        return "ccomp" if is_clause or tag == "IP-ARG" else "obj"
    return "advcl" if is_clause else "obl"


def with_arcs(sentence: Sentence, tree: Node, lengths: list[int]) -> Sentence | None:
    """`lengths` are those of the words in kana. None if the bunsetsu do not make a tree."""
    morphemes: list[_Morpheme] = []
    _attach(tree, tree, tree, morphemes)
    at_offset = [morpheme for morpheme in morphemes for _ in range(morpheme.length)]
    *starts, end = accumulate(lengths, initial=0)
    if end != len(at_offset):
        return None
    words = list(map(Entry.of, sentence.tokens))
    lasts = [at_offset[start + length - 1] for start, length in zip(starts, lengths, strict=True)]
    sentence = with_marks(sentence, _marks(words, [at_offset[at] for at in starts], lasts))
    units = sentence.phrasing.spans
    extents = spans([starts[unit.start] for unit in units], end)
    bunsetsu_of = dict(zip(at_offset, owners(extents), strict=True))
    arcs: list[Arc] = []
    for b, extent in enumerate(extents):
        top = min(reversed(at_offset[slice(*extent)]), key=lambda morpheme: morpheme.depth)
        own = words[slice(*units[b])]
        if bunsetsu_of[top] != b:  # one morpheme of ONCOJ's, such as あしひきの, that we cut
            arcs.append(Arc(b + 1, "acl" if own[-1].ctype else "nmod"))
        elif not top.link or (head := bunsetsu_of.get(top.link.head)) is None:
            arcs.append(Arc(ROOT, "root"))
        elif head == b - 1 and top.link.part.kind not in _PHRASES:
            # ONCOJ's function word, such as the して of ずして, is our head.
            arcs.append(arcs[-1])
            arcs[-2] = Arc(b, "acl" if own[0].pos.startswith(NOMINAL) else "advcl")
        else:
            arcs.append(Arc(head, _relation(top.link, own, words[slice(*units[head])])))
    heads = [arc.head for arc in arcs]
    is_tree = heads.count(ROOT) == 1 and word_in_cycle(heads) is None
    return with_tree(sentence, arcs) if is_tree else None


def converted(split: str, in_kanji: bool = False) -> Iterator[Sentence]:
    """The poems whose every word could be converted."""
    for poem, sentence, lengths in oncoj.whole_poems(split, in_kanji):
        if tree := with_arcs(sentence, poem.tree, lengths):
            yield in_scheme(tree)


def as_analysed() -> Iterator[Sentence]:
    """The training poems that hj-suw cuts otherwise than we do, so with its real mistakes."""
    ours = {poem.name: lengths for poem, _, lengths in oncoj.whole_poems("train", in_kanji=False)}
    in_kana = [poem for poem in oncoj.poems("train") if re.fullmatch("[ぁ-ん]+", poem.tree.kana)]
    analysed = SuwAnalyser("nara", split="lines")(poem.tree.kana for poem in in_kana)
    for poem, sentence in zip(in_kana, analysed, strict=True):
        lengths = [len(word.form) for word in sentence.tokens]
        if lengths != ours.get(poem.name) and (tree := with_arcs(sentence, poem.tree, lengths)):
            yield in_scheme(tree)
