"""Word lists with counts, in the columns that hj-train suw reads."""

from collections import Counter
from collections.abc import Iterator

from hjtools.grammar.entry import Entry


def rows(counts: Counter[Entry]) -> Iterator[str]:
    yield "form,pos,lemma,reading,ctype,cform,goshu,count"
    for word, count in sorted(counts.items(), key=lambda item: (-item[1], item[0])):
        cells = (word.orth, word.pos, word.lemma, word.reading, word.ctype, word.cform, word.goshu)
        yield ",".join([*cells, str(count)])
