"""Words whose lexeme is settled, and the choice of their conjugation forms."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from hjtools.grammar.conjugation import TERMINAL, paradigm
from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import devoice
from recipes import corpora
from recipes.suw.entries import entries_of
from recipes.suw.lexemes import Lexemes, modern_entries

_SHORTEST_CLAUSE = 5  # words
_KU = "ク語法"
_KU_ENDINGS = (
    "かく",
    "がく",
    "さく",
    "たく",
    "なく",
    "はく",
    "ばく",
    "まく",
    "らく",
    "けく",
    "しく",
)
_ATTRIBUTIVE_FOCUS = ("ぞ", "か", "や", "なむ")


class Draft(NamedTuple):
    orth: str
    kana: str
    """Historical kana, with voicing."""
    lexeme: Entry | None
    """None if the word cannot be converted with confidence."""
    forms: tuple[str, ...] = ("",)
    """The beginnings of the names of the forms that the source allows."""
    ends_sentence: bool = False


def read_table(lines: Iterable[str]) -> dict[str, list[Entry]]:
    """Rows of a key and its words, each as kana/lemma/reading/POS/type/form.

    One word of a row may lack its kana, and gets what the others leave.
    """
    table: dict[str, list[Entry]] = {}
    for key, *words in (line.split("\t") for line in lines):
        table[key] = []
        for word in words:
            kana, lemma, reading, pos, ctype, cform = [*word.split("/"), "", ""][:6]
            goshu = "固" if "固有" in pos else "和"
            table[key].append(Entry(kana, pos, ctype, cform, reading, lemma, goshu=goshu))
    return table


def from_table(draft: Draft, words: Sequence[Entry]) -> list[Draft]:
    """Cut a draft into a row's words. The last is the head.

    Each but the first must be spelled in kana, or as its lemma.
    """
    spare = len(draft.kana) - sum(len(word.orth) for word in words)
    drafts: list[Draft] = []
    orth, kana = draft.orth, draft.kana
    for word in reversed(words[1:]):
        size = len(word.orth) or spare
        is_kana = devoice(orth[-size:]) == devoice(kana[-size:])
        spelled = orth[-size:] if is_kana else word.lemma
        if size < 1 or len(spelled) >= len(orth) or not orth.endswith(spelled):
            return [draft._replace(lexeme=None)]
        drafts.insert(0, Draft(spelled, kana[-size:], word))
        orth, kana = orth.removesuffix(spelled), kana[:-size]
    drafts.insert(0, Draft(orth, kana, words[0] if words else None))
    drafts[-1] = drafts[-1]._replace(forms=draft.forms, ends_sentence=draft.ends_sentence)
    return drafts


def _phrase_row(run: Sequence[Draft], table: Mapping[str, list[Entry]]) -> list[Entry] | None:
    lemmas = [draft.lexeme.lemma if draft.lexeme else draft.kana for draft in run]
    by_kana = "+".join([*lemmas[:-1], run[-1].kana])
    return table.get(by_kana, table.get("+".join(lemmas)))


def recut(drafts: Iterable[Draft], table: Mapping[str, list[Entry]]) -> list[Draft]:
    """Apply the rows for two or three words, such as 如何+に: lemmas, or kana for the last."""
    done: list[Draft] = []
    for draft in drafts:
        done.append(draft)
        for run in (done[-3:], done[-2:]):
            if len(run) > 1 and (words := _phrase_row(run, table)):
                orth, kana = "".join(d.orth for d in run), "".join(d.kana for d in run)
                forms = draft.forms if words[-1].ctype else ("",)
                done[-len(run) :] = from_table(
                    draft._replace(orth=orth, kana=kana, forms=forms), words
                )
                break
    return done


def _context(entry: Entry | None) -> str:
    if entry is None or entry.pos.startswith("補助記号"):
        return ""
    return f"{entry.lemma} {entry.pos}" if entry.pos.startswith("助") else entry.pos[:2]


def _closing_form(before: Sequence[Draft]) -> str:
    """The form that ends a sentence, by 係り結び."""
    for draft in reversed(before):
        if draft.ends_sentence:
            break
        if draft.lexeme and draft.lexeme.pos == "助詞-係助詞":
            if draft.lexeme.lemma == "こそ":
                return "已然形"
            if draft.lexeme.lemma in _ATTRIBUTIVE_FOCUS:
                return "連体形"
    return "終止形"


class Usage:
    """What a labelled corpus shows: the forms of auxiliaries, and which form a word follows."""

    def __init__(self, corpus: Iterable[Sequence[Entry]]) -> None:
        self.words: Counter[Entry] = Counter()
        self._before: Counter[tuple[str, str]] = Counter()
        self._auxiliaries: dict[tuple[str, str], set[str]] = defaultdict(set)
        for entries in corpus:
            self.words.update(entries)
            for entry, following in zip_longest(entries, entries[1:]):
                if entry.cform:
                    self._before[entry.cform, _context(following)] += 1
        for entry, count in self.words.items():
            if "助動詞" in entry.ctype and count > 1:
                self._auxiliaries[entry.ctype, entry.orth].add(entry.cform)

    def _spelled_forms(self, kana: str, lexeme: Entry) -> set[str]:
        forms = set(self._auxiliaries.get((lexeme.ctype, kana.replace("ん", "む")), ()))
        regular = [
            (cform, ending)
            for cform, ending in paradigm(lexeme.ctype, lexeme.reading)
            if kana.endswith(ending) and "音便" not in cform and "助動詞" not in lexeme.ctype
        ]
        longest = max((len(ending) for _, ending in regular), default=0)
        forms |= {cform for cform, ending in regular if len(ending) == longest}
        if lexeme.ctype == "文語形容詞-ク" and TERMINAL not in forms and not longest:
            forms.add("語幹-一般")
        return forms

    def _forms(self, draft: Draft, lexeme: Entry) -> list[str]:
        if draft.forms == (_KU,):
            return [_KU] if draft.kana.endswith(_KU_ENDINGS) else []
        forms = self._spelled_forms(draft.kana, lexeme)
        if "形容詞" in lexeme.ctype and draft.kana.endswith("け") and draft.forms != ("",):
            forms |= {"未然形-一般", "已然形-一般"}  # the Nara period's よけむ and とほけど
        if draft.forms == ("命令形",) and lexeme.pos.startswith("動詞"):
            forms.add("命令形")  # which may lack よ, as in こ and つとめ
        return sorted(form for form in forms if form.startswith(draft.forms))

    def _form(self, drafts: Sequence[Draft], at: int, lexeme: Entry) -> str:
        forms = self._forms(drafts[at], lexeme)
        context = _context(drafts[at + 1].lexeme) if at + 1 < len(drafts) else ""
        if drafts[at].ends_sentence or context in ("", "と 助詞-格助詞"):
            for wanted in (_closing_form(drafts[:at]), "終止形", "命令形", "連体形"):
                for form in forms:
                    if form.startswith(wanted):
                        return form
        best = max(forms, key=lambda form: self._before[form, context], default="")
        is_guess = drafts[at].forms == ("",) and "助" in context
        return "" if is_guess and not self._before[best, context] else best

    def _entry(self, drafts: Sequence[Draft], at: int) -> Entry | None:
        lexeme = drafts[at].lexeme
        if lexeme is None:
            return None
        cform = lexeme.cform or (self._form(drafts, at, lexeme) if lexeme.ctype else "")
        if lexeme.ctype and not cform:
            return None
        return lexeme._replace(orth=drafts[at].orth, cform=cform)

    def inflect(self, drafts: Sequence[Draft]) -> list[Entry | None]:
        return [self._entry(drafts, at) for at in range(len(drafts))]

    def sound_parts(self, drafts: Sequence[Draft]) -> Iterator[list[Entry]]:
        """A whole poem or, if some word has no entry, the runs of clauses without one."""
        run: list[Entry] = []
        clause: list[Entry | None] = []
        for at, entry in enumerate(self.inflect(drafts)):
            clause.append(entry)
            following = drafts[at + 1].lexeme if at + 1 < len(drafts) else None
            is_joint = entry is not None and entry.pos == "助詞-接続助詞"
            is_pause = (is_joint or drafts[at].ends_sentence) and following is not None
            if at + 1 == len(drafts) or (is_pause and "助" not in _context(following)):
                if all(clause):
                    run += filter(None, clause)
                else:
                    if len(run) >= _SHORTEST_CLAUSE:
                        yield run
                    run = []
                clause = []
        if len(run) >= min(_SHORTEST_CLAUSE, len(drafts)):
            yield run


@cache
def genji_usage() -> Usage:
    return Usage(map(entries_of, corpora.genji("train")))


@cache
def known_lexemes() -> Lexemes:
    """Those of Genji, of our list of Heian words, and of the modern UniDic."""
    listed = Counter(
        Entry(form, pos, ctype, cform, reading, lemma, goshu=goshu)
        for form, pos, lemma, reading, ctype, cform, goshu in (
            line.split(",") for line in corpora.annotation_lines("heian-words.csv")[1:]
        )
    )
    return Lexemes(genji_usage().words + listed, modern_entries())
