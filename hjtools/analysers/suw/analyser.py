"""hj-suw: text to sentences of short-unit words."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from hjtools.analysers.period import MODERN, PeriodTracker
from hjtools.analysers.suw.dictionary import find_dictionary
from hjtools.analysers.suw.print_marks import with_places, with_ruby
from hjtools.analysers.suw.split import SPLITS, End, is_unpunctuated, sentence_ends
from hjtools.analysers.suw.tagger import Tagger, end_line
from hjtools.analysers.suw.userdict import compile_words, read_words
from hjtools.core.arguments import as_lines, as_paths, require_name
from hjtools.core.buffering import buffered
from hjtools.core.comments import BLANK_LINES
from hjtools.core.errors import UsageError
from hjtools.core.layers import Span
from hjtools.core.offsets import extents
from hjtools.core.sentence import Sentence
from hjtools.core.token import Token, running_text
from hjtools.grammar import lookup
from hjtools.grammar.kana import hiragana
from hjtools.io import markup
from hjtools.io.markup.passage import Passage
from hjtools.io.source import UNDECODED, Source
from hjtools.nn import checkpoint

LONGEST_PASSAGE = 1_000_000  # characters
_BUFFER = 20_000  # characters
_UNPRINTABLE = re.compile(f"(?!\u3000)[{lookup.SPACING}]")


class _Plan(NamedTuple):
    passage: Passage
    plain: str
    in_hiragana: str
    """The same, unless katakana stand for hiragana."""
    spelled: str | list[str]
    is_manuscript: bool
    cuts: list[tuple[int, int, str]]


def _sound_passages(source: Source, name: str | None) -> Iterator[Passage]:
    for passage in markup.passages(source, name):
        if UNDECODED in passage.text or any(UNDECODED in ruby.reading for ruby in passage.ruby):
            source.on_error(source.undecoded(passage.line))
        elif len(passage.text) > LONGEST_PASSAGE:
            source.on_error(
                source.error(
                    f"a line may have at most {LONGEST_PASSAGE:,} characters", passage.line
                )
            )
        else:
            yield passage


class SuwAnalyser:
    """Splits text into sentences and words. One instance can serve any number of texts.

    `model` is a period or a folder from `hj-train suw`; by default the period is told from the
    text. `dictionary` names another UniDic for MeCab, and `user_dicts` are word lists in CSV.
    `split` is `auto`, `punctuation` or `lines`.
    """

    def __init__(
        self,
        model: str | Path | None = None,
        dictionary: str | Path | None = None,
        user_dicts: Sequence[str | Path] | str | Path = (),
        split: str = "auto",
        device: str = "auto",
        threads: int = 1,
    ) -> None:
        require_name(model, "model")
        require_name(dictionary, "dictionary")
        if split not in SPLITS:
            raise UsageError(f"no way to split {split!r}: name one of {', '.join(SPLITS)}")
        self._period = str(model) if model in (MODERN, *checkpoint.bundled_names("suw")) else ""
        self._dictionary, self._split, self._runs_on = dictionary or model, split, (device, threads)
        self._user_words = read_words(as_paths(user_dicts, "user_dicts"))
        self._taggers: dict[str | Path, Tagger] = {}
        if self._dictionary:
            self._tagger(self._period)  # so that a wrong name fails before any input is read

    def __getstate__(self) -> dict[str, object]:
        """A copy in another process opens its own dictionaries and networks."""
        state = {**self.__dict__, "_taggers": {}}
        state.pop("_cut_unpunctuated", None)
        return state

    def _tagger(self, period: str) -> Tagger:
        name = self._dictionary or period
        if name not in self._taggers:
            tagger = Tagger(find_dictionary(name))
            if self._user_words:
                tagger = Tagger(tagger.dictionary, [compile_words(self._user_words, tagger)])
            self._taggers[name] = tagger
        return self._taggers[name]

    @cached_property
    def _cut_unpunctuated(self) -> Callable[[Sequence[Token]], list[Span]]:
        # Most texts never need its libraries.
        from hjtools.analysers.suw.unpunctuated import SentenceCutter

        return SentenceCutter(*self._runs_on)

    def _cut(self, text: str, tracker: PeriodTracker) -> Iterator[tuple[int, int, str]]:
        """The start, end and period of each sentence.

        Modern corpora keep a quotation in one sentence. Historical ones cut it at its full stops.
        """
        ends = [End(len(text), False)] if self._split == "lines" else sentence_ends(text)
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

    def _plan(self, passage: Passage, tracker: PeriodTracker) -> _Plan:
        plain, spelled = lookup.characters(passage.text)
        in_hiragana = hiragana(plain) if lookup.has_katakana_okurigana(plain) else plain
        cuts = list(self._cut(in_hiragana, tracker)) if plain.strip() else []
        return _Plan(passage, plain, in_hiragana, spelled, lookup.lacks_voicing(in_hiragana), cuts)

    def _sentences(self, plan: _Plan) -> Iterator[tuple[list[Token], int, list[str]]]:
        """Each sentence's words, its offset in the passage, and its comments."""
        offset = 0
        for start, end, period in plan.cuts:
            tagger, spelled = self._tagger(period), plan.spelled[start:end]
            text = (plan.in_hiragana if tagger.dictionary.is_ours else plan.plain)[start:end]
            words = tagger.words(text, spelled, plan.is_manuscript)
            if end == len(plan.plain):
                words[-1] = end_line(words[-1])
            comments = [f"# period = {period}", f"# dictionary = {tagger.dictionary.name}"]
            source = spelled if isinstance(spelled, str) else "".join(spelled)
            if self._split == "auto" and is_unpunctuated(text):
                offsets = [offset, *(at for at, _ in extents(words, offset)[1:])]
                for a, b in self._cut_unpunctuated(words):
                    yield (
                        words[a:b],
                        offsets[a],
                        [f"# text = {running_text(words[a:b])}", *comments],
                    )
            else:
                shown = source if source.isprintable() else _UNPRINTABLE.sub(" ", source)
                yield (
                    words,
                    offset,
                    [f"# text = {unicodedata.normalize('NFC', shown.strip())}", *comments],
                )
            offset += len(source)

    def analyse(
        self, source: Source, name: str | None = None, prefix: str = "", first_line: int = 1
    ) -> Iterator[Sentence]:
        """Analyse a source in the markup `name`. Ids are `prefix`, s, the line, and a count."""
        tracker, last_line, count = PeriodTracker(), 0, 0
        for passages in buffered(
            _sound_passages(source, name), lambda p: len(p.text) + 1, _BUFFER, source.has_more
        ):
            plans = []
            for passage in passages:
                if passage.starts_work:
                    tracker = PeriodTracker()
                plans.append(self._plan(passage, tracker))
            found = [
                (plan.passage, *sentence) for plan in plans for sentence in self._sentences(plan)
            ]
            for passage, words, offset, comments in found:
                count = count + 1 if passage.line == last_line else 1
                comments.insert(0, f"# sent_id = {prefix}s{first_line + passage.line - 1}-{count}")
                comments.append(f"# column = {offset + 1}")
                if passage.sample:
                    comments.append(f"# sample = {passage.sample}")
                if self._split == "lines" and passage.blanks:
                    comments.append(f"# {BLANK_LINES} = {passage.blanks}")
                words = with_ruby(with_places(words, offset, passage), offset, passage)
                last_line = passage.line
                yield Sentence(words, comments, [], source.name, passage.line)

    def __call__(self, text: str | Iterable[str]) -> Iterator[Sentence]:
        """Analyse a string, or an iterable of lines such as an open file."""
        return self.analyse(Source.of(as_lines(text)))
