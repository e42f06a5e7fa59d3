"""hj-suw: lines of text to sentences of short-unit words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from hjtools import checkpoint, formats
from hjtools.errors import DataError
from hjtools.period import MODERN, PeriodTracker
from hjtools.sentence import Sentence
from hjtools.suw import lookup
from hjtools.suw.dictionary import find_dictionary
from hjtools.suw.split import sentence_ends
from hjtools.suw.tagger import Tagger, end_line, lacks_voicing
from hjtools.suw.userdict import compile_words, read_words

_CONLLU_COMMENT = re.compile(r"# (sent_id|newdoc id|global\.columns) = ")
_UNPRINTABLE = re.compile(f"(?!\u3000)[{lookup.SPACING}]")


class SuwAnalyser:
    """Splits text into sentences and words. One instance can serve any number of texts.

    `model` is a period or a folder from `hj-train suw`; by default the period is told from the
    text. `dictionary` names another UniDic for MeCab, and `user_dicts` are word lists in CSV.
    """

    def __init__(
        self,
        model: str | Path | None = None,
        dictionary: str | Path | None = None,
        user_dicts: Sequence[str | Path] = (),
    ) -> None:
        self._period = str(model) if model in (MODERN, *checkpoint.bundled_names("suw")) else ""
        self._dictionary = dictionary or model
        self._user_words = read_words([Path(path) for path in user_dicts])
        self._taggers: dict[str | Path, Tagger] = {}
        if self._dictionary:
            self._tagger(self._period)  # so that a wrong name fails before any input is read

    def _tagger(self, period: str) -> Tagger:
        name = self._dictionary or period
        if name not in self._taggers:
            tagger = Tagger(find_dictionary(name))
            if self._user_words:
                tagger = Tagger(tagger.dictionary, [compile_words(self._user_words, tagger)])
            self._taggers[name] = tagger
        return self._taggers[name]

    def _cut(self, text: str, tracker: PeriodTracker) -> Iterator[tuple[int, int, str]]:
        """The start, end and period of each sentence.

        Modern corpora keep a quotation in one sentence. Historical ones cut it at its full stops.
        """
        ends = sentence_ends(text)
        outer = list(pairwise([0, *(end.offset for end in ends if not end.is_quoted)]))
        periods = (
            [self._period] * len(outer)
            if self._period
            else tracker.tell([text[a:b] for a, b in outer])
        )
        start, at = 0, 0
        for end, is_quoted in ends:
            if not is_quoted or periods[at] != MODERN:
                yield start, end, periods[at]
                start = end
            at += not is_quoted

    def __call__(
        self, text: str | Iterable[str], source: str = "", first_line: int = 1
    ) -> Iterator[Sentence]:
        """Analyse a string or an iterable of lines. Sentence ids count lines from `first_line`."""
        lines = re.split(r"\r\n?|\n", text) if isinstance(text, str) else text
        tracker = PeriodTracker()
        for number, line in enumerate(lines, 1):
            if number <= 20 and (_CONLLU_COMMENT.match(line) or formats.is_analysed(line)):
                message = "this is already analysed, and hj-suw reads plain text: use hj-luw or hj-depparse"
                raise DataError(message, source, number)
            plain, spelled = lookup.characters(line.rstrip("\r\n").removeprefix("\ufeff"))
            if not plain.strip():
                continue
            is_manuscript = lacks_voicing(plain)
            for count, (start, end, period) in enumerate(self._cut(plain, tracker), 1):
                tagger = self._tagger(period)
                words = tagger.words(plain[start:end], spelled[start:end], is_manuscript)
                if end == len(plain):
                    words[-1] = end_line(words[-1])
                shown = _UNPRINTABLE.sub(" ", "".join(spelled[start:end])).strip()
                comments = [
                    f"# sent_id = s{first_line + number - 1}-{count}",
                    f"# text = {unicodedata.normalize('NFC', shown)}",
                    f"# period = {period}",
                    f"# dictionary = {tagger.dictionary.name}",
                ]
                yield Sentence(words, comments, [], source, number)
