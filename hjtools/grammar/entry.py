"""A UniDic entry, and the CoNLL-U word that it becomes."""

from typing import NamedTuple

from hjtools.core.sentence import Word
from hjtools.grammar.pos import join_xpos, split_xpos
from hjtools.grammar.upos import upos_of
from hjtools.io.misc import UnidicInfo, escape


class Entry(NamedTuple):
    orth: str  # 書字形出現形
    pos: str  # 品詞, levels joined by hyphens
    ctype: str = ""  # 活用型
    cform: str = ""  # 活用形
    reading: str = ""  # 語彙素読み
    lemma: str = ""  # 語彙素; empty for an unknown word
    pron: str = ""  # 発音形出現形
    goshu: str = ""  # 語種
    orth_base: str = ""  # 書字形
    form_base: str = ""  # 語形

    def word(self, form: str) -> Word:
        """The word, spelled `form` in the text, with no space after it."""
        info = UnidicInfo(
            self.reading, self.lemma, form, self.orth_base, self.pron, "", "", self.form_base
        )
        items = [
            self.cform and f"CForm={escape(self.cform)}",
            self.goshu and f"Goshu={escape(self.goshu)}",
            f"SpaceAfter=No|UnidicInfo={info}",
            "" if self.lemma else "Unknown=Yes",
        ]
        lemma = self.lemma or form
        xpos = join_xpos(self.pos, self.ctype) or "_"
        return Word(form, lemma, upos_of(self.pos, lemma), xpos, misc="|".join(filter(None, items)))

    @classmethod
    def of(cls, word: Word) -> "Entry":
        pos, ctype = split_xpos(word.xpos)
        info = word.info
        cform, goshu = word.get("CForm"), word.get("Goshu")
        return cls(word.form, pos, ctype, cform, info.reading, word.lemma, info.pron, goshu)

    @classmethod
    def as_in_dictionary(cls, word: Word) -> "Entry":
        """With its base forms, and with no lemma if the word is unknown."""
        lemma = "" if word.get("Unknown") or word.lemma == "_" != word.form else word.lemma
        info = word.info
        if word.lemma == word.form and lemma:
            lemma = info.lemma or lemma  # GSD's names
        entry = cls.of(word)._replace(
            lemma=lemma, orth_base=info.orth_base, form_base=info.form_base
        )
        return entry._replace(pos="") if word.xpos == "_" else entry
