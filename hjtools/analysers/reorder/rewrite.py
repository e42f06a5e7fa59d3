"""A sentence with its bunsetsu in a new order."""

import re
from collections.abc import Sequence
from itertools import pairwise

from hjtools.analysers.reorder import COMMAS, ORIGINAL_TEXT, PERMUTATION
from hjtools.core.sentence import BUNSETSU_HEAD, Sentence, Word
from hjtools.io import misc


def is_comma(word: Word) -> bool:
    return word.form in COMMAS


def _place_commas(
    units: list[list[int]], words: Sequence[Word], order: Sequence[int], heads: Sequence[int]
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


def _respace(words: list[Word], first: Word) -> None:
    """Indentation stays at the start, and Latin words that now meet are kept apart."""
    if indent := misc.get(first.misc, "SpacesBefore"):
        words[:] = [
            word.with_misc({"SpacesBefore": "" if i else indent}) for i, word in enumerate(words)
        ]
    for i, (word, following) in enumerate(pairwise(words)):
        is_latin = re.fullmatch("[0-9A-Za-z]{2}", word.form[-1] + following.form[0])
        if is_latin and "BunsetuBILabel=B" in following.misc:
            words[i] = word.with_misc({"SpaceAfter": ""})


def _comments(old: Sentence, text: str, order: Sequence[int]) -> list[str]:
    earlier = old.comment(PERMUTATION).split()  # from an earlier run
    if len(earlier) != len(order):
        earlier = [str(b + 1) for b in range(len(order))]
    changes = {
        "text": text,
        ORIGINAL_TEXT: old.comment(ORIGINAL_TEXT) or old.comment("text") or old.text,
        PERMUTATION: " ".join(earlier[b] for b in order),
    }
    comments = []
    for comment in old.comments:
        key = comment[1:].partition("=")[0].strip()
        comments.append(f"# {key} = {changes.pop(key)}" if key in changes else comment)
    return comments + [f"# {key} = {value}" for key, value in changes.items()]


def rewrite(sentence: Sentence, order: Sequence[int], heads: Sequence[int]) -> Sentence:
    """Put the bunsetsu in `order`. `heads` is their tree, which tells where commas belong."""
    old = sentence.words
    units = [list(range(*span)) for span in sentence.bunsetsu]
    moved = _place_commas(units, old, order, heads)
    sequence = [i for b in order for i in units[b]]
    new_id = {"_": "_", "0": "0"} | {str(i + 1): str(at) for at, i in enumerate(sequence, 1)}
    new_bunsetsu = {str(b + 1): str(at) for at, b in enumerate(order, 1)}
    words = []
    for i in sequence:
        word = old[i]
        if i in moved and word.head != "_":
            unit = units[moved[i]]
            top = next(j for j in unit if old[j].head == "_" or int(old[j].head) - 1 not in unit)
            word = word._replace(head=str(top + 1))
        deps = re.sub(r"(?<![^|])\d+(?=:)", lambda match: new_id.get(match[0], match[0]), word.deps)
        word = word._replace(head=new_id[word.head], deps=deps)
        if head := new_bunsetsu.get(word.get(BUNSETSU_HEAD)):
            word = word.with_misc({BUNSETSU_HEAD: head})
        words.append(word)
    _respace(words, old[0])
    result = sentence.with_words(words)
    result.comments = _comments(sentence, result.text, order)
    return result
