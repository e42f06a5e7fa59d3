"""hj-suw: text to sentences of short-unit words."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from hjtools.analysers.period import period_of_quotation
from hjtools.analysers.suw import user_files
from hjtools.analysers.suw.corrections import Corrections
from hjtools.analysers.suw.plan import Cut, Plan, Planner, recut
from hjtools.analysers.suw.print_marks import with_places, with_ruby
from hjtools.analysers.suw.split import SPLITS, is_unpunctuated, quotations
from hjtools.analysers.suw.tagger import Stretch, end_line
from hjtools.analysers.suw.taggers import Taggers
from hjtools.core.arguments import as_lines, as_paths, require_name
from hjtools.core.buffering import buffered
from hjtools.core.comments import BLANK_LINES, LINE_GOES_ON
from hjtools.core.errors import DataError, UsageError
from hjtools.core.layers import Span
from hjtools.core.offsets import extents
from hjtools.core.periods import MODERN, PERIODS
from hjtools.core.sentence import Sentence
from hjtools.core.token import Token, running_text
from hjtools.grammar import lookup
from hjtools.io import markup
from hjtools.io.markup.passage import Passage
from hjtools.io.source import UNDECODED, Source

LONGEST_PASSAGE = 1_000_000  # characters
_BUFFER = 20_000  # characters
_UNPRINTABLE = re.compile(f"(?!\u3000)[{lookup.SPACING}]")


class _Draft(NamedTuple):
    """A sentence as MeCab left it."""

    plan: Plan
    cut: Cut
    stretches: list[Stretch]


def _source(draft: _Draft) -> str:
    spelled = draft.plan.spelled[draft.cut.start : draft.cut.end]
    return spelled if isinstance(spelled, str) else "".join(spelled)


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


def _with_quotations(text: str, cut: Cut) -> Iterator[Cut]:
    """A modern sentence in parts, with each old text that it quotes in a period of its own."""
    start = cut.start
    for opening, closing in quotations(text[cut.start : cut.end]):
        quoted = Cut(cut.start + opening, cut.start + closing, MODERN)
        period = period_of_quotation(text[quoted.start : quoted.end])
        if period != MODERN:
            yield Cut(start, quoted.start, MODERN)
            yield quoted._replace(period=period)
            start = quoted.end
    yield Cut(start, cut.end, MODERN)


class SuwAnalyser:
    """Splits text into sentences and words. One instance can serve any number of texts.

    `model` is a period or a folder from `hj-train suw`; by default the period is told from the
    text. `dictionary` names another UniDic for MeCab, and `user_dicts` are word lists in CSV,
    edited review lists or corrected analyses.
    `split` is `auto`, `punctuation` or `lines`. With `confidence`, each word says how likely it
    is to be right, and what else it might be.
    """

    def __init__(
        self,
        model: str | Path | None = None,
        dictionary: str | Path | None = None,
        user_dicts: str | Path | Sequence[str | Path] = (),
        split: str = "auto",
        device: str = "auto",
        threads: int = 1,
        confidence: bool = False,
    ) -> None:
        require_name(model, "model")
        require_name(dictionary, "dictionary")
        if split not in SPLITS:
            raise UsageError(f"no way to split {split!r}: name one of {', '.join(SPLITS)}")
        self._period = str(model) if model in PERIODS else ""
        self._dictionary, self._split, self._runs_on = dictionary or model, split, (device, threads)
        self._confidence = confidence
        self._user_words, corrections = user_files.read(as_paths(user_dicts, "user_dicts"))
        self._corrections = Corrections(corrections)
        self._taggers = self._untaught = Taggers(self._dictionary, self._user_words)
        if taught := user_files.words_taught(corrections, self._untaught):
            self._taggers = Taggers(self._dictionary, self._user_words, taught)
        if self._dictionary:
            self._taggers.of(self._period)  # so that a wrong name fails before any input is read

    def __getstate__(self) -> dict[str, object]:
        """A copy in another process opens its own network."""
        return {name: value for name, value in vars(self).items() if name != "_cut_unpunctuated"}

    @cached_property
    def _cut_unpunctuated(self) -> Callable[[Sequence[Token]], list[Span]]:
        # Most texts never need its libraries.
        from hjtools.analysers.suw.unpunctuated import SentenceCutter

        return SentenceCutter(*self._runs_on)

    def _stretch(self, plan: Plan, cut: Cut) -> Stretch:
        tagger = self._taggers.of(cut.period)
        text = (plan.in_hiragana if tagger.dictionary.is_ours else plan.plain)[cut.start : cut.end]
        source = plan.spelled[cut.start : cut.end]
        stretch = tagger.stretch(text, source, plan.is_manuscript)
        if plan.pins and (pins := plan.pins_in(cut)):
            stretch = self._taggers.pinner(tagger).pinned(stretch, source, pins)
        if tagger.dictionary.has_two_styles:
            return self._taggers.restyler(tagger)(stretch)
        return stretch

    def _draft(self, plan: Plan, cut: Cut) -> _Draft:
        may_quote = cut.period == MODERN and not self._dictionary
        parts = list(_with_quotations(plan.in_hiragana, cut)) if may_quote else [cut]
        if plan.pins and len(parts) > 1:
            parts = recut(parts, plan.pins)
        return _Draft(plan, cut, [self._stretch(plan, part) for part in parts])

    def _sentences(self, draft: _Draft, offset: int) -> Iterator[tuple[list[Token], int, str]]:
        """Each sentence's words, offset in the passage and text. Unpunctuated text has several."""
        plan, cut, stretches = draft
        words = [word for stretch in stretches for word in stretch.words]
        if cut.end == len(plan.plain):
            words[-1] = end_line(words[-1])
        if self._split == "auto" and not cut.is_given and is_unpunctuated(stretches[0].text):
            offsets = [offset, *(at for at, _ in extents(words, offset)[1:])]
            for start, end in self._cut_unpunctuated(words):
                yield words[start:end], offsets[start], running_text(words[start:end])
        else:
            source = _source(draft)
            shown = source if source.isprintable() else _UNPRINTABLE.sub(" ", source)
            yield words, offset, unicodedata.normalize("NFC", shown.strip())

    def _drafts(self, source: Source, name: str | None, first_line: int) -> Iterator[_Draft]:
        forms = (lookup.characters(word.orth)[0] for word in self._user_words)
        planner = Planner(self._period, self._split != "lines", forms)
        passages = _sound_passages(source, name)
        for buffer in buffered(passages, lambda p: len(p.text) + 1, _BUFFER, source.has_more):
            plans = [self._corrections.applied(planner(p), first_line + p.line - 1) for p in buffer]
            drafts = [self._draft(plan, cut) for plan in plans for cut in plan.cuts]
            if self._confidence:
                self._taggers.rate([stretch for draft in drafts for stretch in draft.stretches])
            yield from drafts

    def analyse(
        self, source: Source, name: str | None = None, prefix: str = "", first_line: int = 1
    ) -> Iterator[Sentence]:
        """Analyse a source in the markup `name`. Ids are `prefix`, s, the line, and a count."""
        last_line, count, start = 0, 0, 0
        for draft in self._drafts(source, name, first_line):
            passage = draft.plan.passage
            if draft.cut.start == 0:
                start = 0
            for words, offset, text in self._sentences(draft, start):
                count = count + 1 if passage.line == last_line else 1
                last_line = passage.line
                comments = [
                    f"# sent_id = {prefix}s{first_line + passage.line - 1}-{count}",
                    f"# text = {text}",
                    f"# period = {draft.cut.period}",
                    f"# dictionary = {draft.stretches[0].tagger.dictionary.name}",
                    f"# column = {offset + 1}",
                ]
                ends_in_space = words[-1].space_after == " "
                if ends_in_space and extents(words, offset)[-1][1] < len(passage.text):
                    comments.append(f"# {LINE_GOES_ON} = yes")
                if passage.sample:
                    comments.append(f"# sample = {passage.sample}")
                if self._split == "lines" and passage.blanks:
                    comments.append(f"# {BLANK_LINES} = {passage.blanks}")
                words = with_ruby(with_places(words, offset, passage), offset, passage)
                yield Sentence(words, comments, [], source.name, passage.line)
            start += len(_source(draft))

    def unused_corrections(self) -> list[DataError]:
        """The corrections that have fitted none of the text so far, each with its file and line."""
        return list(user_files.misfits(self._corrections.unplaced(), self._untaught))

    def __call__(self, text: str | Iterable[str]) -> Iterator[Sentence]:
        """Analyse a string, or an iterable of lines such as an open file."""
        return self.analyse(Source.of(as_lines(text)))
