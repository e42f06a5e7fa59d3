"""A UniDic entry, and the token that it becomes."""

from typing import NamedTuple

from hjtools.core.token import Token
from hjtools.grammar.pos import join_xpos, split_xpos
from hjtools.grammar.upos import upos_of


def without_gloss(lemma: str) -> str:
    """A dictionary's lemma may end in a gloss, as in 私-代名詞, which corpora keep apart."""
    return lemma[:1] + lemma[1:].partition("-")[0]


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

    def token(self, form: str) -> Token:
        """The word, spelled `form` in the text, with no space after it."""
        lemma = self.lemma or form
        return Token(
            form,
            lemma,
            upos_of(self.pos, lemma),
            join_xpos(self.pos, self.ctype) or "_",
            cform=self.cform,
            goshu=self.goshu,
            reading=self.reading,
            lexeme=self.lemma,
            orth=form,
            orth_base=self.orth_base,
            pron=self.pron,
            form_base=self.form_base,
            is_unknown=not self.lemma,
        )

    @classmethod
    def of(cls, token: Token) -> "Entry":
        pos, ctype = split_xpos(token.xpos)
        return cls(
            token.form, pos, ctype, token.cform, token.reading, token.lemma, token.pron, token.goshu
        )

    @classmethod
    def as_in_dictionary(cls, token: Token) -> "Entry":
        """With its base forms, and with no lemma if the word is unknown."""
        if token.is_unknown or (token.lemma == "_" and token.form != "_"):
            lemma = ""
        elif token.lemma == token.form:
            lemma = token.lexeme or token.lemma  # GSD keeps the spelling of a name
        else:
            lemma = token.lemma
        entry = cls.of(token)._replace(
            lemma=lemma, orth_base=token.orth_base, form_base=token.form_base
        )
        return entry._replace(pos="") if token.xpos == "_" else entry
