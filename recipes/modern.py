"""Modern training data: GSD with bunsetsu, the same as hj-suw cuts it, and Wikipedia's trees."""

import random
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise

from hjtools.analysers.chunk.chunker import BunsetsuChunker
from hjtools.analysers.chunk.labels import given
from hjtools.analysers.parse.hierarchy import head_words, owners, zero_based_heads
from hjtools.analysers.parse.parser import Parser
from hjtools.analysers.suw.dictionary import find_dictionary
from hjtools.analysers.suw.tagger import Tagger
from hjtools.core.sentence import (
    BUNSETSU_HEAD,
    BUNSETSU_LABEL,
    LUW_LABEL,
    LUW_POS,
    Sentence,
    Span,
    Word,
)
from hjtools.grammar import lookup
from hjtools.grammar.pos import FUNCTION_POS, SYMBOL_POS
from hjtools.train.nn.examples import HEAD_RANGE
from recipes import corpora, keyaki_trees

_NO_START = (*FUNCTION_POS, *SYMBOL_POS, "接尾辞")


def with_bunsetsu(sentence: Sentence) -> Sentence:
    """Derive bunsetsu from the LUWs and the tree, for a release that lacks them."""
    if sentence.bunsetsu:
        return sentence
    words, heads, luws = sentence.words, zero_based_heads(sentence), sentence.luws
    starts = [0]
    for before, luw in pairwise(luws):
        chunk = range(starts[-1], luw.start)
        is_open = not any(
            words[i].get(LUW_POS).startswith(("助詞", "助動詞", "補助記号-読点")) for i in chunk
        )
        outward = {words[i].deprel for i in chunk if heads[i] not in chunk or heads[i] == i}
        if before.pos in ("補助記号-括弧開", "接頭辞"):
            continue
        # The よう of この/ような heads a phrase, unlike that of 行くようだ.
        is_head = "助動詞語幹" in luw.pos and words[luw.start].deprel not in (
            "aux",
            "mark",
            "case",
            "fixed",
            "dep",
        )
        if luw.pos.startswith(_NO_START) and luw.pos != "補助記号-括弧開" and not is_head:
            continue
        if (
            is_open
            and outward <= {"compound", "nummod", "punct"}
            and not before.form.endswith("的")
        ):
            continue
        starts.append(luw.start)
    return sentence.with_words(
        [w.with_misc({BUNSETSU_LABEL: "B" if i in starts else "I"}) for i, w in enumerate(words)]
    )


def _offsets(forms: Iterable[str]) -> list[int]:
    return [0, *accumulate(len("".join(form.split())) for form in forms)]


def _word_at(words: list[Word]) -> list[int]:
    """The word of each character."""
    offsets = _offsets(word.form for word in words)
    return owners([Span(*pair) for pair in pairwise(offsets)])


def retagged(sentence: Sentence, tagger: Tagger) -> Sentence:
    """The sentence in hj-suw's words, with the labels that carry over to them."""
    words = tagger.words(*lookup.characters(sentence.text))
    ours, gold = _offsets(w.form for w in words), _offsets(w.form for w in sentence.words)
    if ours[-1] != gold[-1]:
        return sentence
    gold_at, ours_at, heads = _word_at(sentence.words), _word_at(words), sentence.heads
    result = []
    for i, word in enumerate(words):
        first, last = gold_at[ours[i]], gold_at[ours[i + 1] - 1]
        labels = given(sentence.words[first])
        if gold[first] != ours[i]:  # the rest of a word that hj-suw has cut
            labels = labels._replace(bunsetsu="I", luw="I")
        word = word.with_misc(
            {BUNSETSU_LABEL: labels.bunsetsu, LUW_LABEL: labels.luw, LUW_POS: labels.pos}
        )
        if gold[last + 1] != ours[i + 1]:
            word = word._replace(head=str(ours_at[gold[last + 1] - 1] + 1), deprel="compound")
        else:
            top = head_words(zero_based_heads(sentence), [Span(first, last + 1)])[0]
            head = ours_at[gold[heads[top]] - 1] + 1 if heads[top] else 0
            word = word._replace(head=str(head), deprel=sentence.words[top].deprel)
        result.append(word)
    return Sentence(result, sentence.comments) if _is_tree(result) else sentence


def _is_tree(words: list[Word]) -> bool:
    nodes = list(range(1, len(words) + 1))
    for _ in words:
        nodes = [int(words[node - 1].head) for node in nodes if node]
    return not any(nodes)


def gsd(split: str) -> Iterator[Sentence]:
    tagger = Tagger(find_dictionary("modern"))
    for sentence in map(with_bunsetsu, corpora.gsd(split)):
        yield sentence
        yield retagged(sentence, tagger)


def wikipedia() -> Iterator[Sentence]:
    return _partial_trees(corpora.wikipedia(), "kyoto")


def keyaki() -> Iterator[Sentence]:
    return _partial_trees(keyaki_trees.sentences(), "keyaki")


def _partial_trees(sentences: Iterable[list[tuple[str, int]]], scheme: str) -> Iterator[Sentence]:
    """Bunsetsu dependencies, as the range of heads of one word in each bunsetsu."""
    tagger = Tagger(find_dictionary("modern"))
    for chunks in sentences:
        words = tagger.words(*lookup.characters("".join(text for text, _ in chunks)))
        offsets, word_at = _offsets(text for text, _ in chunks), _word_at(words)
        if len(chunks) < 3 or offsets[-1] != len(word_at) or len(set(offsets)) < len(offsets):
            continue
        units = [range(word_at[a], word_at[b - 1] + 1) for a, b in pairwise(offsets)]
        for unit, (_, head) in zip(units, chunks, strict=True):
            if 0 <= head < len(units) and (top := _content_head(words, unit)) is not None:
                words[top] = words[top].with_misc(
                    {HEAD_RANGE: f"{units[head][0] + 1}-{units[head][-1] + 1}"}
                )
        yield Sentence(words, [f"# scheme = {scheme}"])


def _content_head(words: list[Word], unit: range) -> int | None:
    """The last word of the run of content words that opens a bunsetsu."""
    top = None
    for i in unit:
        if words[i].upos in ("ADP", "AUX", "SCONJ") or words[i].xpos.startswith("助詞"):
            break
        if words[i].upos not in ("PUNCT", "SYM", "PART"):
            top = i
    return top


def wikipedia_trees() -> Iterator[Sentence]:
    """Wikipedia in our bunsetsu, with Kyoto's dependencies carried over by character offset."""
    tagger, chunk = Tagger(find_dictionary("modern")), BunsetsuChunker("modern", "cpu")
    for chunks in corpora.wikipedia():
        words = tagger.words(*lookup.characters("".join(text for text, _ in chunks)))
        offsets, word_at = _offsets(text for text, _ in chunks), _word_at(words)
        if not words or offsets[-1] != len(word_at) or len(set(offsets)) < len(offsets):
            continue
        [sentence] = chunk([Sentence(words)])
        bunsetsu, ends = sentence.bunsetsu, _offsets(word.form for word in words)
        owner = owners(bunsetsu)
        for b, (start, end) in enumerate(bunsetsu):
            k = bisect_right(offsets, ends[end] - 1) - 1
            is_cut = offsets[k + 1] > ends[end]  # Kyoto's bunsetsu goes on into our next
            head = owner[word_at[offsets[(k if is_cut else chunks[k][1]) % len(chunks) + 1] - 1]]
            number = max(head, b + 1) + 1 if end < len(words) else 0
            sentence.words[start] = sentence.words[start].with_misc({BUNSETSU_HEAD: str(number)})
        yield sentence


def parsed_stories() -> Iterator[Sentence]:
    return Parser("modern", "cpu")(corpora.stories())


def gsd_sample(split: str, size: int, longest: int = 1000) -> list[Sentence]:
    """For experiments that are too slow for all of GSD."""
    sentences = [s for s in corpora.gsd(split) if len(s.words) <= longest]
    return list(map(with_bunsetsu, random.Random(0).sample(sentences, size)))
