"""Between sentences and the dictionary entries that the conversions work on."""

from collections.abc import Iterable

from hjtools.core.sentence import Sentence
from hjtools.grammar.entry import Entry
from hjtools.grammar.upos import refine_upos


def entries_of(sentence: Sentence) -> list[Entry]:
    return [Entry.as_in_dictionary(token) for token in sentence.tokens]


def sentence_of(entries: Iterable[Entry], name: str, period: str) -> Sentence:
    tokens = refine_upos([entry.token(entry.orth) for entry in entries])
    text = "".join(token.form for token in tokens)
    return Sentence(tokens, [f"# sent_id = {name}", f"# text = {text}", f"# period = {period}"])
