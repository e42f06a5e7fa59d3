"""ONCOJ's trees and lexicon, with its romanisation in kana."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from hjtools.grammar.kana import ROWS

_CONSONANTS = dict(zip(("", *"kgsztdnpbmyrw"), ROWS.values(), strict=True))
# The w and y of kwi, kye and kwo mark vowels that kana do not tell apart.
_SYLLABLE = re.compile("(?:([kgsztdnpbmr])[wy]?|(y)w?|(w))?([aiueo])")
_TEI = "{http://www.tei-c.org/ns/1.0}"
_TYPES = {
    "QD": "四段",
    "LB": "下二段",
    "UB": "上二段",
    "UM": "上一段",
    "rIrr": "ラ行変格",
    "sIrr": "サ行変格",
    "kIrr": "カ行変格",
    "nIrr": "ナ行変格",
}
_STATIVE, _COPULA = "L000024", "L031966"
_AFTER_KYE = ("L000002", "L000806")  # the む of けむ, and the らし of けらし
STEM_SUFFIXES = ("L000034", "L000039")  # み and さ


def kana_of(roman: str) -> str:
    """A consonant without a vowel stays as it is."""
    return _SYLLABLE.sub(
        lambda m: _CONSONANTS[m[1] or m[2] or m[3] or ""]["aiueo".index(m[4])], roman
    )


@dataclass
class Node:
    tag: str
    lexeme: str = ""
    """An id of the lexicon."""
    roman: str = ""
    """The spelling of a leaf."""
    is_logographic: bool = False
    children: list["Node"] = field(default_factory=list)

    def nodes(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.nodes()

    @property
    def kind(self) -> str:
        """The tag without its form or function."""
        return self.tag.partition("-")[0]

    @property
    def leaves(self) -> list["Node"]:
        return [node for node in self.nodes() if node.roman]

    @property
    def kana(self) -> str:
        return kana_of("".join(leaf.roman for leaf in self.leaves))


class Poem(NamedTuple):
    name: str
    tree: Node
    original: str
    """Its text in Chinese characters."""


class Headword(NamedTuple):
    kana: str
    """The 連用形 of a verb, and the stem of an adjective."""
    ctype: str
    """Empty unless it is a verb."""


def _close(node: Node, parent: Node) -> None:
    """Hand a finished bracket to its parent. Ids and scripts are brackets too, but no nodes."""
    if re.fullmatch("[NP]?LOG|PHON.*|ILL", node.tag):
        parent.roman += node.roman
        parent.is_logographic |= node.tag == "LOG"
    elif re.match(r"L\d", node.tag):
        parent.lexeme, parent.roman, parent.children = node.tag, node.roman, node.children
        parent.is_logographic = node.is_logographic
    elif "#" not in node.tag and node.tag != "NULL":
        parent.children.append(node)


def _join_endings(tree: Node) -> None:
    """Move the cuts that ONCOJ makes inside a kana, or between an adjective and its ending."""
    leaves = [node for node in tree.nodes() if node.lexeme and not node.children]
    for left, right in pairwise(leaves):
        form = right.tag.rpartition("-")[2]
        if right.lexeme == _STATIVE and (vowel := re.match("y?e|a", right.roman)):
            left.roman, right.roman = left.roman + vowel[0], right.roman[vowel.end() :]
            left.tag = "VB-STATIVE"
        elif left.roman == "n" and right.roman.startswith("ar"):
            left.roman, right.roman, right.lexeme = "", "n" + right.roman, _COPULA
        elif right.lexeme in ("L000032", "L000033"):
            left.roman, right.roman = left.roman + right.roman, ""
            left.tag = f"ACP-{form}"
        elif right.lexeme in STEM_SUFFIXES:
            right.tag = "SFX"
        elif (left.kind, left.roman) == ("VAX", "kye") and right.lexeme in _AFTER_KYE:
            left.roman, right.roman = "", "kye" + right.roman
            right.lexeme += "-kye"


def read_poems(text: str) -> Iterator[Poem]:
    for block in re.split(r"\n\s*\n", text.strip()):
        stack = [Node("")]
        for tag, roman in re.findall(r"\(([^\s()]*)|([^\s()]+|\))", block):
            if roman == ")":
                node = stack.pop()
                _close(node, stack[-1])
            elif roman:
                stack[-1].roman = roman
            else:
                stack.append(Node(tag))
        tree, name = stack[0].children[0].children
        _join_endings(tree)
        yield Poem(name.roman, tree, "".join(re.findall(r"\(\d+#(\S+)", block)))


def _headword(roman: str, kind: str) -> Headword:
    roman = re.sub("[^a-z]", "", roman)
    if kind not in _TYPES:
        return Headword(kana_of(roman), "")
    if kind not in ("LB", "UB", "UM"):
        roman = re.sub("[aiueo]?$", "i", roman, count=1)
    kana = kana_of(roman)
    if "Irr" in kind:
        return Headword(kana, f"文語{_TYPES[kind]}")
    match = re.search("([kgsztdnpbmr])[wy]?[ie]$|([yw]?)[ie]$", roman)
    consonant = (match[1] or match[2]) if match else ""
    if roman.endswith("i") and not consonant:
        consonant = "y"
    row = next(name for name, row in ROWS.items() if row == _CONSONANTS[consonant])
    return Headword(kana, f"文語{_TYPES[kind]}-{row}行")


def read_lexicon(path: Path) -> dict[str, Headword]:
    headwords = {}
    for entry in ElementTree.parse(path).iter(f"{_TEI}entry"):
        inflection = entry.find(f".//{_TEI}iType")
        kind = "" if inflection is None else inflection.get("type", "")
        name = entry.get("{http://www.w3.org/XML/1998/namespace}id", "").capitalize()
        headwords[name] = _headword(entry.findtext(f".//{_TEI}orth") or "", kind)
    return headwords
