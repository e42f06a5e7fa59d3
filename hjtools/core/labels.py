"""From a sentence's layers to a label for each word, and back."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeVar, cast

from hjtools.core import trees
from hjtools.core.layers import ROOT, Labels, Luw, Phrasing, Span, Tree, new_luw, owners, spans
from hjtools.core.sentence import NO_PHRASING, Sentence
from hjtools.core.token import SYMBOL_POS, Token, surface

Item = TypeVar("Item")

_HEAD_ROLES = ("SEM_HEAD", "ROOT")


def roles_of(
    tokens: Sequence[Token], bunsetsu: Sequence[Span], tops: Sequence[int], root: int
) -> list[str]:
    """`tops` has the head word of each bunsetsu, one of which is the sentence's `root`."""
    roles = ["CONT"] * len(tokens)
    for (_, end), top in zip(bunsetsu, tops, strict=True):
        roles[top], role = "SEM_HEAD", "SYN_HEAD"
        for word in range(top + 1, end):
            if not tokens[word].xpos.startswith(SYMBOL_POS):
                roles[word], role = role, "FUNC"
    roles[root] = "ROOT"
    return roles


def marks(units: trees.Units, length: int) -> list[str]:
    """B for each word that starts a unit, and I for the others."""
    result = ["I"] * length
    for unit in units:
        result[unit.start] = "B"
    return result


def bunsetsu_labels(sentence: Sentence) -> tuple[list[str], Sequence[str], list[int | None]]:
    """Each word's mark, role and bunsetsu head, for a sentence that has bunsetsu."""
    units, roles, heads, follows_tree = sentence.phrasing
    if sentence.tree and (follows_tree or heads):
        word_heads = sentence.tree.heads
        tops = trees.head_words(word_heads, units)
        root = next(top for top in tops if word_heads[top] == ROOT)
        if not roles or roles[root] != "ROOT" or not all(roles[top] in _HEAD_ROLES for top in tops):
            roles = roles_of(sentence.tokens, units, tops, root)
        heads = trees.bunsetsu_heads(word_heads, units, tops)
    on_first_words: list[int | None] = [None] * len(sentence.tokens) if heads else []
    for (start, _), head in zip(units, heads, strict=False):
        on_first_words[start] = head
    return marks(units, len(sentence.tokens)), roles, on_first_words


def labels_of(sentence: Sentence) -> Labels:
    """The labels of the layers, and the partial ones where a layer is missing."""
    bunsetsu, roles, bunsetsu_heads, luw, pos, lemma, reading, heads, relations = sentence.partial
    if sentence.phrasing.spans:
        bunsetsu, roles, bunsetsu_heads = bunsetsu_labels(sentence)
    if sentence.luws:
        luw = marks(sentence.luws, len(sentence.tokens))
        of_each_word = map(sentence.luws.__getitem__, owners(sentence.luws))
        *_, pos, lemma, reading = zip(*of_each_word, strict=True)
    if sentence.tree:
        heads, relations = sentence.tree
    return Labels(bunsetsu, roles, bunsetsu_heads, luw, pos, lemma, reading, heads, relations)


def _starts(marks: Sequence[str]) -> list[int]:
    """The first word of each unit. There are none unless every word has its B or I."""
    if not marks or "" in marks:
        return []
    return [word for word, mark in enumerate(marks) if mark == "B" or word == 0]


def _luws(tokens: Sequence[Token], labels: Labels) -> list[Luw]:
    """An LUW is as its first word describes it."""
    blank = [""] * len(tokens)
    pos, lemma = labels.luw_pos or blank, labels.luw_lemma or blank
    reading = labels.luw_reading or blank
    luws = []
    for start, end in pairwise([*_starts(labels.luw), len(tokens)]):
        form = tokens[start].form if end - start == 1 else surface(tokens[start:end])
        luws.append(new_luw((start, end, form, pos[start], lemma[start], reading[start])))
    return luws


def _given_heads(units: list[Span], labels: Sequence[int | None]) -> list[int]:
    """The heads of `units`, which a user may have split or merged since `labels` were written.

    The words that have a head show the bunsetsu that those numbers count.
    """
    given = {word: head for word, head in enumerate(labels) if head is not None}
    if 0 not in given:
        return []
    last_words = [end - 1 for _, end in spans(list(given), len(labels))]
    head_after = dict(zip(last_words, given.values(), strict=True))
    owner, heads = owners(units), []
    for b, (_, end) in enumerate(units):
        head = head_after.get(end - 1)
        if head is None:  # the first part of one that was split
            heads.append(b + 1)
        elif head == ROOT or (head >= len(last_words) and end == len(labels)):
            heads.append(ROOT)
        else:  # some of NINJAL's point past the end
            heads.append(owner[last_words[min(head, len(last_words) - 1)]])
    return heads


def _phrasing(labels: Labels, has_tree: bool) -> Phrasing:
    units = spans(_starts(labels.bunsetsu), len(labels.bunsetsu))
    if not units:
        return NO_PHRASING
    has_heads = labels.bunsetsu_heads.count(None) < len(labels.bunsetsu_heads)
    roles = list(labels.roles) if any(labels.roles) else ()
    if has_heads and has_tree:
        return Phrasing(units, roles, follows_tree=True)
    heads = _given_heads(units, labels.bunsetsu_heads) if has_heads else ()
    return Phrasing(units, roles, heads or ())


def _unless_blank(column: Sequence[Item]) -> Sequence[Item]:
    is_blank = not column or (column[0] in ("", None) and column.count(column[0]) == len(column))
    return () if is_blank else list(column)


def with_labels(sentence: Sentence, labels: Labels) -> Sentence:
    """The sentence with these layers and no others. Those that some word lacks stay labels."""
    tree = None
    if labels.heads and None not in labels.heads:
        relations = labels.relations or [""] * len(labels.heads)
        tree = Tree(cast(list[int], list(labels.heads)), list(relations))
    luws, phrasing = _luws(sentence.tokens, labels), _phrasing(labels, bool(tree))
    left = Labels(
        bunsetsu=() if phrasing.spans else _unless_blank(labels.bunsetsu),
        roles=() if phrasing.spans else _unless_blank(labels.roles),
        bunsetsu_heads=() if phrasing.spans else _unless_blank(labels.bunsetsu_heads),
        luw=() if luws else _unless_blank(labels.luw),
        luw_pos=() if luws else _unless_blank(labels.luw_pos),
        luw_lemma=() if luws else _unless_blank(labels.luw_lemma),
        luw_reading=() if luws else _unless_blank(labels.luw_reading),
        heads=() if tree else _unless_blank(labels.heads),
        relations=() if tree else _unless_blank(labels.relations),
    )
    return sentence.replace(luws=luws, phrasing=phrasing, tree=tree, partial=left)
