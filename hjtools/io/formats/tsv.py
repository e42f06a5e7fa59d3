"""Writing our TSV: one word a row under a header, with all that the CoNLL-U holds."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from hjtools.core.sentence import Sentence
from hjtools.core.token import CACHE_SIZE, Token
from hjtools.grammar.pos import misspelling
from hjtools.io import misc, rows
from hjtools.io.formats import corrections
from hjtools.io.formats.cells import guarded_all, write_row

COLUMNS = (
    *("sent_id", "id", "form", "lemma", "reading", "pron", "upos", "xpos", "cform", "goshu"),
    *("luw", "luw_pos", "luw_lemma", "luw_reading", "bunsetsu", "bunsetsu_head"),
    *("head", "deprel", "feats", "deps", "misc", "comments"),
)
CONFIDENCE_COLUMNS = ("confidence", "alternatives")
"""They follow the others if the first sentence has them. Otherwise such items stay in `misc`."""

AS_ITEMS = {
    "cform": "CForm",
    "goshu": "Goshu",
    "confidence": "Confidence",
    "alternatives": "Alternatives",
    "luw": misc.LUW_LABEL,
    "luw_pos": misc.LUW_POS,
    "bunsetsu": misc.BUNSETSU_LABEL,
    "bunsetsu_head": misc.BUNSETSU_HEAD,
}


def _blank(column: str) -> str:
    return "" if column == "_" else column


def _numbers(heads: Sequence[int | None]) -> list[str]:
    return ["" if head is None else str(head + 1) for head in heads]


class _Writer:
    """A token's cells are formatted once, and those of the layers a column at a time."""

    def __init__(self, has_confidence: bool, is_raw: bool) -> None:
        self._has_confidence, self._is_raw = has_confidence, is_raw
        self._token = lru_cache(CACHE_SIZE)(self._token_cells)

    def _cells(self, *texts: str) -> str:
        return "\t".join(guarded_all(texts, self._is_raw))

    def _token_cells(self, token: Token, role: str) -> tuple[str, str, str]:
        """The cells before the layers, those before the comments, and those after."""
        if misspelling(token.xpos, token.cform):
            token = corrections.sealed(token)
        items = misc.items_of(token)
        moved = {name: items.pop(AS_ITEMS[name], "") for name in ("cform", "goshu")}
        last = ""
        if self._has_confidence:
            moved = {name: items.pop(AS_ITEMS[name], "") for name in CONFIDENCE_COLUMNS}
            # Not guarded: it is a number, for a spreadsheet to sort by.
            number = "" if token.confidence is None else moved["confidence"]
            if moved["confidence"] and not number:
                items["Confidence"] = moved["confidence"]
            last = f"\t{number}\t{self._cells(token.alternatives)}"
        if role:
            items[misc.BUNSETSU_ROLE] = role
        _, lexeme, orth, orth_base, _, *more = misc.own_slots(token)
        if info := str(misc.UnidicInfo("", lexeme, orth, orth_base, "", *more)):
            items[misc.INFO] = info
        tags = _blank(token.upos), _blank(token.xpos), token.cform, token.goshu
        first = self._cells(token.form, _blank(token.lemma), token.reading, token.pron, *tags)
        rest = token.feats, token.deps, misc.join(items, token.order)
        return first, self._cells(*map(_blank, rest)), last

    def header(self) -> str:
        return write_row(COLUMNS + CONFIDENCE_COLUMNS if self._has_confidence else COLUMNS)

    def _extra_row(self, row: str) -> str:
        """A range or an empty node, whose columns are not ours to read."""
        id_, form, *columns = row.split("\t")
        lemma, upos, xpos, feats, head, relation, deps, items = map(_blank, columns)
        cells = (
            id_,
            form,
            lemma,
            "",
            "",
            upos,
            xpos,
            *[""] * 8,
            head,
            relation,
            feats,
            deps,
            items,
        )
        return self._cells(*cells)

    def sentence(self, sentence: Sentence, sent_id: str) -> str:
        labels, is_raw = rows.filled_labels(sentence), self._is_raw
        cells = map(self._token, corrections.protected(sentence), labels.roles)
        before_layers, before_comments, after_comments = map(list, zip(*cells, strict=True))
        columns = (
            map(str, range(1, len(sentence.tokens) + 1)),
            before_layers,
            labels.luw,
            guarded_all(labels.luw_pos, is_raw),
            guarded_all(labels.luw_lemma, is_raw),
            guarded_all(labels.luw_reading, is_raw),
            labels.bunsetsu,
            _numbers(labels.bunsetsu_heads),
            _numbers(labels.heads),
            guarded_all(labels.relations, is_raw),
            before_comments,
        )
        lines = list(map("\t".join, zip(*columns, strict=True)))
        for at, row in reversed(sentence.extra_rows):
            lines.insert(at, self._extra_row(row))
            after_comments.insert(at, "\t\t" if self._has_confidence else "")
        escaped = (line.replace("\\", "\\\\").replace("\t", "\\t") for line in sentence.comments)
        after_comments[0] = self._cells("\\n".join(escaped)) + after_comments[0]
        sent_id = self._cells(sent_id)
        ended = zip(lines, after_comments, strict=True)
        return "".join([f"{sent_id}\t{line}\t{end}\n" for line, end in ended])


def write(sentences: Iterable[Sentence], is_raw: bool = False) -> Iterator[str]:
    """`is_raw` leaves out the apostrophes that keep cells text in a spreadsheet."""
    writer = None
    for count, sentence in enumerate(sentences, 1):
        header = ""
        if writer is None:
            has_confidence = any(
                token.confidence is not None or token.alternatives for token in sentence.tokens
            )
            writer = _Writer(has_confidence, is_raw)
            header = writer.header()
        yield header + writer.sentence(sentence, sentence.comment("sent_id") or str(count))
