"""Our model-labelled trees, put back on the words that they were stored without.

A file in annotations/trees/ has the words of its namesake in annotations/suw/, or of a corpus. A
row is the checksum of a sentence's text, and its bunsetsu. `2.1>4n` is a bunsetsu of two LUWs, of
two characters and one, which is the subject of the fourth bunsetsu.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import accumulate

from hjtools.core.sentence import Sentence
from hjtools.io import formats
from recipes import corpora
from recipes.chunk_rules import JOIN, NEW_BUNSETSU, NEW_LUW, with_marks
from recipes.suw import labels
from recipes.trees import Arc, in_scheme, with_tree

RELATIONS = {
    "n": "nsubj",
    "o": "obj",
    "l": "obl",
    "m": "nmod",
    "a": "acl",
    "v": "advcl",
    "c": "ccomp",
    "s": "csubj",
    "d": "advmod",
    "k": "cc",
    "i": "discourse",
    "x": "parataxis",
    "r": "root",
}
_CORPORA: dict[str, Callable[[], Iterable[Sentence]]] = {
    "train-genji": partial(corpora.genji, "train"),
    "dev-genji": partial(corpora.genji, "dev"),
    "train-kyogen": partial(corpora.kyogen, "train"),
    "train-hachidaishu": lambda: formats.read(corpora.WORK / "hachidaishu.conllu"),
}


def labelled(sentence: Sentence, row: str) -> Sentence | None:
    """None if the labels do not fit the sentence's words."""
    mark_at, arcs, offset = {}, [], 0
    for bunsetsu in row.split():
        lengths, arc = bunsetsu.split(">")
        arcs.append(Arc(int(arc[:-1]) - 1, RELATIONS[arc[-1]]))
        for count, length in enumerate(lengths.split(".")):
            mark_at[offset] = NEW_LUW if count else NEW_BUNSETSU
            offset += int(length)
    *starts, end = accumulate((len(word.form) for word in sentence.tokens), initial=0)
    if end != offset or not set(mark_at) <= set(starts):
        return None
    return with_tree(with_marks(sentence, [mark_at.get(at, JOIN) for at in starts]), arcs)


def _on_words(name: str, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    rows = dict(line.split("\t") for line in corpora.annotation_lines(f"trees/{name}.tsv"))
    for sentence in sentences:
        row = rows.pop(labels.checksum("".join(word.form for word in sentence.tokens)), "")
        if tree := row and labelled(sentence, row):
            yield in_scheme(tree)


def read(name: str) -> Iterator[Sentence]:
    """The sentences of annotations/trees/NAME.tsv."""
    return _on_words(name, _CORPORA[name]() if name in _CORPORA else labels.read(name))


def corpus(split: str) -> Iterator[Sentence]:
    for path in sorted((corpora.ANNOTATIONS / "trees").glob(f"{split}*.tsv")):
        yield from read(path.stem)
