"""Text files, in which plain text, transcriptions and Aozora Bunko's works may follow one another.

A line of a body is read by what it and the lines before it show, so that its analysis does
not depend on how much more has arrived. Looking ahead finds what is not the body, and the footer
of a work that has no legend.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, takewhile

from hjtools.io.markup import aozora, honkoku, notation, readings
from hjtools.io.markup.lookahead import Line, Lookahead
from hjtools.io.markup.passage import MOST_JOINED, Passage, sample_name
from hjtools.io.source import UNDECODED, Source

_LONGEST_LEGEND = 200  # lines
_TITLE_PATIENCE = 2  # seconds; a coprocess whose first line looks like a title waits so long once
_REACH = 50  # lines after a note or ruby that are taken to be of the same excerpt


@dataclass
class _Work:
    """What is known of the work being read."""

    is_whole: bool = False
    """Whether it has the legend or footer of a file as Aozora Bunko distributes it."""
    notation_until: int = 0
    """In other text, the last line that an earlier note or ruby vouches for."""
    brackets: honkoku.Evidence = field(default_factory=honkoku.Evidence)
    sample: str = ""
    has_started: bool = False
    opening: list[str] | None = field(default_factory=list)
    """Its lines so far, for as long as they may all be a title."""
    unproved_title: list[str] = field(default_factory=list)
    """Its first lines, if they look like a title but no legend or footer has been seen."""


def _sample(title: list[str]) -> str:
    first = title[aozora.title_start(title)] if title else ""
    return sample_name(notation.parse(first, is_strict=True).text())


class _Reader:
    def __init__(self, source: Source, lines: Lookahead, is_aozora: bool, is_honkoku: bool) -> None:
        self._source, self._lines = source, lines
        self._is_aozora, self._is_honkoku = is_aozora, is_honkoku
        self._work = _Work()
        self._blanks = 0
        self._block: deque[str] = deque(maxlen=aozora.LONGEST_TITLE)
        """The last lines that stood together: a title, if a legend comes next."""

    def passages(self) -> Iterator[Passage]:
        for line in self._lines:
            if not line.text.strip():
                self._blanks += 1
                continue
            if not (self._skip_legend(line) or self._skip_colophon(line) or self._skip_title(line)):
                yield self._passage(line)
            if not aozora.RULE.fullmatch(line.text):
                if self._blanks:
                    self._block.clear()
                self._block.append(line.text)
            self._blanks = 0

    def _from(self, line: Line, must_wait: bool = False) -> Iterator[str]:
        return chain([line.text], self._lines.peek(must_wait))

    def _skip_legend(self, line: Line) -> bool:
        if aozora.RULE.fullmatch(line.text):
            return aozora.is_legend(self._from(line))
        if not aozora.LEGEND.match(line.text):
            return False
        for size, text in enumerate(islice(self._lines.peek(must_wait=True), _LONGEST_LEGEND), 1):
            if aozora.RULE.fullmatch(text):
                self._lines.skip(size)
                sample = _sample(self._work.opening or list(self._block))
                self._work = _Work(is_whole=True, sample=sample, opening=None)
                return True
        raise self._source.error("the legend has no closing rule of hyphens", line.number)

    def _skip_colophon(self, line: Line) -> bool:
        if not aozora.COLOPHON.match(line.text):
            return False
        is_whole = self._waits_to_be_whole(line)
        self._lines.be_patient()
        colophon = aozora.find_colophon(self._from(line, must_wait=is_whole))
        if not colophon and is_whole:  # someone has cut it short, so it ends at a blank line
            paragraph = takewhile(str.strip, self._from(line, must_wait=True))
            colophon = aozora.Colophon(len(list(paragraph)))
        if not colophon:
            return False
        self._lines.skip(colophon.lines - 1)
        if colophon.rest:
            self._lines.put_back(Line(line.number + colophon.lines - 1, colophon.rest))
        self._work = _Work()
        self._lines.be_patient()
        return True

    def _skip_title(self, line: Line) -> bool:
        """Keep track of the lines that open a work, and say whether this one is its title's."""
        work = self._work
        if aozora.RULE.fullmatch(line.text):
            return False
        if work.opening is None:
            return not work.is_whole and self._ends_later_title(line)
        if not work.opening and not aozora.is_sentence(line.text):
            self._lines.be_patient(_TITLE_PATIENCE)
        if work.opening and self._blanks:  # the body of a work that has no legend
            work.has_started = False
            self._lines.be_patient()
            if aozora.has_footer(self._from(line)):
                work.is_whole = True
                work.sample = _sample(work.opening)
            elif len(work.opening) > 1 and not any(map(aozora.is_sentence, work.opening)):
                work.unproved_title = work.opening
            work.opening = None
        elif len(work.opening) == aozora.LONGEST_TITLE or not aozora.may_be_title(line.text):
            work.opening = None
        else:
            work.opening.append(line.text)
            if self._is_title(work.opening):
                return True
        return self._ends_later_title(line)

    def _ends_later_title(self, line: Line) -> bool:
        """Whether this is one of the two lines above a legend, which name a work and its author.

        Any above those are kept, since they could as well be the end of the text before.
        """
        if aozora.is_sentence(line.text) or not aozora.may_be_title(line.text):
            return False
        following = next(self._lines.peek(), "")
        is_second_last = bool(following.strip()) and aozora.may_be_title(following)
        return aozora.is_legend(islice(self._lines.peek(), 1 if is_second_last else 0, None))

    def _waits_to_be_whole(self, line: Line) -> bool:
        """Whether the work is Aozora's. After a title, this waits for a footer however late."""
        work = self._work
        if work.unproved_title and aozora.has_footer(self._from(line, must_wait=True)):
            work.is_whole, work.sample = True, _sample(work.unproved_title)
        work.unproved_title = []
        return work.is_whole

    def _is_title(self, opening: list[str]) -> bool:
        """Whether the last of the opening lines belongs to the title of an Aozora file."""
        block, ahead = opening.copy(), self._lines.peek()
        for text in ahead:
            if not text.strip() or aozora.RULE.fullmatch(text):
                break
            if len(block) == aozora.LONGEST_TITLE or not aozora.may_be_title(text):
                return False
            block.append(text)
        if aozora.title_start(block) >= len(opening):
            return False
        if aozora.is_legend(islice(self._lines.peek(), len(block) - len(opening), None)):
            return True
        return len(block) > 1 and aozora.has_footer(ahead)

    def _with_continuations(self, text: str) -> str:
        parts = [text]
        while notation.continues(next(self._lines.peek(notation.is_unfinished(parts[-1])), "")):
            parts.append(next(self._lines).text)
        return "".join(parts)

    def _paragraph(self, first: Line) -> list[Line]:
        """Printed lines, on to one that is blank or ends a sentence."""
        lines = [first]
        while len(lines) < MOST_JOINED and honkoku.runs_on(lines[-1].text):
            if not next(self._lines.peek(must_wait=True), "").strip():
                break
            lines.append(next(self._lines))
        return lines

    def _without_markup(self, line: Line) -> Passage:
        work, text = self._work, line.text
        if UNDECODED in text:
            return Passage(text, line.number)
        if self._is_honkoku:
            return honkoku.joined(self._paragraph(line))
        if work.is_whole or ("《" in text and self._waits_to_be_whole(line)):
            text = self._with_continuations(text)
            return notation.parse(text, is_strict=True).passage(line.number)
        if self._is_aozora or notation.NOTE.search(text) or readings.has_ruby(text):
            work.notation_until = line.number + _REACH
        if line.number <= work.notation_until:
            passage = notation.parse(text, is_strict=False).passage(line.number)
            return passage._replace(blanks=self._blanks)
        work.brackets.add(text)
        if work.brackets.has_readings and self._waits_to_be_whole(line):
            return self._without_markup(line)
        if work.brackets.is_transcription:
            return honkoku.joined(self._paragraph(line))
        if work.brackets.has_readings:
            return honkoku.without_readings(line)._replace(blanks=self._blanks)
        return Passage(text, line.number, blanks=self._blanks)

    def _passage(self, line: Line) -> Passage:
        work, passage = self._work, self._without_markup(line)
        if not work.has_started and passage.text.strip():
            work.has_started = True
            passage = passage._replace(starts_work=True)
        return passage._replace(sample=work.sample) if work.sample else passage


def read(
    source: Source, lines: Lookahead, is_aozora: bool = False, is_honkoku: bool = False
) -> Iterator[Passage]:
    """Unless its markup is named, text is plain until a line shows that it is not."""
    return _Reader(source, lines, is_aozora, is_honkoku).passages()
