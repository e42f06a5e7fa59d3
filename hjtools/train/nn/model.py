"""From corpora to a network checkpoint."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from hjtools import checkpoint
from hjtools.sentence import Sentence
from hjtools.train.nn.examples import Examples
from hjtools.train.nn.export import export
from hjtools.train.nn.loop import Settings, new_network, train


def train_model(
    corpus: Sequence[Sentence],
    dev: Sequence[Sentence],
    folder: Path,
    settings: Settings,
    *,
    init: checkpoint.Checkpoint | None = None,
    card: Mapping[str, object] | None = None,
    log: Callable[[str], None] = lambda message: None,
) -> None:
    """Train, and keep the best epoch so far in `folder`. `card` goes into the manifest."""
    network, vocabulary, config = new_network(corpus, settings, init)
    data, dev_data = (Examples(part, vocabulary, config) for part in (corpus, dev))
    log(f"{data.words:,} words, {sum(p.numel() for p in network.parameters()):,} weights")
    for best, scores in train(network, data, dev_data, settings, log):
        details = {**(card or {}), "settings": asdict(settings), "dev_word_accuracy": scores}
        with checkpoint.staged(folder) as new:
            export(best, vocabulary, new)
            checkpoint.write_manifest(new, settings.task, {**details, "config": config._asdict()})
