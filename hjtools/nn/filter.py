"""What the neural filters share: a model for each sentence's period, and batches for a GPU."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from pathlib import Path
from typing import ClassVar

from hjtools import checkpoint
from hjtools.errors import OnError, stop
from hjtools.grammar.pos import with_suws
from hjtools.nn.features import Features
from hjtools.nn.runtime import Model, Scores, choose_device
from hjtools.period import PeriodTracker
from hjtools.sentence import Sentence, Span

Outputs = Iterator[list[Scores]]

_CUDA_SENTENCES = 2048


class NeuralFilter:
    """Sentences in, sentences out. One instance can serve any number of streams.

    `model` is a period or a folder from `hj-train`. By default each sentence gets the model of
    its `# period` comment, or of the period that its words show.
    """

    task: ClassVar[str]

    def __init__(self, model: str | Path | None = None, device: str = "auto", threads: int = 1) -> None:
        self._name, self._device, self._threads = model, choose_device(device), threads
        self._by_name: dict[str | Path, Model] = {}
        self._by_folder: dict[Path, Model] = {}  # periods may share weights
        if model:
            self._model(model)  # so that a wrong name fails before any input is read

    def _model(self, name: str | Path) -> Model:
        if name not in self._by_name:
            found = checkpoint.find(name, self.task)
            model = self._by_folder.get(found.folder) or Model(found, self._device, self._threads)
            self._by_name[name] = self._by_folder[found.folder] = model
        return self._by_name[name]

    def _model_for(self, sentence: Sentence, tracker: PeriodTracker) -> Model:
        name = self._name or tracker.of(sentence)
        # The comment comes from the data, so it may name a bundled model but never a folder.
        if name not in self._by_name and name not in (names := checkpoint.bundled_names(self.task)):
            raise sentence.error(f"no model for the period {name!r}: use --model {'|'.join(names)}")
        return self._model(name)

    def _windows(self, sentence: Sentence) -> list[Span]:
        """The stretches of words that the network is to see."""
        raise NotImplementedError

    def _features(self, sentence: Sentence, model: Model, window: Span) -> Features:
        return model.encode(sentence.words[window.start : window.end])

    def _decode(self, sentence: Sentence, model: Model, windows: list[Span], outputs: Outputs) -> Sentence:
        """Analyse a sentence, taking one item of `outputs` for each window."""
        raise NotImplementedError

    def _run(self, model: Model, sentences: Sequence[Sentence]) -> Iterator[Sentence]:
        plans = [(sentence, self._windows(sentence)) for sentence in sentences]
        outputs = model.run([self._features(s, model, window) for s, windows in plans for window in windows])
        return (self._decode(sentence, model, windows, outputs) for sentence, windows in plans)

    def __call__(self, sentences: Iterable[Sentence], on_error: OnError = stop) -> Iterator[Sentence]:
        tracker = PeriodTracker()
        size = 1 if self._device == "cpu" else _CUDA_SENTENCES
        for model, run in groupby(with_suws(sentences, on_error), lambda sentence: self._model_for(sentence, tracker)):
            while batch := list(islice(run, size)):
                yield from self._run(model, batch)
