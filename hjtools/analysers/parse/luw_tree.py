"""The tree over LUWs, as in UD Japanese GSDLUW."""

from hjtools.analysers.chunk.layers import content_head
from hjtools.analysers.parse.hierarchy import head_words, owners, zero_based_heads
from hjtools.core.sentence import BUNSETSU_ROLE, LUW_LABEL, LUW_POS, Sentence, Span, Word
from hjtools.grammar.pos import split_xpos
from hjtools.grammar.upos import upos_of
from hjtools.io.misc import UnidicInfo, get

_OF_ONE_WORD = (LUW_LABEL, LUW_POS, "Goshu", "Source")
_OF_THE_LAST_WORD = ("SpaceAfter", "SpacesAfter", "CForm")


def luw_tree(sentence: Sentence) -> Sentence:
    """A sentence with one row for each LUW, and their tree if it is parsed."""
    sentence.require("luw")
    luws, heads = sentence.luws, zero_based_heads(sentence)
    units = [Span(luw.start, luw.end) for luw in luws]
    owner, rows = owners(units), []
    tops = (
        head_words(heads, units)
        if heads
        else [content_head(sentence.words, unit) for unit in units]
    )
    for luw, top in zip(luws, tops, strict=True):
        words, head = sentence.words[luw.start : luw.end], sentence.words[top]
        upos = head.upos if len(words) == 1 else upos_of(split_xpos(luw.pos)[0], luw.lemma)
        slots = [";".join(slot) for slot in zip(*(word.info[:8] for word in words), strict=True)]
        changes = {
            **dict.fromkeys(_OF_ONE_WORD if len(words) > 1 else _OF_ONE_WORD[:2], ""),
            **{key: get(words[-1].misc, key) for key in _OF_THE_LAST_WORD},
            BUNSETSU_ROLE: head.get(BUNSETSU_ROLE),
            "UnidicInfo": str(UnidicInfo._make([*slots, luw.reading, luw.lemma])),
        }
        number = "_" if not heads else "0" if heads[top] == top else str(owner[heads[top]] + 1)
        form = "".join(word.form + " " * bool(word.space_after) for word in words).rstrip(" ")
        row = Word(
            form,
            luw.lemma or luw.form,
            upos,
            luw.pos or "_",
            "_",
            number,
            head.deprel,
            "_",
            words[0].misc,
        )
        rows.append(row.with_misc(changes))
    return Sentence(rows, sentence.comments, [], sentence.source, sentence.line)
