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


def joined(files: Iterable[Iterable[Sentence]]) -> Iterator[Sentence]:
    """Each file opens with `# newdoc`.

    Our ids count lines. Where a file's go over lines that an earlier file had, they get its name.
    """
    taken: Counter[str] = Counter()
    highest_line = 0
    for sentences in files:
        name, lines_before, needs_name = "", highest_line, False
        for sentence in sentences:
            if not name:
                name = _name(sentence.source, taken)
                if not any(line.startswith("# newdoc") for line in sentence.comments):
                    comments = [f"# newdoc id = {name}", *sentence.comments]
                    sentence = sentence.replace(comments=comments)
            if match := _ID_BY_LINE.fullmatch(sentence.comment("sent_id")):
                highest_line = max(highest_line, int(match[1]))
                needs_name = needs_name or int(match[1]) <= lines_before
                if needs_name:
                    sentence = _with_id(sentence, f"{name}-{match[0]}")
            yield sentence
