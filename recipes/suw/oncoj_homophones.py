"""Choosing among the lexemes that sound like one of ONCOJ's words, by the kanji of its poems."""

from collections.abc import Mapping, Sequence

from recipes.suw.lexemes import NOUN, Known, Lexemes, kanji_of
from recipes.suw.oncoj_trees import Headword, Node

_PLACE, _PERSON = "名詞-固有名詞-地名-一般", "名詞-固有名詞-人名-一般"
# The parts of speech that a word with each tag may have; a new word gets the first.
PARTS_OF_SPEECH = {
    "N": (NOUN, "名詞-普通名詞", "代名詞", "形状詞", "副詞"),
    "MK": (NOUN, "名詞-普通名詞"),
    "PLN": (_PLACE, "名詞-固有名詞-地名"),
    "PEN": (_PERSON, "名詞-固有名詞-人名"),
    "NUM": ("名詞-数詞",),
    "ADV": ("副詞", "名詞-普通名詞", "形状詞"),
    "ADJ": ("形状詞-一般", "形状詞", "名詞-普通名詞", "副詞"),
    "PRO": ("代名詞", "副詞", "名詞-普通名詞"),
    "WH": ("代名詞", "副詞", "名詞-普通名詞"),
    "INTJ": ("感動詞-一般",),
}


def evidence_key(node: Node) -> str:
    """Ids that end in 9999 stand for any word that the lexicon lacks."""
    return node.lexeme if node.lexeme and "9999" not in node.lexeme else node.kana


class Homophones:
    def __init__(self, lexemes: Lexemes, evidence: Mapping[str, Sequence[str]]) -> None:
        """`evidence` has, by `evidence_key`, the kanji of each poem that has the word."""
        self._lexemes, self._evidence = lexemes, evidence
        self._chosen: dict[tuple[str, str, str, str], list[Known]] = {}

    def _support(self, node: Node, known: Known) -> float:
        """The share of a word's poems that have a kanji spelling of this lexeme."""
        poems = self._evidence.get(evidence_key(node), ())[:40]
        found = sum(any(kanji in poem for kanji in known.spellings) for poem in poems)
        return found / max(len(poems), 1)

    def _candidates(self, node: Node, head: Headword) -> list[Known]:
        """The lexemes that the kanji of a word's poems bear out, likeliest first."""
        allowed = ("",) if head.ctype else PARTS_OF_SPEECH.get(node.kind, ())
        found = [
            known
            for known in self._lexemes.find(*head)
            if known.entry.pos.startswith(allowed) and known.entry.goshu != "漢"
        ]
        support = [(self._support(node, known), known) for known in found]
        best = max((share for share, _ in support), default=0)
        likely = [known for share, known in support if share > 0.1 and share >= 0.8 * best]
        if likely:
            return likely + [known for share, known in support if 0.1 < share < 0.8 * best]
        # Without kanji to go by, only a long word is safe from homophones that we lack.
        is_safe = len(found) == 1 and len(head.kana) > (3 if node.children else 2)
        return found if is_safe else []

    def choose(self, node: Node, head: Headword, poem: str) -> Known | None:
        """One id may cover two lexemes, as あめ does 天 and 雨. The poem's own kanji tell which."""
        key = (evidence_key(node), node.kind, *head)
        if key not in self._chosen:
            self._chosen[key] = self._candidates(node, head)
        found = self._chosen[key]
        spelled = [k for k in found if any(kanji in poem for kanji in k.spellings)]
        # 鳴く may be spelled 泣く too, but then 泣く is the likelier.
        named = [known for known in spelled if (kanji_of(known.entry.lemma) or "?") in poem]
        return next(iter(named or spelled or found), None)
