"""hj-train"""

from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from hjtools.cli import options
from hjtools.cli.runner import Group
from hjtools.cli.streams import Streams
from hjtools.core.errors import DataError, UsageError
from hjtools.core.sentence import Sentence
from hjtools.grammar.pos import with_suws
from hjtools.io.formats import conllu
from hjtools.nn import checkpoint
from hjtools.train.nn.settings import PRESETS, resolve


@click.group("hj-train", cls=Group, context_settings=options.SETTINGS)
@options.version
def main() -> None:
    """Train a model from annotated corpora.

    A corpus is CoNLL-U or any other format that hj-convert reads. The result is a folder for
    --model.
    """


seed = click.option("--seed", default=0, help="Seed of all that is random.")
_shared = options.together(
    click.argument("corpora", nargs=-1, required=True, type=options.FILE),
    click.option(
        "-o",
        "--output",
        required=True,
        type=click.Path(file_okay=False, path_type=Path),
        help="The checkpoint folder to write.",
    ),
    seed,
    click.option(
        "--licence", default="", metavar="TEXT", help="Licence to record in the manifest."
    ),
    options.encoding,
    options.columns,
    options.threads,
)


def _start(output: Path, threads: int) -> None:
    if not all(map(find_spec, ("torch", "onnx", "safetensors"))):
        raise UsageError(
            "training needs more packages: run `pip install '.[train]'` in the checkout"
        )
    checkpoint.require_replaceable(output)
    import torch

    torch.set_num_threads(threads)


def read_corpus(paths: Sequence[Path], encoding: str | None, columns: str | None) -> list[Sentence]:
    sentences = (
        list(with_suws(Streams(paths, encoding=encoding, columns=columns).sentences()))
        if paths
        else []
    )
    if paths and not sentences:
        raise DataError("there are no sentences here", ", ".join(map(str, paths)))
    return sentences


def _log(message: str) -> None:
    click.echo(message, err=True)


@main.command()
@_shared
@click.option(
    "--init",
    metavar="PERIOD|DIR",
    help="Adapt this dictionary to the corpora, which may be just a few corrected pages.",
)
@click.option(
    "--words", multiple=True, type=options.FILE, help="A word list, as for hj-suw --user-dict."
)
@click.option(
    "--vocabulary",
    multiple=True,
    type=options.FILE,
    help="A corpus to take words from, but not costs.",
)
@click.option(
    "--raw", multiple=True, type=options.FILE, help="Plain text that shows which spellings occur."
)
@click.option(
    "--unidic/--no-unidic", default=True, help="Add classical forms of unidic-lite's words."
)
@click.option(
    "--late",
    is_flag=True,
    help="Keep compound verbs whole, as corpora of Muromachi and later text do.",
)
@click.option("--epochs", default=6, type=click.IntRange(min=1), help="Passes over the corpora.")
def suw(
    corpora: tuple[Path, ...],
    output: Path,
    seed: int,
    licence: str,
    encoding: str | None,
    columns: str | None,
    threads: int,
    init: str | None,
    words: tuple[Path, ...],
    vocabulary: tuple[Path, ...],
    raw: tuple[Path, ...],
    unidic: bool,
    late: bool,
    epochs: int,
) -> None:
    """Train a MeCab dictionary for hj-suw.

    Classical paradigms and old spellings are generated for every word, and a CRF sets the costs.
    Each period that the corpora name in `# period` gets costs of its own.
    """
    if init and (raw or late or not unidic):
        raise UsageError(
            "--init keeps its model's lexicon: leave out --raw, --late and --no-unidic"
        )
    from hjtools.train.suw.adaptation import adapt_dictionary
    from hjtools.train.suw.dictionary import train_dictionary, word_counts

    def lines(path: Path) -> Iterator[str]:
        for source in Streams([path], encoding=encoding).sources():
            yield from source.lines

    data = [path.name for path in (*corpora, *vocabulary, *words, *raw)]
    with checkpoint.staged(output) as folder:
        listed = word_counts(words, read_corpus(vocabulary, encoding, columns))
        if init:
            corpus = read_corpus(corpora, encoding, columns)
            details = adapt_dictionary(
                init, corpus, folder, words=listed, epochs=epochs, seed=seed, log=_log
            )
        else:
            details = train_dictionary(
                (read_corpus([path], encoding, columns) for path in corpora),
                folder,
                words=listed,
                raw_texts=[lines(path) for path in raw],
                from_unidic=unidic,
                is_late=late,
                epochs=epochs,
                seed=seed,
                log=_log,
            )
            if unidic:
                data.append("unidic-lite")
        details = {"training_data": data, "licence": licence, **details}
        checkpoint.write_manifest(folder, "suw", details)


network_options = options.together(
    click.option("--init", metavar="NAME|DIR", help="Fine-tune this model, keeping its size."),
    click.option("--encoder", metavar="HUB_NAME|DIR", help="Fine-tune this transformers model."),
    click.option(
        "--preset",
        type=click.Choice(list(PRESETS)),
        help="The encoder and settings of Ozaki et al.",
    ),
    click.option(
        "--pooling",
        type=click.Choice(["sum", "max", "head"]),
        help="How an encoder's subwords make a word.",
    ),
    click.option(
        "--pos",
        "pos_input",
        type=click.Choice(["embedding", "context"]),
        help="How an encoder gets each word's POS.",
    ),
    click.option(
        "--freeze-embeddings/--train-embeddings",
        default=None,
        help="Whether an encoder's subword table, and a teacher's lowest layers, stay as they are.",
    ),
    click.option(
        "--vectors",
        metavar="HUB_NAME|DIR",
        help="Start the BiLSTM's embeddings from this encoder's.",
    ),
    click.option("--epochs", type=options.COUNT, help="Passes over the corpora."),
    click.option("--batch-words", type=options.COUNT, help="Words in each step."),
    click.option("--layers", type=options.COUNT, help="BiLSTM layers."),
    click.option("--hidden", type=options.COUNT, help="Size of each direction of a layer."),
    click.option("--learning-rate", type=click.FloatRange(min=0), help="Peak learning rate."),
    click.option("--dropout", type=click.FloatRange(0, 1, max_open=True), help="Dropout rate."),
    click.option(
        "--min-count", type=options.COUNT, help="Sentences that a word needs to get a vector."
    ),
    options.device,
)
_dev = click.option(
    "--dev",
    multiple=True,
    type=options.FILE,
    help="A held-out corpus, which chooses the epoch to keep. By default, every tenth sentence.",
)
_extra = options.together(
    click.option(
        "--extra",
        multiple=True,
        type=options.FILE,
        help="A further corpus, such as a teacher's output, that need not be seen every epoch.",
    ),
    click.option(
        "--extra-words", type=options.COUNT, help="Words to draw from --extra for each epoch."
    ),
)


def train_network(
    task: str,
    corpus: list[Sentence],
    dev: list[Sentence],
    output: Path,
    card: dict[str, object],
    *,
    init: str | None,
    preset: str | None,
    threads: int,
    device: str,
    extra: Sequence[Sentence] = (),
    **given: Any,
) -> None:
    if init and (given["encoder"] or preset):
        raise UsageError("--init keeps its model's encoder: leave out --encoder and --preset")
    _start(output, threads)
    from hjtools.nn.runtime import choose_device
    from hjtools.train.nn.model import train_model

    start = checkpoint.find(init, task, "depparse" if task == "reorder" else task) if init else None
    if start and task != "reorder":
        # A transformer needs its own gentle rates, whether it comes from a hub or from --init.
        given["encoder"] = start.manifest["config"].get("encoder") or None
    settings = resolve(task, preset, bool(init), device=choose_device(device), **given)
    train_model(
        corpus,
        dev,
        output,
        settings,
        extra=extra,
        init=start,
        card={**card, "init": init and Path(init).name},
        log=_log,
    )


def _run(
    task: str,
    corpora: tuple[Path, ...],
    dev: tuple[Path, ...],
    licence: str,
    encoding: str | None,
    columns: str | None,
    extra: tuple[Path, ...] = (),
    **rest: Any,
) -> None:
    corpus, held_out = read_corpus(corpora, encoding, columns), read_corpus(dev, encoding, columns)
    if not dev:
        corpus, held_out = [s for i, s in enumerate(corpus, 1) if i % 10], corpus[9::10] or corpus
    train_network(
        task,
        corpus,
        held_out,
        extra=read_corpus(extra, encoding, columns),
        card={"training_data": [path.name for path in (*corpora, *extra)], "licence": licence},
        **rest,
    )


@main.command()
@options.together(_shared, _dev, _extra, network_options)
def luw(**arguments: Any) -> None:
    """Train a chunker for hj-luw and hj-bunsetsu.

    It learns from LUWBILabel, LUWPOS and BunsetuBILabel, any of which a word may lack. The same
    command takes up a run that was killed.
    """
    _run("luw", **arguments)


@main.command()
@options.together(_shared, _dev, _extra, network_options)
def depparse(**arguments: Any) -> None:
    """Train a parser for hj-depparse.

    It learns from HEAD and DEPREL as well as the chunker's labels, any of which a word may lack.
    """
    _run("depparse", **arguments)


@main.command()
@click.argument("teacher")
@options.together(
    click.argument("files", nargs=-1, type=options.FILE),
    options.output,
    options.encoding,
    options.columns,
    options.threads,
    options.device,
)
def label(
    teacher: str,
    files: tuple[Path, ...],
    output: Path | None,
    encoding: str | None,
    columns: str | None,
    threads: int,
    device: str,
) -> None:
    """Label the output of hj-suw with a large parser, for a small one to learn from.

    TEACHER is a folder from hj-train depparse --encoder. This is faster than hj-depparse, and also
    notes where the teacher is in doubt. Give the result to --extra.
    """
    from hjtools.nn.runtime import require_torch

    require_torch()
    from hjtools.train.nn.labeller import Labeller

    streams = Streams(files, output=output, encoding=encoding, columns=columns)
    streams.write(conllu.write(Labeller(teacher, device, threads)(streams.sentences())))


@main.command()
@options.together(_shared, _dev, network_options)
@click.option(
    "--full-shuffles",
    type=click.FloatRange(0, 1),
    help="Share of sentences to shuffle under every head, and not under just one.",
)
def reorder(**arguments: Any) -> None:
    """Train a model for hj-reorder.

    It learns to restore parsed sentences whose phrases are shuffled anew each epoch. --init may
    name a parser's folder, for its word vectors. With --encoder it is the pair classifier of
    Sun et al.
    """
    _run("reorder", **arguments)
