"""`python -m recipes.historical` writes the table of historical kana that headwords rest on.

Each spelling of a word is a vote, and edited classical texts outweigh the ruby of Meiji printers.
"""

import re
from collections import Counter
from collections.abc import Iterator

from hjtools.core.token import Token
from hjtools.grammar.headword import parts
from hjtools.grammar.historical import TABLE, Spellings, is_doubtful, is_read, key
from hjtools.grammar.kana import KANJI, modernise
from hjtools.grammar.lookup import standard_spelling
from hjtools.grammar.pos import split_xpos
from hjtools.grammar.sounds import sound
from recipes import corpora
from recipes.suw import hachidaishu, ruby

Votes = Counter[tuple[str, str]]
"""For a word or stem as UniDic writes it, and its kana."""

_GENJI, _POEMS = 200, 10  # the weight of one use, where one ruby has 1
_FEWEST = 3
_KANA = re.compile("[ぁ-ん]+")
_KANJI_THEN_KANA = re.compile(f"([{KANJI}]+)([ぁ-ん]*)")


def _ruby() -> Votes:
    votes = Votes()
    for reading, count in ruby.readings().items():
        if reading.is_old_kana and not re.search("[ゃゅょっ]", reading.kana):
            votes[reading.kanji, reading.kana] += count
    return votes


def _poems() -> Votes:
    votes = Votes()
    lines = (corpora.ROOT / "Hachidaishu/hachidaishu-pair.txt").read_text("utf-8").splitlines()
    for _, poem in hachidaishu.read_poems(lines):
        for word in poem:
            match = _KANJI_THEN_KANA.fullmatch(word.orth)
            if match and _KANA.fullmatch(word.kana) and word.kana.endswith(match[2]):
                votes[match[1], word.kana.removesuffix(match[2])] += _POEMS
    return votes


def _spelled(word: Token, known: Spellings) -> Iterator[tuple[str, str]]:
    """What a word's spelling in the text shows of its stem, and of a verb's 連用形."""
    ctype = split_xpos(word.xpos)[1]
    stem, endings = parts(word.lemma, word.reading, ctype)
    if ctype and word.cform not in endings:
        return
    text = standard_spelling(word.form).removesuffix(endings.get(word.cform, ""))
    shown = re.sub(".*[^ぁ-ん]", "", text)  # the kana after the last kanji
    kana = text
    if shown != text:
        whole = known.of(stem.orth, stem.pron)
        hidden = known.of(
            stem.orth.removesuffix(modernise(shown)), stem.pron[: len(stem.pron) - len(shown)]
        )
        if not (whole.is_certain or hidden.is_certain):
            return
        kana = hidden.text + shown if hidden.is_certain else whole.text
    if kana and is_read(kana, stem.pron):
        yield stem.orth, kana
        if word.xpos.startswith("動詞"):  # it is a noun too, and the start of compounds
            ending = endings["連用形-一般"]
            yield stem.spell(modernise(ending)), kana + ending


def _chosen(votes: Votes) -> list[tuple[str, str]]:
    """The commonest kana for each reading, unless the reading leaves no doubt of them."""
    best: dict[tuple[str, str], str] = {}
    for (written, kana), count in sorted(votes.items(), key=lambda item: (-item[1], item[0])):
        if count >= _FEWEST and written and kana:
            best.setdefault((written, key(kana)), kana)
    return sorted(
        (written, kana)
        for (written, _), kana in best.items()
        if is_doubtful(sound(kana)) or re.search("くわ|ぐわ|.[むん]", kana)
    )


def main() -> None:
    votes = _ruby() + _poems()
    words = Counter(word for sentence in corpora.genji("train") for word in sentence.tokens)
    in_kana = [word for word in words if _KANA.fullmatch(standard_spelling(word.form))]
    # Words in kana come first, since they tell how the kanji of the others are read.
    for group, weight in ((in_kana, _GENJI), (words, 1)):
        known = Spellings(_chosen(votes))
        for word in group:
            for pair in _spelled(word, known):
                votes[pair] += max(weight * words[word], _FEWEST)
    for line in corpora.annotation_lines("historical-kana.txt"):
        written, kana = line.split()
        votes[written, kana] = votes.total()
    TABLE.write_text("".join(f"{a}\t{b}\n" for a, b in _chosen(votes)), "utf-8")


if __name__ == "__main__":
    main()
