"""The sentences of several files as one stream, in which each can still be told apart."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from hjtools.core.sentence import Sentence

_ID_BY_LINE = re.compile(r"s(\d{1,18})(-\d+)?")


def _name(source: str, taken: Counter[str]) -> str:
    stem = "".join(c if c.isprintable() and not c.isspace() else "_" for c in Path(source).stem)
    taken[stem] += 1
    return stem if taken[stem] == 1 else f"{stem}.{taken[stem]}"


def _with_id(sentence: Sentence, sent_id: str) -> Sentence:
    comments = [
        f"# sent_id = {sent_id}" if line[1:].partition("=")[0].strip() == "sent_id" else line
        for line in sentence.comments
    ]
    return sentence.replace(comments=comments)


class _Ids:
    """The sentence ids of the earlier files. Ours count lines, so the highest stands for all."""

    def __init__(self) -> None:
        self._last_line, self._lines_before = 0, 0
        self._others: dict[str, int] = {}  # the file that first had each
        self._file = 0

    def start_file(self) -> None:
        self._file += 1
        self._lines_before = self._last_line

    def is_taken(self, sent_id: str) -> bool:
        """Note an id of this file, and tell whether an earlier file may have had it."""
        if match := _ID_BY_LINE.fullmatch(sent_id):
            self._last_line = max(self._last_line, int(match[1]))
            return int(match[1]) <= self._lines_before
        return self._others.setdefault(sent_id, self._file) < self._file


def joined(files: Iterable[Iterable[Sentence]]) -> Iterator[Sentence]:
    """Each file opens with `# newdoc`. Once one of its ids is taken, they start with its name."""
    names: Counter[str] = Counter()
    ids = _Ids()
    for sentences in files:
        name, needs_name = "", False
        ids.start_file()
        for sentence in sentences:
            if not name:
                name = _name(sentence.source, names)
                if not any(line.startswith("# newdoc") for line in sentence.comments):
                    comments = [f"# newdoc id = {name}", *sentence.comments]
                    sentence = sentence.replace(comments=comments)
            if sent_id := sentence.comment("sent_id"):
                needs_name = ids.is_taken(sent_id) or needs_name
                if needs_name:
                    sentence = _with_id(sentence, f"{name}-{sent_id}")
            yield sentence
