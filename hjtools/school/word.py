"""A word of school grammar, and the questions that the rules ask of its neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass

from hjtools.core.token import Token

SYMBOL = "記号"
NOMINALS = ("名詞", "代名詞")
PREDICATES = ("動詞", "形容詞", "形容動詞")
OR = "／"
"""Between candidates, of which the analysis cannot choose one."""


@dataclass(slots=True)
class SchoolWord:
    """Tokens `start` to `end - 1` of a sentence. A field that does not apply is empty."""

    form: str
    start: int
    end: int
    token: Token
    """The short unit that gives the word its class and form: the last, as a rule."""
    pos: str = ""  # 品詞; a particle has its kind, such as 格助詞
    headword: str = ""  # 基本形, in the text's own kanji
    kana: str = ""  # the headword in historical kana
    spoken: str = ""  # the word as it is inflected, in historical kana
    conjugation: str = ""  # 活用の種類
    inflection: str = ""  # 活用形
    meanings: tuple[str, ...] = ()
    """Of an auxiliary or a particle. Two or more are candidates."""
    honorifics: tuple[str, ...] = ()
    """Two or more are candidates."""
    sound_change: str = ""  # 音便
    musubi: str = ""  # its part in a 係り結び
    note: str = ""

    @property
    def is_particle(self) -> bool:
        return self.pos.endswith("助詞")

    @property
    def is_classical(self) -> bool:
        return "文語" in self.token.xpos

    @property
    def is_copula(self) -> bool:
        return self.pos == "助動詞" and self.token.xpos.endswith(("-断定", "-ダ"))

    @property
    def honorific_label(self) -> str:
        """尊敬語, or 謙譲語／丁寧語. An auxiliary's meaning says it already."""
        if self.pos == "助動詞":
            return ""
        return OR.join(kind if "敬語" in kind else f"{kind}語" for kind in self.honorifics)

    def is_auxiliary(self, *headwords: str) -> bool:
        return self.pos == "助動詞" and self.headword in headwords

    def is_one_of(self, *particles: str) -> bool:
        return self.is_particle and self.headword in particles


EDGE = SchoolWord("", 0, 0, Token(""), SYMBOL)
"""What lies before the first word and after the last."""


def at(words: Sequence[SchoolWord], i: int) -> SchoolWord:
    return words[i] if 0 <= i < len(words) else EDGE


def host(words: Sequence[SchoolWord], i: int) -> SchoolWord:
    """The word before word `i`, past particles of focus: に in 「にこそあれ」."""
    i -= 1
    while at(words, i).pos in ("係助詞", "副助詞"):
        i -= 1
    return at(words, i)


def ends_sentence(words: Sequence[SchoolWord], i: int) -> bool:
    """Whether a sentence or a quotation ends with word `i`."""
    after = at(words, i + 1)
    if after.token.xpos.endswith("読点"):
        after = at(words, i + 2)
    if after.pos == SYMBOL:
        return after is EDGE or after.token.xpos.endswith(("句点", "括弧閉"))
    return after.pos == "格助詞" and after.headword in ("と", "とて")


def quotation_step(word: SchoolWord) -> int:
    return {"補助記号-括弧開": 1, "補助記号-括弧閉": -1}.get(word.token.xpos, 0)
