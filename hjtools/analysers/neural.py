"""What the neural filters share: a model for each sentence's period, and batches for a GPU."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import ClassVar

from hjtools.analysers.period import PeriodTracker
from hjtools.core.arguments import as_sentences, require_count, require_name
from hjtools.core.buffering import IsReady, always_ready, buffered
from hjtools.core.errors import DataError, OnError, stop
from hjtools.core.layers import Span
from hjtools.core.sentence import Sentence
from hjtools.grammar.pos import with_suws
from hjtools.nn import checkpoint
from hjtools.nn.features import Features
from hjtools.nn.runtime import Model, Scores, choose_device

Outputs = Iterator[Sequence[Scores]]

_BUFFER = {"cpu": 32_000, "cuda": 400_000}  # words
_LONG_WINDOWS = 32


class NeuralFilter:
    """Sentences in, sentences out. One instance can serve any number of streams.

    `model` is a period or a folder from `hj-train`. By default each sentence gets the model of
    its `# period` comment, or of the period that its words show.
    """

    task: ClassVar[str]

    def __init__(
        self, model: str | Path | None = None, device: str = "auto", threads: int = 1
    ) -> None:
        require_name(model, "model")
        require_count(threads, "threads")
        self._name, self._device, self._threads = model, choose_device(device), threads
        self._buffer = _BUFFER[self._device.partition(":")[0]]
        self._by_name: dict[str | Path, Model] = {}
        self._by_folder: dict[Path, Model] = {}  # periods may share weights
        if model:
            self._model(model)  # so that a wrong name fails before any input is read

    def __getstate__(self) -> dict[str, object]:
        """A copy in another process loads its own models."""
        return {**self.__dict__, "_by_name": {}, "_by_folder": {}}

    def _model(self, name: str | Path) -> Model:
        if name not in self._by_name:
            found = checkpoint.find(name, self.task)
            model = self._by_folder.get(found.folder) or Model(found, self._device, self._threads)
            self._by_name[name] = self._by_folder[found.folder] = model
        return self._by_name[name]

    def _windows(self, sentence: Sentence) -> list[Span]:
        """The stretches of words that the network is to see."""
        raise NotImplementedError

    def _features(self, sentence: Sentence, model: Model, window: Span, period: str) -> Features:
        return model.encode(sentence.tokens[window.start : window.end], period)

    def _decode(
        self, sentence: Sentence, model: Model, windows: list[Span], outputs: Outputs
    ) -> Sentence:
        """Analyse a sentence, taking one item of `outputs` for each window."""
        raise NotImplementedError

    def _run(self, period: str, sentences: Sequence[Sentence]) -> list[Sentence]:
        model = self._model(self._name or period)
        plans = [(sentence, self._windows(sentence)) for sentence in sentences]
        features = [
            self._features(s, model, window, period) for s, windows in plans for window in windows
        ]
        # A very long sentence goes in parts, or all its score matrices would be held at once.
        is_huge = sum(map(len, features)) >= 2 * self._buffer
        step = _LONG_WINDOWS if is_huge else max(len(features), 1)
        outputs = chain.from_iterable(
            model.run(features[at : at + step]) for at in range(0, len(features), step)
        )
        return [self._decode(sentence, model, windows, outputs) for sentence, windows in plans]

    def analyse(self, sentences: Sequence[Sentence], periods: Sequence[str]) -> list[Sentence]:
        """Analyse checked sentences, each with the model of its period unless one is named."""
        by_period = defaultdict(list)
        for sentence, period in zip(sentences, periods, strict=True):
            by_period[period].append(sentence)
        done = {period: iter(self._run(period, group)) for period, group in by_period.items()}
        return [next(done[period]) for period in periods]

    def _period(self, sentence: Sentence, tracker: PeriodTracker) -> str:
        """It chooses the model, unless one is named, and the conventions that a model follows."""
        names = checkpoint.bundled_names("luw")
        if self._name in names:
            return str(self._name)
        period = tracker.of(sentence)
        # The comment comes from the data, so it may name a bundled model but never a folder.
        if not self._name and period not in names:
            raise sentence.error(
                f"no model for the period {period!r}: use --model {'|'.join(names)}"
            )
        return period

    def _dated(
        self, sentences: Iterable[Sentence], on_error: OnError
    ) -> Iterator[tuple[Sentence, str]]:
        tracker = PeriodTracker()
        for sentence in with_suws(sentences, on_error):
            try:
                period = self._period(sentence, tracker)
            except DataError as error:
                on_error(error)
            else:
                yield sentence, period

    def _stream(
        self, sentences: Iterable[Sentence], on_error: OnError, is_ready: IsReady
    ) -> Iterator[Sentence]:
        dated = self._dated(sentences, on_error)
        for buffer in buffered(dated, lambda pair: len(pair[0].tokens), self._buffer, is_ready):
            yield from self.analyse([s for s, _ in buffer], [period for _, period in buffer])

    def __call__(
        self,
        sentences: Iterable[Sentence],
        on_error: OnError = stop,
        is_ready: IsReady = always_ready,
    ) -> Iterator[Sentence]:
        return self._stream(as_sentences(sentences, type(self).__name__), on_error, is_ready)
