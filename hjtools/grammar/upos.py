"""Universal POS from UniDic's, as UD Japanese assigns it."""

from functools import lru_cache

from hjtools.core.token import CACHE_SIZE, Token

# The first prefix that matches decides.
_UPOS = {
    "名詞-固有名詞": "PROPN",
    "名詞-数詞": "NUM",
    "名詞-助動詞語幹": "AUX",
    "名詞": "NOUN",
    "代名詞": "PRON",
    "動詞": "VERB",
    "形容詞": "ADJ",
    "形状詞-助動詞語幹": "AUX",
    "形状詞": "ADJ",
    "連体詞": "ADJ",
    "副詞": "ADV",
    "接続詞": "CCONJ",
    "感動詞": "INTJ",
    "助動詞": "AUX",
    "助詞-接続助詞": "SCONJ",
    "助詞-準体助詞": "SCONJ",
    "助詞-終助詞": "PART",
    "助詞": "ADP",
    "接頭辞": "NOUN",
    "接尾辞-名詞的": "NOUN",
    "接尾辞-形容詞的": "AUX",
    "接尾辞": "PART",
    "補助記号-一般": "SYM",
    "補助記号-ＡＡ": "SYM",
    "補助記号": "PUNCT",
    "記号": "NOUN",
    "空白": "SYM",
}
_BY_LEMMA = {
    **{("連体詞", lemma): "DET" for lemma in ("此の", "其の", "彼の", "何の", "あらゆる")},
    **{("連体詞", lemma): "PRON" for lemma in ("そんな", "こんな", "あんな", "どんな")},
    ("接尾辞-名詞的-一般", "さ"): "PART",
    ("助詞-副助詞", "たり"): "PART",
    ("助詞-副助詞", "か"): "PART",
}
# What UD Japanese's treebanks give each class of words, by its place in the tree.
_POSSIBLE = {
    "名詞": "NOUN PROPN NUM VERB ADJ ADV AUX SCONJ CCONJ",
    "代名詞": "PRON CCONJ",
    "動詞": "VERB AUX SCONJ CCONJ",
    "形容詞": "ADJ AUX",
    "形状詞": "ADJ AUX NOUN",
    "連体詞": "DET ADJ PRON",
    "副詞": "ADV",
    "接続詞": "CCONJ",
    "感動詞": "INTJ",
    "助動詞": "AUX SCONJ CCONJ VERB",  # GSDLUW r2.9 has ことになる as VERB
    "助詞": "ADP SCONJ PART CCONJ",
    "補助記号": "PUNCT SYM",
}
_LIGHT_VERBS = {"為る", "出来る", "致す", "頂く", "下さる", "為さる"}
_BEFORE_COPULA = ("名詞-普通名詞-形状詞可能", "名詞-普通名詞-サ変形状詞可能")
_COPULAS = ("助動詞-助動詞-ダ", "助動詞-助動詞-デス", "助動詞-文語助動詞-ナリ-断定")
_CONJUGATING = {"VERB", "AUX", "ADJ"}
_BEFORE_AUXILIARY_NAI = {*_COPULAS, "形容詞-非自立可能-形容詞"}


@lru_cache(4096)
def _by_pos(pos: str) -> str:
    return next((upos for prefix, upos in _UPOS.items() if pos.startswith(prefix)), "X")


def upos_of(pos: str, lemma: str) -> str:
    """The tag of a word out of context."""
    return _BY_LEMMA.get((pos, lemma)) or _by_pos(pos)


def is_possible(upos: str, xpos: str) -> bool:
    possible = _POSSIBLE.get(xpos.partition("-")[0])
    return possible is None or upos in ("_", *possible.split())


@lru_cache(CACHE_SIZE)
def retagged(word: Token, upos: str) -> Token:
    return word.replace(upos=upos)


def refine_upos(words: list[Token]) -> list[Token]:
    """Apply the tags that depend on a neighbour: 勉強/VERB する/AUX, 元気/ADJ だ."""
    words = words.copy()
    for i in [i for i, word in enumerate(words) if i and word.upos in _CONJUGATING]:
        before, word = words[i - 1], words[i]
        if word.lemma in _LIGHT_VERBS and before.xpos.startswith("名詞-普通名詞-サ変"):
            words[i - 1], words[i] = retagged(before, "VERB"), retagged(word, "AUX")
        elif word.xpos in _COPULAS and before.xpos in _BEFORE_COPULA:
            words[i - 1] = retagged(before, "ADJ")
        elif word.lemma == "無い" and before.xpos in _BEFORE_AUXILIARY_NAI:
            words[i] = retagged(word, "AUX")
    return words
