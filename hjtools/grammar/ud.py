"""What Universal Dependencies asks of the relations and UPOS in a tree: its validator's level 3."""

from collections.abc import Sequence
from functools import lru_cache

from hjtools.core.layers import ROOT, Tree
from hjtools.core.token import Token
from hjtools.grammar.upos import retagged

_OPEN_CLASSES = {"ADJ", "ADV", "INTJ", "NOUN", "PROPN", "VERB"}
_CLOSED_CLASSES = {"ADP", "AUX", "CCONJ", "DET", "NUM", "PART", "PRON", "SCONJ"}
_UPOS = _OPEN_CLASSES | _CLOSED_CLASSES | {"PUNCT", "SYM", "X"}
_NO_MARKER = {"ADJ", "AUX", "DET", "NUM", "PRON", "PROPN", "PUNCT"}
# For a relation, the UPOS that it allows, and the one that any other gives way to.
_UPOS_UNDER = {
    "advmod": ({"ADJ", "ADV", "CCONJ", "DET", "PART", "SYM"}, "ADV"),
    "aux": ({"AUX"}, "AUX"),
    "case": (_UPOS - _NO_MARKER, "ADP"),
    "cc": (_UPOS - _NO_MARKER - {"INTJ", "NOUN", "VERB"}, "CCONJ"),
    "cop": ({"AUX", "DET", "PRON", "SYM"}, "AUX"),
    "det": ({"DET", "PRON"}, "DET"),
    "expl": ({"DET", "PART", "PRON"}, "PRON"),
    "mark": (_UPOS - _NO_MARKER - {"INTJ", "NOUN"}, "SCONJ"),
    "nummod": ({"NOUN", "NUM", "SYM"}, "NUM"),
    "punct": ({"PUNCT"}, "PUNCT"),
    "root": (_UPOS, ""),
}
_UPOS_ELSEWHERE = (_UPOS - {"PUNCT"}, "SYM")

_UNDER_ANY = {"conj", "goeswith", "punct", "reparandum"}
_UNDER_MARKERS = _UNDER_ANY | {"advmod", "cc", "fixed", "obl"}
# The only dependents that a function word may have.
_DEPENDENTS = {
    "aux": _UNDER_ANY | {"cc", "fixed"},
    "case": _UNDER_MARKERS,
    "cc": _UNDER_ANY | {"fixed"},
    "clf": _UNDER_MARKERS,
    "cop": _UNDER_ANY | {"cc", "fixed"},
    "det": _UNDER_MARKERS | {"case", "clf", "compound", "det", "discourse", "flat", "parataxis"},
    "fixed": _UNDER_ANY,
    "mark": _UNDER_MARKERS,
    "punct": {"punct"},
}
_HEAD_FIRST = {"appos", "conj", "fixed", "flat", "goeswith"}
_SUBJECTS = {"csubj", "nsubj"}
_NOMINAL_UPOS = {"NOUN", "PRON", "PROPN"}
_NOMINAL_RELATIONS = {"dislocated", "expl", "iobj", "nmod", "nsubj", "obj", "obl", "vocative"}


def universal(relation: str) -> str:
    """A relation without its subtype."""
    return relation.partition(":")[0]


def conflict(tokens: Sequence[Token], heads: list[int], relations: list[str]) -> list[int]:
    """Some words of which one must take another relation; none if the tree may stand."""
    if ":" in "".join(relations):
        relations = list(map(universal, relations))
    objects: dict[int, int] = {}  # by their head
    for word, (token, head, relation) in enumerate(zip(tokens, heads, relations, strict=True)):
        if head == ROOT:
            continue
        if relations[head] in _DEPENDENTS and relation not in _DEPENDENTS[relations[head]]:
            return [word, head]
        if relation == "punct":
            if token.upos != "PUNCT" and token.form.isalnum():
                return [word]
        elif token.upos == "PUNCT" and relation != "dep" and word not in heads:
            return [word]
        elif relation == "obj":
            if objects.setdefault(head, word) != word:
                return [objects[head], word]
        elif relation in _HEAD_FIRST and head > word:
            return [word]
    return []


def with_outer_subjects(tree: Tree) -> Tree:
    """Of a word's subjects, all but the last become outer ones, as 象は is in 象は鼻が長い."""
    relations = tree.relations.copy()
    last: dict[int, int] = {}  # by their head
    for word, relation in enumerate(tree.relations):
        if relation in _SUBJECTS:
            head = tree.heads[word]
            if head in last:
                relations[last[head]] += ":outer"
            last[head] = word
    return Tree(tree.heads, relations)


def _is_nominal(word: int, tokens: Sequence[Token], tree: Tree) -> bool:
    """Whether a word is a noun that is no predicate."""
    if tokens[word].upos not in _NOMINAL_UPOS:
        return False
    if universal(tree.relations[word]) not in _NOMINAL_RELATIONS:
        return False
    return not any(
        head == word and universal(relation) in ("cop", *_SUBJECTS)
        for head, relation in zip(tree.heads, tree.relations, strict=True)
    )


def with_noun_modifiers(tokens: Sequence[Token], tree: Tree) -> Tree:
    """What modifies a noun is `nmod`; `obl` is for predicates."""
    relations = [
        "nmod" if relation == "obl" and _is_nominal(head, tokens, tree) else relation
        for head, relation in zip(tree.heads, tree.relations, strict=True)
    ]
    return Tree(tree.heads, relations)


@lru_cache(4096)
def _upos_under(relation: str, upos: str) -> str:
    allowed, instead = _UPOS_UNDER.get(universal(relation), _UPOS_ELSEWHERE)
    return instead if upos in _UPOS and upos not in allowed else upos


def with_fitting_upos(tokens: Sequence[Token], tree: Tree) -> list[Token]:
    """UPOS as the relation has it: ない under `mark` is SCONJ, and 現在 under `advmod` is ADV."""
    tags = list(map(_upos_under, tree.relations, [token.upos for token in tokens]))
    for word, relation in enumerate(tree.relations):
        if relation == "fixed":  # a fixed expression is grammar, so no part of it is a name
            for part in (word, tree.heads[word]):
                if tags[part] == "PROPN":
                    tags[part] = "NOUN"
    return [
        token if token.upos == upos else retagged(token, upos)
        for token, upos in zip(tokens, tags, strict=True)
    ]
