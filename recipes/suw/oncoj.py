"""Nara verse in short units, converted from ONCOJ."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from hjtools.core.sentence import Sentence
from hjtools.grammar.entry import Entry
from recipes import corpora
from recipes.suw import kundoku, works
from recipes.suw.drafts import Draft, genji_usage, known_lexemes, read_table
from recipes.suw.entries import sentence_of
from recipes.suw.lexemes import kanji_of
from recipes.suw.oncoj_homophones import evidence_key
from recipes.suw.oncoj_trees import Poem, read_lexicon, read_poems
from recipes.suw.oncoj_words import Converter

_HELD_OUT = {"MYS_17": "dev", "MYS_5": "test"}


@cache
def poems(split: str) -> list[Poem]:
    return [
        poem
        for path in corpora.files("ONCOJ/psd/*.psd")
        if _HELD_OUT.get(path.stem, "train") == split
        for poem in read_poems(path.read_text("utf-8"))
    ]


@cache
def _lines() -> dict[str, str]:
    """The training poems in kanji and kana, by name."""
    held_out = {at for book in (*works.MANYO_TEST, works.MANYO_DEV) for at in book}
    lines = [
        "" if at in held_out else line.replace(" ", "")
        for at, line in enumerate(works.passages("premodern/nara/manyoshu-kundoku"))
    ]
    numbered = {
        int(match[1]): poem
        for poem in poems("train")
        if (match := re.fullmatch(r"MYS\.\d+\.(\d+)a?", poem.name))
    }
    found = kundoku.find_lines(
        {number: poem.tree.kana + poem.original for number, poem in numbered.items()},
        lines,
    )
    return {numbered[number].name: line for number, line in found.items()}


@cache
def _converter() -> Converter:
    evidence = defaultdict(list)
    for poem in poems("train"):
        line, original = kanji_of(_lines().get(poem.name, "")), kanji_of(poem.original)
        for node in poem.tree.nodes():
            if node.lexeme or node.kind in ("N", "VB", "ADJ", "PLN"):
                is_logographic = all(leaf.is_logographic for leaf in node.leaves)
                if kanji := line or (original if is_logographic else ""):
                    evidence[evidence_key(node)].append(kanji)
    headwords = read_lexicon(corpora.ROOT / "ONCOJ/lexicon.xml")
    table = read_table(corpora.annotation_lines("oncoj-lexemes.tsv"))
    return Converter(headwords, table, known_lexemes(), evidence)


def _drafts(poem: Poem) -> list[Draft]:
    return _converter().drafts(poem.tree, kanji_of(_lines().get(poem.name, "")))


def _as_in_openchj(entry: Entry) -> Entry:
    """わ, あ and あれ are lexemes of their own only where they are not spelled 我."""
    if entry.orth.startswith("我") and entry.lemma in ("わ", "吾"):
        return entry._replace(lemma="我", reading="ワレ")
    return entry


def _sentences(name: str, drafts: Sequence[Draft]) -> Iterable[Sentence]:
    for count, entries in enumerate(genji_usage().sound_parts(drafts), 1):
        yield sentence_of(list(map(_as_in_openchj, entries)), f"{name}-{count}", "nara")


def in_kana(split: str) -> Iterator[Sentence]:
    for poem in poems(split):
        yield from _sentences(poem.name, _drafts(poem))


def _spellings(draft: Draft) -> set[str]:
    if draft.lexeme is None:
        return {"?"}
    if draft.lexeme.pos.startswith("助"):
        return set()
    return known_lexemes().spellings(draft.lexeme) or {"?"}


def _spelled(poem: Poem) -> list[Draft]:
    """A training poem of the Man'yōshū, if an edition in kanji and kana reads it alike."""
    if not (line := _lines().get(poem.name)):
        return []
    drafts = _drafts(poem)
    orths = kundoku.spell([(draft.kana, _spellings(draft)) for draft in drafts], line)
    return [draft._replace(orth=orth) for draft, orth in zip(drafts, orths or (), strict=False)]


def in_kanji() -> Iterator[Sentence]:
    for poem in poems("train"):
        if drafts := _spelled(poem):
            yield from _sentences(f"{poem.name}-kanji", drafts)


def whole_poems(split: str, in_kanji: bool) -> Iterator[tuple[Poem, Sentence, list[int]]]:
    """Each poem whose every word is converted, with the lengths of its words in kana."""
    for poem in poems(split):
        drafts = _spelled(poem) if in_kanji else _drafts(poem)
        for sentence in _sentences(poem.name, drafts) if drafts else ():
            if len(sentence.tokens) == len(drafts):
                yield poem, sentence, [len(draft.kana) for draft in drafts]
