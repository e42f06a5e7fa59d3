"""The Keyaki Treebank's phrase structures as bunsetsu dependencies.

In a phrase, the words that stand directly under it make its head bunsetsu, and the phrases before
them depend on that. Particles and punctuation join the bunsetsu before them.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from recipes.corpora import files

_OPENING = ("-LRB-",)
_TRAILING = ("P", "PU", "-RRB-", "AX", "AXD", "VB0", "VB2", "VB3", "PASS", "NEG", "MD", "FN", "CL")
_MODIFIERS = ("D", "WD", "PNL", "CONJ", "ADV", "WADV", "INTJ")  # words that are a bunsetsu alone
# Parentheses, lists and false starts have no one head.
_HEADLESS = ("PRN", "LST", "FS", "META", "multi-sentence")


@dataclass
class _Node:
    label: str
    children: list["_Node"]
    word: str = ""


@dataclass
class _Bunsetsu:
    text: str
    head: int = -1


def _trees(text: str) -> Iterator[_Node]:
    """The trees of a file, without their ids and empty elements."""
    stack = [_Node("", [])]
    for opening, label, word in re.findall(r"(\()([^\s()]*)|\)|([^\s()]+)", text):
        if opening:
            stack.append(_Node(label.partition(";")[0], []))
        elif word:
            is_empty = word.startswith("*") or stack[-1].label == "ID"
            stack[-1].word = "" if is_empty else word
        elif (node := stack.pop()).children or node.word:
            stack[-1].children.append(node)
    return iter(stack[0].children)


class _Sentence:
    def __init__(self, tree: _Node) -> None:
        self.bunsetsu: list[_Bunsetsu] = []
        self._opening = ""
        self._add_phrase(tree)

    def _add_word(self, node: _Node, is_in_compound: bool) -> None:
        if node.label in _OPENING:
            self._opening += node.word
            return
        text, self._opening = self._opening + node.word, ""
        if self.bunsetsu and (node.label in _TRAILING or is_in_compound):
            self.bunsetsu[-1].text += text
        else:
            self.bunsetsu.append(_Bunsetsu(text))

    def _add_phrase(self, phrase: _Node) -> None:
        """Add a phrase's bunsetsu. All but the last get their heads."""
        lasts = []  # the last bunsetsu of each child
        is_in_compound = False
        for child in phrase.children:
            before = len(self.bunsetsu)
            if child.word:
                self._add_word(child, is_in_compound)
            else:
                self._add_phrase(child)
            if len(self.bunsetsu) > before:
                lasts.append((len(self.bunsetsu) - 1, child.label))
            is_stem = bool(child.word) and child.label not in _TRAILING + _MODIFIERS
            is_in_compound = is_stem or child.label == "IP-SMC"  # the clause before a causative
        if any(child.label.startswith(_HEADLESS) for child in [phrase, *phrase.children]):
            return
        for (last, label), (following, _) in pairwise(lasts):
            self.bunsetsu[last].head = following if label == "CONJP" else lasts[-1][0]


def sentences() -> Iterator[list[tuple[str, int]]]:
    """Each sentence as its bunsetsu: text, and head or -1 where none is known."""
    for path in files("Keyaki/treebank/*.psd"):
        for tree in _trees(path.read_text("utf-8")):
            yield [(bunsetsu.text, bunsetsu.head) for bunsetsu in _Sentence(tree).bunsetsu]
