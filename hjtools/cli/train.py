"""hj-train"""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from hjtools import checkpoint, formats
from hjtools.cli import options
from hjtools.cli.runner import Group, read_sources
from hjtools.errors import DataError, UsageError
from hjtools.formats import wordlist
from hjtools.grammar.pos import require_suws
from hjtools.sentence import Sentence

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.group("hj-train", cls=Group, context_settings=options.SETTINGS)
@options.version
def main() -> None:
    """Train a model from annotated corpora.

    A corpus is CoNLL-U, our TSV or an OpenCHJ table. The result is a folder for --model.
    """


_shared = options.together(
    click.argument("corpora", nargs=-1, required=True, type=FILE),
    click.option(
        "-o",
        "--output",
        required=True,
        type=click.Path(file_okay=False, path_type=Path),
        help="The checkpoint folder to write.",
    ),
    click.option("--seed", default=0, help="Seed of all that is random."),
    click.option(
        "--licence", default="", metavar="TEXT", help="Licence to record in the manifest."
    ),
    options.encoding,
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


def _read(paths: Sequence[Path], encoding: str | None) -> list[Sentence]:
    sentences = [sentence for path in paths for sentence in formats.read(path, encoding)]
    if paths and not sentences:
        raise DataError("there are no sentences here", ", ".join(map(str, paths)))
    for sentence in sentences:
        require_suws(sentence)
    return sentences


def _log(message: str) -> None:
    click.echo(message, err=True)


@main.command()
@_shared
@click.option("--words", multiple=True, type=FILE, help="A word list, as for hj-suw --user-dict.")
@click.option(
    "--vocabulary", multiple=True, type=FILE, help="A corpus to take words from, but not costs."
)
@click.option(
    "--raw", multiple=True, type=FILE, help="Plain text that shows which spellings occur."
)
@click.option(
    "--unidic/--no-unidic", default=True, help="Add classical forms of unidic-lite's words."
)
@click.option("--epochs", default=6, type=click.IntRange(min=1), help="Passes over the corpora.")
def suw(
    corpora: tuple[Path, ...],
    output: Path,
    seed: int,
    licence: str,
    encoding: str | None,
    threads: int,
    words: tuple[Path, ...],
    vocabulary: tuple[Path, ...],
    raw: tuple[Path, ...],
    unidic: bool,
    epochs: int,
) -> None:
    """Train a MeCab dictionary for hj-suw.

    Classical paradigms and old spellings are generated for every word, and a CRF sets the costs.
    """
    _start(output, threads)
    from hjtools.train.suw.dictionary import train_dictionary

    with checkpoint.staged(output) as folder:
        entries = train_dictionary(
            _read(corpora, encoding),
            folder,
            vocabulary=_read(vocabulary, encoding),
            words=[entry for path in words for _, entry in wordlist.read(path)],
            raw_text=[
                line
                for path in raw
                for _, lines in read_sources([path], encoding)
                for line in lines
            ],
            from_unidic=unidic,
            epochs=epochs,
            seed=seed,
            log=_log,
        )
        data = [path.name for path in (*corpora, *vocabulary, *words, *raw)] + [
            "unidic-lite"
        ] * unidic
        details = {"training_data": data, "licence": licence, "entries": entries}
        checkpoint.write_manifest(folder, "suw", details)


def _network_options(epochs: int, layers: int, hidden: int) -> options.Decorator:
    count = click.IntRange(min=1)
    return options.together(
        _shared,
        click.option(
            "--dev",
            multiple=True,
            required=True,
            type=FILE,
            help="A held-out corpus, which chooses the epoch to keep.",
        ),
        click.option(
            "--init", metavar="NAME|DIR", help="Go on from this model, keeping its size and labels."
        ),
        click.option(
            "--vectors",
            metavar="HUB_NAME|DIR",
            help="Start the embeddings from this transformers model's.",
        ),
        click.option("--epochs", default=epochs, type=count, help="Passes over the corpora."),
        click.option("--layers", default=layers, type=count, help="BiLSTM layers."),
        click.option(
            "--hidden", default=hidden, type=count, help="Size of each direction of a layer."
        ),
        click.option(
            "--learning-rate",
            default=3e-3,
            type=click.FloatRange(min=0),
            help="Peak learning rate.",
        ),
        click.option(
            "--dropout",
            default=0.25,
            type=click.FloatRange(0, 1, max_open=True),
            help="Dropout rate.",
        ),
        click.option(
            "--min-count",
            default=2,
            type=count,
            help="Sentences that a word needs to get a vector.",
        ),
        options.device,
    )


def _train_network(
    task: str,
    corpora: tuple[Path, ...],
    dev: tuple[Path, ...],
    output: Path,
    init: str | None,
    licence: str,
    encoding: str | None,
    threads: int,
    device: str,
    **rest: Any,
) -> None:
    _start(output, threads)
    from hjtools.nn.runtime import choose_device
    from hjtools.train.nn.model import Settings, train_model

    train_model(
        _read(corpora, encoding),
        _read(dev, encoding),
        output,
        Settings(task=task, device=choose_device(device), **rest),
        init=checkpoint.find(init, task) if init else None,
        card={"training_data": [path.name for path in corpora], "licence": licence},
        log=_log,
    )


@main.command()
@_network_options(epochs=20, layers=2, hidden=96)
def luw(**arguments: Any) -> None:
    """Train a chunker for hj-luw and hj-bunsetsu.

    It learns from LUWBILabel, LUWPOS and BunsetuBILabel, any of which a word may lack.
    """
    _train_network("luw", **arguments)


@main.command()
@_network_options(epochs=36, layers=3, hidden=128)
def depparse(**arguments: Any) -> None:
    """Train a parser for hj-depparse.

    It learns from HEAD and DEPREL as well as the chunker's labels, any of which a word may lack.
    """
    _train_network("depparse", **arguments)
