"""Modern training data: GSD with bunsetsu, the same as hj-suw cuts it, and Wikipedia's trees."""

import random
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise

from hjtools.analysers.chunk.chunker import BunsetsuChunker
from hjtools.analysers.chunk.labels import given
from hjtools.analysers.suw.dictionary import find_dictionary
from hjtools.analysers.suw.tagger import Tagger
from hjtools.core.labels import with_labels
from hjtools.core.layers import ROOT, Labels, Phrasing, Span, owners, spans
from hjtools.core.sentence import Sentence
from hjtools.core.token import SYMBOL_POS, Token
from hjtools.core.trees import head_words, word_in_cycle
from hjtools.grammar import lookup
from hjtools.grammar.pos import FUNCTION_POS
from hjtools.train.nn.examples import HEAD_RANGE
from recipes import corpora, keyaki_trees

_NO_START = (*FUNCTION_POS, *SYMBOL_POS, "接尾辞")


def with_bunsetsu(sentence: Sentence) -> Sentence:
    """Derive bunsetsu from the LUWs and the tree, for a release that lacks them."""
    if sentence.phrasing.spans or not sentence.tree:
        return sentence
    (heads, relations), luws, known = sentence.tree, sentence.luws, given(sentence)
    starts = [0]
    for before, luw in pairwise(luws):
        chunk = range(starts[-1], luw.start)
        is_open = not any(
            known[i].pos.startswith(("助詞", "助動詞", "補助記号-読点")) for i in chunk
        )
        outward = {relations[i] for i in chunk if heads[i] not in chunk}
        if before.pos in ("補助記号-括弧開", "接頭辞"):
            continue
        # The よう of この/ような heads a phrase, unlike that of 行くようだ.
        is_head = "助動詞語幹" in luw.pos and relations[luw.start] not in (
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
    return sentence.replace(phrasing=Phrasing(spans(starts, len(heads))))


def _offsets(forms: Iterable[str]) -> list[int]:
    return [0, *accumulate(len("".join(form.split())) for form in forms)]


def _word_at(words: list[Token]) -> list[int]:
    """The word of each character."""
    offsets = _offsets(word.form for word in words)
    return owners([Span(*pair) for pair in pairwise(offsets)])


def retagged(sentence: Sentence, tagger: Tagger) -> Sentence:
    """The sentence in hj-suw's words, with the labels that carry over to them."""
    words = tagger.words(*lookup.characters(sentence.text))
    ours, gold = _offsets(w.form for w in words), _offsets(w.form for w in sentence.tokens)
    if ours[-1] != gold[-1] or not sentence.tree:
        return sentence
    gold_at, ours_at, gold_labels = _word_at(sentence.tokens), _word_at(words), given(sentence)
    known, heads, relations = [], [], []
    for start, end in pairwise(ours):
        first, last = gold_at[start], gold_at[end - 1]
        known.append(gold_labels[first])
        if gold[first] != start:  # the rest of a word that hj-suw has cut
            known[-1] = known[-1]._replace(bunsetsu="I", luw="I")
        if gold[last + 1] != end:
            heads.append(ours_at[gold[last + 1] - 1])
            relations.append("compound")
        else:
            [top] = head_words(sentence.tree.heads, [Span(first, last + 1)])
            head = sentence.tree.heads[top]
            heads.append(ROOT if head == ROOT else ours_at[gold[head + 1] - 1])
            relations.append(sentence.tree.relations[top])
    if word_in_cycle(heads) is not None:
        return sentence
    bunsetsu, luw, pos = zip(*known, strict=True)
    labels = Labels(bunsetsu=bunsetsu, luw=luw, luw_pos=pos, heads=heads, relations=relations)
    return with_labels(Sentence(words, sentence.comments), labels)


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
                words[top] = words[top].with_note(
                    HEAD_RANGE, f"{units[head][0] + 1}-{units[head][-1] + 1}"
                )
        yield Sentence(words, [f"# scheme = {scheme}"])


def _content_head(words: list[Token], unit: range) -> int | None:
    """The last word of the run of content words that opens a bunsetsu."""
    top = None
    for i in unit:
        if words[i].upos in ("ADP", "AUX", "SCONJ") or words[i].xpos.startswith("助詞"):
            break
        if words[i].upos not in ("PUNCT", "SYM", "PART"):
            top = i
    return top


def wikipedia_trees() -> Iterator[Sentence]:
    return _in_our_bunsetsu(corpora.wikipedia())


def keyaki_bunsetsu_trees() -> Iterator[Sentence]:
    sentences = keyaki_trees.sentences()
    return _in_our_bunsetsu(s for s in sentences if all(head >= 0 for _, head in s[:-1]))


def _in_our_bunsetsu(sentences: Iterable[list[tuple[str, int]]]) -> Iterator[Sentence]:
    """Another scheme's dependencies, carried over by character offset."""
    tagger, chunk = Tagger(find_dictionary("modern")), BunsetsuChunker("modern", "cpu")
    for chunks in sentences:
        words = tagger.words(*lookup.characters("".join(text for text, _ in chunks)))
        offsets, word_at = _offsets(text for text, _ in chunks), _word_at(words)
        if not words or offsets[-1] != len(word_at) or len(set(offsets)) < len(offsets):
            continue
        [sentence] = chunk([Sentence(words)])
        bunsetsu, ends = sentence.phrasing.spans, _offsets(word.form for word in words)
        owner, heads = owners(bunsetsu), []
        for b, (_, end) in enumerate(bunsetsu):
            k = bisect_right(offsets, ends[end] - 1) - 1
            is_cut = offsets[k + 1] > ends[end]  # their bunsetsu goes on into our next
            head = owner[word_at[offsets[(k if is_cut else chunks[k][1]) % len(chunks) + 1] - 1]]
            heads.append(max(head, b + 1) if end < len(words) else ROOT)
        yield sentence.replace(phrasing=sentence.phrasing._replace(heads=heads))


def gsd_sample(split: str, size: int, longest: int) -> list[Sentence]:
    """For experiments that are too slow for all of GSD."""
    sentences = [s for s in corpora.gsd(split) if len(s.tokens) <= longest]
    return list(map(with_bunsetsu, random.Random(0).sample(sentences, size)))
