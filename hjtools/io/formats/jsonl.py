"""JSON Lines: a sentence a line. Ours holds all that CoNLL-U does; Monaka's is read as well."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import Any

from hjtools.analysers.parse.hierarchy import bunsetsu_tree
from hjtools.core.sentence import BUNSETSU_LABEL, Sentence, Word
from hjtools.grammar.entry import Entry
from hjtools.grammar.pos import split_xpos
from hjtools.io.formats.build import check_tree, finish, with_luw
from hjtools.io.misc import CACHE_SIZE
from hjtools.io.source import Source

_LINE_OF_ID = re.compile(r"s(\d+)-\d+$")


@lru_cache(CACHE_SIZE)
def _word_object(word: Word) -> dict[str, object]:
    head = None if word.head == "_" else int(word.head)
    return {**word._asdict(), "head": head, "reading": word.info.reading}


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    for sentence in sentences:
        sent_id, heads = sentence.comment("sent_id"), bunsetsu_tree(sentence)
        line = _LINE_OF_ID.search(sent_id)
        record = {
            "sent_id": sent_id,
            "line": int(line[1]) if line else None,
            "text": sentence.comment("text") or sentence.text,
            "words": list(map(_word_object, sentence.words)),
            "luws": [luw._asdict() for luw in sentence.luws],
            "bunsetsu": [
                {**span._asdict(), "head": heads[b] if heads else None}
                for b, span in enumerate(sentence.bunsetsu)
            ],
            "comments": sentence.comments,
            "extra_rows": sentence.extra_rows,
        }
        yield json.dumps(record, ensure_ascii=False) + "\n"


def _one_line(value: object) -> str:
    if not isinstance(value, str | int) or re.search("[\n\r\ud800-\udfff]", str(value)):
        raise ValueError(f"{value!r} is not text on one line")
    return str(value)


def _column(value: object) -> str:
    if "\t" in (text := "_" if value in (None, "") else _one_line(value)):
        raise ValueError(f"{value!r} has a tab")
    return text


def _extra_row(value: object) -> str:
    if (row := _one_line(value)).count("\t") != len(Word._fields):
        raise ValueError(f"{value!r} is not a CoNLL-U row")
    return row


def _ours(record: dict[str, Any]) -> Sentence:
    words = [
        Word(_column(word["form"]), *(_column(word.get(name)) for name in Word._fields[1:]))
        for word in record["words"]
    ]
    comments = ["#" + _one_line(line).removeprefix("#") for line in record.get("comments", ())]
    return Sentence(
        words, comments, [(int(at), _extra_row(row)) for at, row in record.get("extra_rows", ())]
    )


def _monaka_tag(tag: str) -> tuple[str, str, str]:
    """Monaka joins POS, type and form with underscores, or POS and type with a hyphen."""
    xpos, ctype, cform = [*_column(tag).split("_"), "", ""][:3]
    pos, joined_ctype = split_xpos(xpos)
    return pos, ctype or joined_ctype, cform


def _monaka(record: dict[str, Any]) -> list[Word]:
    forms = list(map(_column, record["tokens"]))
    words: list[Word] = []
    for form, tag, label in zip(
        forms, record["pos"], record.get("labels") or [""] * len(forms), strict=True
    ):
        word = Entry(form, *_monaka_tag(tag), lemma=form).word(form)._replace(lemma="_")
        if label:
            if not re.match("[BI]{2}", label):
                raise ValueError(f"the label {label!r} does not start with two of B and I")
            before = words[-1] if words and label[1] == "I" else None
            word = with_luw(word, before, *_monaka_tag(label[2:])[:2], "", "").with_misc(
                {BUNSETSU_LABEL: label[0]}
            )
        words += [word] if form.strip() else []
    return words


def _sentence(source: Source, block: tuple[int, str]) -> Sentence:
    number, line = block
    try:
        record = json.loads(line)
        if "tokens" in record:
            return finish(_monaka(record), [f"# sent_id = s{number}-1"], source.name, number)
        sentence = _ours(record)
    except KeyError as error:
        raise source.error(f"this JSON sentence has no {error}", number) from None
    except (ValueError, TypeError, AttributeError) as error:
        raise source.error(f"this is not a JSON sentence: {error}", number) from None
    if not sentence.words:
        raise source.error("this sentence has no words", number)
    sentence.source, sentence.line = source.name, number
    check_tree(sentence, [number] * len(sentence.words))
    return sentence


def read(source: Source) -> Iterator[Sentence]:
    return source.sentences(
        (row for row in source.numbered() if row[1].strip()), partial(_sentence, source)
    )
