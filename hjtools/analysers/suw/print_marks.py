"""Giving words what their passage knows of the printed page: its lines, and its ruby."""

from bisect import bisect_left, bisect_right
from collections import defaultdict

from hjtools.core.offsets import extents
from hjtools.core.token import Token
from hjtools.io.markup.passage import Passage, Ruby
from hjtools.io.misc import quote


def with_places(words: list[Token], offset: int, passage: Passage) -> list[Token]:
    """Note the printed page and line on the first word, and on each word that starts a new line."""
    if not passage.places:
        return words
    words, places, last = words.copy(), passage.places, -1
    for i, (start, _) in enumerate(extents(words, offset)):
        at = bisect_right(places, start, key=lambda place: place.offset) - 1
        if at != last:
            words[i] = words[i].replace(page=places[at].page, line=places[at].line)
        last = at
    return words


def with_ruby(words: list[Token], offset: int, passage: Passage) -> list[Token]:
    """Put each reading on the word where its base starts, and name the base if it differs."""
    if not passage.ruby:
        return words
    spans = extents(words, offset)
    sentence_end = spans[-1][1] + len(words[-1].space_after)
    first = bisect_left(passage.ruby, offset, key=lambda ruby: ruby.start)
    last = bisect_left(passage.ruby, sentence_end, key=lambda ruby: ruby.start)
    by_word: dict[int, list[Ruby]] = defaultdict(list)
    for ruby in passage.ruby[first:last]:
        i = bisect_right(spans, ruby.start, key=lambda span: span[0]) - 1
        by_word[max(i, 0)].append(ruby)  # the base may start with the spaces before a sentence
    words = words.copy()
    for i, found in by_word.items():
        words[i] = words[i].replace(ruby=",".join(quote(ruby.reading) for ruby in found))
        if any((ruby.start, ruby.end) != spans[i] for ruby in found):
            bases = (passage.text[ruby.start : ruby.end] for ruby in found)
            words[i] = words[i].replace(ruby_base=",".join(map(quote, bases)))
    return words
