"""From ONCOJ's morphemes and compounds to UniDic's short units."""

import re
from collections.abc import Mapping, Sequence

from hjtools.grammar.conjugation import lemma_ending
from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import devoice, hiragana, modernise
from hjtools.grammar.sounds import modern_reading
from recipes.suw.drafts import Draft, from_table, recut
from recipes.suw.lexemes import Lexemes, coin, ending, kanji_of
from recipes.suw.oncoj_homophones import PARTS_OF_SPEECH, Homophones
from recipes.suw.oncoj_trees import STEM_SUFFIXES, Headword, Node

_FORMS = {
    "STM": ("未然形", "連用形", "語幹"),
    "STATIVE": ("命令形", "未然形"),
    "INF": ("連用形",),
    "IFC": ("連用形", "終止形"),
    "CLS": ("終止形",),
    "ADC": ("終止形", "連体形"),
    "ADN": ("連体形",),
    "EXC": ("已然形",),
    "IMP": ("命令形",),
    "NML": ("ク語法",),
}
# Forms that hold a particle: the form before it, and its spellings, which are rows of the table.
_WITH_PARTICLE = {
    "GER": ("連用形", "て"),
    "CTT": ("連用形", "つつ"),
    "PRV": ("已然形", "ば"),
    "CND": ("未然形", "ば"),
    "CSS": ("已然形", "ども|ど"),
    "NGC": ("未然形", "じ"),
    "OPT": ("未然形", "なむ|なも|な|ね|に"),
}
_PHRASE = re.compile("IP|NP|PP|CP|CONJP|multi")
_SEPARATE = re.compile("P-|COP|VAX|XTN|CFX|SFX|ACP-GER|PFX-(HON|PHB|MPH|RCP|STV|POT)")


def _form(node: Node) -> str:
    return node.leaves[-1].tag.removesuffix("-KKE").rpartition("-")[2]


def _is_adjective_stem(node: Node, following: Node) -> bool:
    is_bound = node.lexeme.startswith("L007") and following.kind in ("N", "VB", "PLN")
    return is_bound or following.lexeme in STEM_SUFFIXES


def _paired(parts: list[Node]) -> list[Node]:
    """Three morphemes of a noun are two short units, as in おほみや+ひと and さ+をしか."""
    if any(_SEPARATE.match(part.tag) or part.children for part in parts):
        return parts
    if parts[0].kind == "PFX":
        return [parts[0], Node("N", children=parts[1:])]
    return [Node("N", children=parts[:2]), parts[2]]


class Converter:
    def __init__(
        self,
        headwords: Mapping[str, Headword],
        table: Mapping[str, list[Entry]],
        lexemes: Lexemes,
        evidence: Mapping[str, Sequence[str]],
    ) -> None:
        self._headwords, self._table = headwords, table
        self._lexemes, self._homophones = lexemes, Homophones(lexemes, evidence)
        self._kanji = ""

    def _headword(self, node: Node, is_adjective: bool) -> Headword:
        """A compound conjugates like its last part."""
        last = node.leaves[-1]
        head = self._headwords.get(last.lexeme, Headword(last.kana, ""))
        stem = devoice(head.kana[:-1])
        stems = (stem, re.sub("^[いお]", "", stem))  # もふ for おもふ, and で for いで
        is_other_verb = head.ctype and not devoice(last.kana).startswith(stems)
        has_merged_vowels = not node.kana.endswith(last.kana)  # as in こちたし
        if is_other_verb or has_merged_vowels:
            return Headword("", "")
        kana = node.kana.removesuffix(last.kana) + head.kana
        if is_adjective:
            is_shiku = kana.endswith(("し", "じ"))
            return Headword(kana + "く", "文語形容詞-シク" if is_shiku else "文語形容詞-ク")
        if last.kind == "VB" and node.kind in ("VB", "MK"):
            return Headword(kana, head.ctype)
        is_voiced = node.kana != head.kana and devoice(node.kana) == devoice(head.kana)
        return Headword(head.kana if is_voiced else node.kana, "")

    def _split_particle(self, node: Node, words: Sequence[Entry]) -> list[Draft]:
        """The words of a node, with the particle that its form holds."""
        kana, form = node.kana, _form(node)
        if form not in _WITH_PARTICLE or not words or not words[-1].ctype:
            return from_table(Draft(kana, kana, None, _FORMS.get(form, ("",))), words)
        before, spellings = _WITH_PARTICLE[form]
        if kana.endswith("くは"):
            before, spellings = "連用形", "は"
        match = re.fullmatch(f"(.+?)({spellings})", kana)
        if not match:
            return [Draft(kana, kana, None)]
        return [
            *from_table(Draft(match[1], match[1], None, (before,)), words),
            *from_table(Draft(match[2], match[2], None), self._table[match[2]]),
        ]

    def _new_word(self, node: Node, head: Headword) -> Entry | None:
        """A word that no dictionary has: its lemma joins those of its parts, or is its kana."""
        pos = "動詞-一般" if head.ctype else next(iter(PARTS_OF_SPEECH.get(node.kind, ())), "")
        if not pos or (node.kind == "VB" and not head.ctype):
            return None
        lemma = reading = ""
        for part in [child for child in node.children if child.leaves][:-1]:
            lemma += self._part_lemma(part, is_last=False)
            reading += modern_reading(part.kana)
        rest = head.kana[len(reading) :]
        # UniDic keeps the ヅ of a voiced つ, as in ココロヅマ.
        is_voiced = lemma and rest.startswith("づ")
        reading += "ヅ" + modern_reading(rest)[1:] if is_voiced else modern_reading(rest)
        word = coin(reading, pos, head.ctype)
        if lemma and "固有" not in pos:
            last = [child for child in node.children if child.leaves][-1]
            word = word._replace(lemma=lemma + self._part_lemma(last, bool(head.ctype)))
            for known in self._lexemes.find(*head):
                if "固有" not in known.entry.pos and set(kanji_of(word.lemma)) & set(
                    known.entry.lemma
                ):
                    return known.entry._replace(ctype=head.ctype)
        return word

    def _part_lemma(self, part: Node, is_last: bool) -> str:
        """A part's lemma; in the 連用形 or as a stem, unless it conjugates for the whole."""
        lexeme = self._words(part, is_adjective=part.kind == "ADJ")[0].lexeme
        if lexeme is None or not lexeme.lemma or len(part.leaves) > 2:
            return hiragana(modern_reading(part.kana))
        if is_last or not lexeme.ctype:
            return lexeme.lemma
        old = lemma_ending(lexeme.ctype, lexeme.reading)
        if not lexeme.lemma.endswith(old):  # the kanji holds the ending, as in 寝る
            return lexeme.lemma[:-1]
        new = "" if "形容詞" in lexeme.ctype else modernise(ending(lexeme))
        return lexeme.lemma.removesuffix(old) + new

    def _is_compound(self, node: Node) -> bool:
        """Whether a word that no dictionary has is one short unit: two morphemes of content."""
        parts = [child for child in node.children if child.leaves]
        if len(node.leaves) != 2 or len(parts) != 2 or parts[0].kind in ("PLN", "PEN"):
            return False
        if any(_SEPARATE.match(leaf.tag) for leaf in node.leaves) or parts[1].kind == "CL":
            return False
        if node.kind == "VB":  # a noun or prefix stays apart, unless it voices the verb
            head = self._headwords.get(node.leaves[1].lexeme, Headword("", ""))
            is_voiced = head.kana[:1] != parts[1].kana[:1] and len(head.kana) > 1
            return parts[0].kind == "ADJ" or (parts[0].kind == "N" and is_voiced)
        return parts[0].tag != "VB-ADC"

    def _whole(self, node: Node, is_adjective: bool) -> Entry | None:
        """The lexeme, if the node is one short unit."""
        leaves = node.leaves
        is_counter = leaves[-1].kind == "CL" and leaves[-1].roman != "ri"  # ひとり is one word
        if len(leaves) > 1 and (_SEPARATE.match(leaves[-1].tag) or is_counter):
            return None
        head = self._headword(node, is_adjective)
        if not head.kana:
            return None
        known = self._homophones.choose(node, head, self._kanji)
        if known and len(leaves) > 1 and not known.count:
            # Modern UniDic joins what old text cuts: two verbs, and a phrase or prefix.
            is_cut = leaves[0].kind in ("VB", "PFX") and node.kind == "VB"
            if is_cut or any(leaf.tag.startswith(("P-", "COP")) for leaf in leaves):
                return None
        if known:
            return known.entry._replace(ctype=head.ctype)
        is_simple = len(leaves) == 1 and node.kind not in ("PLN", "PEN")
        if is_simple and any(known.count for known in self._lexemes.find(*head)):
            return None  # it may be one of these
        if len(leaves) == 1 or self._is_compound(node):
            return self._new_word(node, head)
        return None

    def _words(self, node: Node, is_adjective: bool = False) -> list[Draft]:
        kana = node.kana
        parts = [child for child in node.children if child.leaves]
        may_be_word = not _PHRASE.match(node.tag) and len(parts) != 1
        words = self._table.get(f"{node.lexeme}:{kana}")
        if words is not None and (node.lexeme or may_be_word):
            return from_table(Draft(kana, kana, None), words)
        is_adjective = is_adjective or node.leaves[-1].tag.startswith("ACP")
        role = "ADJ" if is_adjective else node.kind
        words = self._table.get(f"{node.lexeme}:{role}", self._table.get(node.lexeme))
        if words is not None:
            return self._split_particle(node, words)
        if may_be_word and (lexeme := self._whole(node, is_adjective)):
            return self._split_particle(node, [lexeme])
        if not parts:
            return [Draft(kana, kana, None)]
        if node.kind == "N" and len(parts) == 3:
            parts = _paired(parts)
        return self._phrase(node, parts, is_adjective)

    def _phrase(self, node: Node, parts: list[Node], is_adjective: bool) -> list[Draft]:
        drafts: list[Draft] = []
        for at, part in enumerate(parts):
            following = parts[at + 1] if at + 1 < len(parts) else None
            is_stem = _is_adjective_stem(part, following) if following else is_adjective
            drafts += self._words(part, is_stem and part.kind == "ADJ")
        last = drafts[-1]
        if node.tag.startswith(("IP-REL", "IP-NMZ")) and last.forms == _FORMS["ADC"]:
            drafts[-1] = last._replace(forms=_FORMS["ADN"])
        elif node.tag.startswith(("IP-MAT", "CP-FINAL")):
            drafts[-1] = last._replace(ends_sentence=True)
        return drafts

    def _verbal_noun(self, verb: Draft, following: Draft) -> Entry | None:
        """The noun that a 連用形 is before す, の and を, as in 釣り+す."""
        if not verb.lexeme or not following.lexeme or "連用形" not in verb.forms:
            return None
        if following.lexeme.lemma not in ("為る", "の", "を"):
            return None
        kanji = kanji_of(verb.lexeme.lemma)
        nouns = [known for known in self._lexemes.find(verb.kana) if "普通名詞" in known.entry.pos]
        return next((known.entry for known in nouns if kanji in known.spellings), None)

    def _mend(self, drafts: list[Draft], at: int) -> None:
        """Follow OpenCHJ where it differs from ONCOJ by context."""
        before, draft, after = drafts[at - 1], drafts[at], drafts[at + 1 :]
        if before.lexeme is None or draft.lexeme is None:
            return
        is_verb = before.lexeme.pos.startswith("動詞")
        prefix = self._table.get(f"{before.kana}:動詞")
        if is_verb and (noun := self._verbal_noun(before, draft)):
            drafts[at - 1] = Draft(before.orth, before.kana, noun)
        elif is_verb and prefix and draft.lexeme.pos.startswith("動詞"):
            drafts[at - 1] = Draft(before.orth, before.kana, prefix[0])
        elif draft.lexeme == self._table["L031965:に"][0]._replace(orth=draft.lexeme.orth):
            # に is the copula only after an adjectival noun, or before あり or して.
            verb = next((d.lexeme for d in after if d.lexeme and "助詞" not in d.lexeme.pos), None)
            is_adjectival = "形状詞" in before.lexeme.pos
            if not is_adjectival and not (verb and verb.lemma in ("有る", "為る", "坐す")):
                drafts[at] = draft._replace(lexeme=self._table["L000519"][0])

    def drafts(self, tree: Node, kanji: str = "") -> list[Draft]:
        """The words of a poem, which has `kanji` in it."""
        self._kanji = kanji
        drafts = recut(self._words(tree), self._table)
        for at in range(1, len(drafts)):
            self._mend(drafts, at)
        return [
            draft if re.fullmatch("[ぁ-ん]+", draft.kana) else draft._replace(lexeme=None)
            for draft in drafts
        ]
