"""CaboCha's lattice format (`cabocha -f1`), with UniDic's features."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from hjtools.errors import DataError
from hjtools.grammar.entry import Entry
from hjtools.grammar.pos import SYMBOL_POS
from hjtools.misc import CACHE_SIZE, quote
from hjtools.parse.hierarchy import bunsetsu_tree
from hjtools.sentence import BUNSETSU_HEAD, BUNSETSU_LABEL, Sentence, Word
from hjtools.suw.layout import UNIDIC_17

CHUNK = re.compile(r"\* \d+ (-?\d+)[A-Z]+( |$)")
_FUNCTION = ("助詞", "助動詞", "接尾辞-形容詞的", "接尾辞-動詞的")


@lru_cache(CACHE_SIZE)
def _row(form: str, lemma: str, xpos: str, misc: str) -> str:
    word = Word(form, lemma, xpos=xpos, misc=misc)
    fields = UNIDIC_17.fields(Entry.of(word)._replace(orth_base=word.info.orth_base))
    return f"{form}\t{','.join(quote(field or '*') for field in fields)}"


def _head_and_function(words: list[Word]) -> str:
    """The last content word, and the last function word if one follows it."""
    head = function = 0
    for i, word in enumerate(words):
        if word.xpos.startswith(_FUNCTION):
            function = i
        elif not word.xpos.startswith(SYMBOL_POS):
            head = function = i
    return f"{head}/{function}"


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    for sentence in sentences:
        rows = []
        for i, ((start, end), head) in enumerate(
            zip(sentence.bunsetsu, bunsetsu_tree(sentence), strict=True)
        ):
            words = sentence.words[start:end]
            rows.append(f"* {i} {head}D {_head_and_function(words)} 0.000000")
            rows += [_row(word.form, word.lemma, word.xpos, word.misc) for word in words]
        yield "\n".join([*rows, "EOS\n"])


def read(lines: Iterable[str], source: str = "") -> Iterator[Sentence]:
    """Words, bunsetsu and their heads. Of NINJAL's extended form, the LUW columns are not read."""
    sentence, labels, number = Sentence([], source=source), {}, 0
    for number, line in enumerate(lines, 1):
        if match := CHUNK.match(line):
            labels = {BUNSETSU_LABEL: "B", BUNSETSU_HEAD: str(int(match[1]) + 1)}
        elif line == "EOS":
            if sentence.words:
                yield sentence
            sentence = Sentence([], source=source)
        elif "\t" in line and not line.startswith("#! "):
            form, features = line.split("\t")[:2]
            if form.strip():
                sentence.line = sentence.line or number
                sentence.words.append(UNIDIC_17.entry(form, features).word(form).with_misc(labels))
                labels = {BUNSETSU_LABEL: "I"}
        elif line.strip() and not line.startswith("#"):
            raise DataError(
                f"expected a chunk, a word or EOS, but found {line[:20]!r}", source, number
            )
    if sentence.words:
        raise DataError("the input ends before this sentence's EOS", source, number)
