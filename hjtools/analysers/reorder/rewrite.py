"""A sentence with its bunsetsu in a new order."""

import re
from collections.abc import Mapping, Sequence
from itertools import chain, pairwise

from hjtools.analysers.reorder import COMMAS
from hjtools.core.comments import AMBIGUOUS, ORIGINAL_TEXT, PERMUTATION
from hjtools.core.labels import labels_of, with_labels
from hjtools.core.layers import ROOT, Labels
from hjtools.core.sentence import Sentence
from hjtools.core.token import Token


def is_comma(word: Token) -> bool:
    return word.form in COMMAS


def _place_commas(
    units: list[list[int]], words: Sequence[Token], order: Sequence[int], heads: Sequence[int]
) -> dict[int, int]:
    """Move commas between `units`, and return the bunsetsu that each moved one now ends.

    A comma says that its phrase reaches past the next bunsetsu. If the phrase now stands right
    before its head, the comma goes to the nearest earlier phrase of that head that has none.
    """
    moved = {}
    for place, (b, following) in enumerate(pairwise(order)):
        if heads[b] == following != b + 1 and len(units[b]) > 1 and is_comma(words[units[b][-1]]):
            siblings = (s for s in reversed(order[:place]) if heads[s] == following)
            taker = next((s for s in siblings if not is_comma(words[units[s][-1]])), None)
            if taker is not None:
                moved[units[b][-1]] = taker
                units[taker].append(units[b].pop())
    return moved


def _respace(words: list[Token], first: Token, bunsetsu_marks: Sequence[str]) -> None:
    """Indentation stays at the start, and Latin words that now meet are kept apart."""
    if indent := first.space_before:
        words[:] = [word.replace(space_before="" if i else indent) for i, word in enumerate(words)]
    for i, (word, following) in enumerate(pairwise(words)):
        is_latin = re.fullmatch("[0-9A-Za-z]{2}", word.form[-1] + following.form[0])
        if is_latin and bunsetsu_marks[i + 1] == "B" and not word.space_after:
            words[i] = word.replace(space_after=" ")


def _renumbered(heads: Sequence[int | None], order: Sequence[int]) -> list[int | None]:
    new: dict[int | None, int | None] = {old: at for at, old in enumerate(order)}
    new |= {None: None, ROOT: ROOT}
    return [new[head] for head in heads]


def _with_new_ids(word: Token, new_id: dict[str, str]) -> Token:
    if word.deps == "_":
        return word
    deps = re.sub(r"(?<![^|])\d+(?=:)", lambda match: new_id.get(match[0], match[0]), word.deps)
    return word.replace(deps=deps)


def with_comments(sentence: Sentence, changes: Mapping[str, str]) -> Sentence:
    """Each in the place of the old one, or else at the end. An empty value removes one."""
    lines = {key: [f"# {key} = {value}"] if value else [] for key, value in changes.items()}
    comments = []
    for comment in sentence.comments:
        comments += lines.pop(comment[1:].partition("=")[0].strip(), [comment])
    return sentence.replace(comments=[*comments, *chain(*lines.values())])


def _record(old: Sentence, text: str, order: Sequence[int]) -> dict[str, str]:
    earlier = old.comment(PERMUTATION).split()  # from an earlier run
    if len(earlier) != len(order):
        earlier = [str(b + 1) for b in range(len(order))]
    return {
        "text": text,
        ORIGINAL_TEXT: old.comment(ORIGINAL_TEXT) or old.comment("text") or old.text,
        PERMUTATION: " ".join(earlier[b] for b in order),
        AMBIGUOUS: "",
    }


def rewrite(sentence: Sentence, order: Sequence[int], heads: Sequence[int]) -> Sentence:
    """Put the bunsetsu in `order`. `heads` is their tree, which tells where commas belong."""
    old, labels = sentence.tokens, labels_of(sentence)
    units = [list(range(*span)) for span in sentence.phrasing.spans]
    word_heads = list(labels.heads)
    for comma, b in _place_commas(units, old, order, heads).items():
        if word_heads and word_heads[comma] is not None:
            word_heads[comma] = next(i for i in units[b] if labels.heads[i] not in units[b])
    sequence = [i for b in order for i in units[b]]
    labels = labels._replace(
        heads=_renumbered(word_heads, sequence),
        bunsetsu_heads=_renumbered(labels.bunsetsu_heads, order),
    )
    labels = Labels._make([column[i] for i in sequence] if column else () for column in labels)
    new_id = {str(i + 1): str(at) for at, i in enumerate(sequence, 1)}
    words = [_with_new_ids(old[i], new_id) for i in sequence]
    _respace(words, old[0], labels.bunsetsu)
    result = with_labels(sentence.replace(tokens=words), labels)
    return with_comments(result, _record(sentence, result.text, order))
