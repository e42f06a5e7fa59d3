"""The first eight imperial anthologies in short units, from their school-grammar labels."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from hjtools.core.sentence import Sentence
from hjtools.grammar.conjugation import paradigm
from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import devoice
from hjtools.grammar.lookup import standard_spelling
from recipes import corpora
from recipes.suw.drafts import Draft, from_table, genji_usage, known_lexemes, read_table, recut
from recipes.suw.entries import sentence_of
from recipes.suw.lexemes import Known, Lexemes, ending, kanji_of
from recipes.suw.works import KOKIN_TEST

_FIRST_POEM = 10001
_PARTS_OF_SPEECH = {
    "名": ("名詞", "形状詞", "代名詞"),
    "代": ("代名詞",),
    "副": ("副詞", "名詞-普通名詞"),
    "形動ナリ": ("形状詞", "名詞-普通名詞"),
    "感": ("感動詞",),
}
_SURE = 0.85  # the share of a sound's uses that makes one lexeme a safe reading of its kana


class Word(NamedTuple):
    orth: str
    lemma: str
    pos: str
    kana: str


def voiced(orth: str, kana: str) -> str:
    """A manuscript's spelling with its reading's voicing marks, and without repeat marks."""
    letters = list(re.sub("[〈〉〔〕]", "", orth))
    if letters[:1] == ["ゝ"]:
        letters[0] = kana[0]
    letters = list(standard_spelling("".join(letters)))
    # Backwards, since the kana beside a kanji are most often its okurigana.
    matcher = SequenceMatcher(None, devoice("".join(letters))[::-1], devoice(kana)[::-1], False)
    for in_orth, in_kana, size in matcher.get_matching_blocks():
        for step in range(1, size + 1):
            letters[-in_orth - step] = kana[-in_kana - step]
    return "".join(letters)


def _voiced_word(word: Word) -> Word:
    return word._replace(orth=voiced(word.orth, word.kana))


def read_poems(lines: Iterable[str]) -> Iterator[tuple[str, list[Word]]]:
    """The poems that are not kept for testing, and that have no variant readings among them."""
    for number, *words in map(str.split, lines):
        rows = [word.split("/") for word in words]
        is_plain = all(len(row) == 4 and row[2] != "記号" and row[3] for row in rows)
        if is_plain and not _FIRST_POEM <= int(number) < _FIRST_POEM + KOKIN_TEST:
            yield number, [_voiced_word(Word(*row)) for row in rows]


def _ctype(pos: str) -> str:
    if pos in ("形ク", "形シク"):
        return f"文語形容詞-{pos[1:]}"
    if match := re.fullmatch("([ア-ワ])(四|[上下][一二])", pos):
        return f"文語{match[2]}段-{match[1]}行"
    return f"文語{pos[0]}行変格" if re.fullmatch(".変", pos) else ""


def _continuative(kana: str, ctype: str) -> str:
    word = Entry("", "", ctype)
    endings = [end for cform, end in paradigm(ctype, "") if "音便" not in cform]
    longest = max((end for end in endings if kana.endswith(end)), key=len, default="")
    return kana.removesuffix(longest) + ending(word)


def _neighbours(poem: Sequence[Word], at: int) -> list[str]:
    """The two words on each side, which tell 世 の 中 from 夜 を 寒 み."""
    before, after = poem[max(at - 2, 0) : at], poem[at + 1 : at + 3]
    return [" ".join(t.kana for t in before) + "<", ">" + " ".join(t.kana for t in after)]


def _genitive(word: Word) -> list[Word]:
    """世の中 as three words."""
    orths, kana = word.orth.split("の"), word.kana.split("の")
    if word.pos != "名" or len(orths) != 2 or len(kana) != 2 or not all(map(kanji_of, orths)):
        return []
    first, second = (Word(orth, orth, "名", sound) for orth, sound in zip(orths, kana, strict=True))
    return [first, Word("の", "の", "格助", "の"), second]


def _ends_wish(poem: Sequence[Word], at: int) -> bool:
    """Whether this is the や of ばや, which follows a 未然形. The source cuts it in two."""
    if at < 2 or (poem[at - 1].kana, poem[at].orth) != ("ば", "や"):
        return False
    verb = poem[at - 2]
    forms = dict(paradigm(_ctype(verb.pos), ""))
    return "未然形-一般" in forms and not verb.kana.endswith(forms["已然形-一般"])


class Converter:
    def __init__(
        self, table: Mapping[str, list[Entry]], lexemes: Lexemes, poems: Iterable[Sequence[Word]]
    ) -> None:
        """The words that `poems` have in kanji show what the same kana stand for elsewhere."""
        self._table, self._lexemes = table, lexemes
        self._uses: dict[tuple[str, str], Counter[Entry]] = defaultdict(Counter)
        for poem in poems:
            for at, word in enumerate(poem):
                if word.pos == "名" and (lexeme := self._by_kanji(word, self._homophones(word))):
                    for context in ("", *_neighbours(poem, at)):
                        self._uses[word.kana, context][lexeme] += 1

    def _homophones(self, word: Word) -> list[Known]:
        if ctype := _ctype(word.pos):
            return self._lexemes.find(_continuative(word.kana, ctype), ctype)
        allowed = _PARTS_OF_SPEECH.get(word.pos, ())
        return [k for k in self._lexemes.find(word.kana) if k.entry.pos.startswith(allowed)]

    def _by_kanji(self, word: Word, found: Sequence[Known]) -> Entry | None:
        """The commonest lexeme with the word's kanji, or with those and more, as 松はら has."""
        for kanji in filter(None, (kanji_of(word.orth), kanji_of(word.lemma))):
            spelled = [known for known in found if kanji in known.spellings] or [
                known for known in found if any(kanji in whole for whole in known.spellings)
            ]
            if places := [known for known in spelled if "人名" not in known.entry.pos]:
                return places[0].entry
        return None

    def _by_use(self, word: Word, found: Sequence[Known], contexts: Sequence[str]) -> Entry | None:
        nearby: Counter[Entry] = Counter()
        for context in contexts:
            nearby += self._uses.get((word.kana, context), Counter())
        anywhere = Counter({known.entry: known.count for known in found})
        anywhere += self._uses.get((word.kana, ""), Counter())
        for uses in (nearby, anywhere):
            for lexeme, count in uses.most_common(1):
                if count > (1 if len(word.kana) > 1 else 2) and count >= _SURE * uses.total():
                    return lexeme
        plain = [known.entry for known in found if known.entry.goshu != "漢"]
        plain = [entry for entry in plain if "人名" not in entry.pos]
        return plain[0] if len(plain) == 1 and len(word.kana) > 2 else None

    def _lexeme(self, word: Word, contexts: Sequence[str]) -> Entry | None:
        found = self._homophones(word)
        lexeme = self._by_kanji(word, found)
        if lexeme is None and (_ctype(word.pos) or not kanji_of(word.orth)):
            lexeme = self._by_use(word, found, contexts)
        if lexeme is None or not lexeme.pos.startswith(("動詞", "形容詞", "助動詞", "接尾辞")):
            return lexeme
        return lexeme._replace(ctype=_ctype(word.pos))

    def _place_and_noun(self, word: Word) -> list[Entry]:
        """龍田川 is two short units."""
        match = re.fullmatch("(.{2,})(山|やま|川|河|かは|がは)", word.orth)
        noun = word.kana[-2:]
        if match and word.pos == "名" and noun in ("やま", "かは", "がは"):
            name = Word(match[1], "", "名", word.kana[:-2])
            places = [known for known in self._homophones(name) if "地名" in known.entry.pos]
            if places:
                return [places[0].entry, self._table[f"{devoice(noun)}/地名"][0]]
        return []

    def _drafts(self, word: Word, contexts: Sequence[str]) -> list[Draft]:
        draft = Draft(word.orth, word.kana, None)
        is_other_particle = "助" in word.pos and not kanji_of(word.orth) and word.orth != word.kana
        if "※" in word.orth or (is_other_particle and len(word.kana) == 1):  # left out, or emended
            return [draft]
        for key in (f"{word.kana}/{word.pos}", f"{word.lemma}/{word.pos}"):
            if key in self._table:
                return from_table(draft, self._table[key])
        if word.pos == "形動ナリ" and (match := re.fullmatch("(.+)(に|な[らりるれ])", word.kana)):
            stem = self._lexeme(word._replace(kana=match[1]), ())
            copula = self._table["なり/断"][0]._replace(orth=match[2])
            return from_table(draft, [stem, copula] if stem else [])
        lexeme = self._lexeme(word, contexts)
        if (lexeme is None or not self._lexemes.count(lexeme)) and (parts := _genitive(word)):
            return [draft for part in parts for draft in self._drafts(part, ())]
        if (lexeme is None or "固有" in lexeme.pos) and (words := self._place_and_noun(word)):
            size = 1 if kanji_of(word.orth[-1]) else 2
            return [
                Draft(word.orth[:-size], word.kana[:-2], words[0]),
                Draft(word.orth[-size:], word.kana[-2:], words[1]),
            ]
        return [draft._replace(lexeme=lexeme)]

    def _as_noun(self, poem: Sequence[Word], at: int) -> Word:
        """The source calls a noun such as かすみ or はじめ a verb; its particles show otherwise."""
        word, ctype = poem[at], _ctype(poem[at].pos)
        if "段" not in ctype or _continuative(word.kana, ctype) != word.kana:
            return word
        following = poem[at + 1] if at + 1 < len(poem) else Word("", "", "", "")
        after_genitive = at > 0 and poem[at - 1].kana == "の"
        is_noun = (
            following.pos in ("断", "＊助")
            or (following.pos == "格助" and following.kana in ("の", "を"))
            or (after_genitive and following.pos in ("格助", "係助", "終助", ""))
        )
        return word._replace(pos="名") if is_noun else word

    def drafts(self, poem: Sequence[Word]) -> list[Draft]:
        drafts: list[Draft] = []
        for at, word in enumerate(poem):
            before = poem[at - 1] if at else word
            joined = (
                self._table.get(f"{before.kana}も/{before.pos}") if "助" in before.pos else None
            )
            before_verb = at + 1 < len(poem) and re.search("[四一二変]$", poem[at + 1].pos)
            if word.kana == "く" and word.pos in ("準体助", "接尾") and drafts:
                last = drafts.pop()
                orth, kana = last.orth + word.orth, last.kana + word.kana
                drafts.append(Draft(orth, kana, last.lexeme, ("ク語法",)))
            elif joined and (word.orth, word.pos) == ("も", "係助"):  # しも, とも and ども
                last = drafts.pop()
                drafts += from_table(Draft(last.orth + "も", last.kana + "も", None), joined)
            elif _ends_wish(poem, at):
                last = drafts.pop()
                drafts += from_table(
                    Draft(last.orth + "や", "ばや", None), self._table["ばや/終助"]
                )
            elif before_verb and (words := self._table.get(f"{word.kana}/{word.pos}:動詞")):
                drafts += from_table(Draft(word.orth, word.kana, None), words)
            else:
                drafts += self._drafts(self._as_noun(poem, at), _neighbours(poem, at))
        return recut(drafts, self._table)


def corpus() -> Iterator[Sentence]:
    text = (corpora.ROOT / "Hachidaishu/hachidaishu-pair.txt").read_text("utf-8")
    poems = dict(read_poems(text.splitlines()))
    table = read_table(corpora.annotation_lines("hachidaishu-lexemes.tsv"))
    converter = Converter(table, known_lexemes(), poems.values())
    for number, poem in poems.items():
        for count, entries in enumerate(genji_usage().sound_parts(converter.drafts(poem)), 1):
            yield sentence_of(entries, f"hachidaishu-{number}-{count}", "heian")
