"""hj-eval"""

from collections.abc import Iterator
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from hjtools.cli import options, train
from hjtools.cli.runner import Group
from hjtools.cli.streams import Streams
from hjtools.core.errors import UsageError
from hjtools.core.sentence import Sentence
from hjtools.io.columns import table
from hjtools.io.formats.cells import write_row
from hjtools.nn import checkpoint

_corpora = options.together(
    click.argument("files", nargs=-1, required=True, type=options.INPUT),
    click.option("--tsv", is_flag=True, help="Write tab-separated values, not an aligned table."),
    options.columns,
    options.encoding,
)


@click.group("hj-eval", cls=Group, context_settings=options.SETTINGS)
@options.version
def main() -> None:
    """Run the experiments of Ozaki et al. on annotated corpora.

    FILES are in any format that hj-convert reads. The models are given the gold words.
    """


def _each(streams: Streams) -> dict[str, Iterator[Sentence]]:
    return {str(path): replace(streams, files=[path]).sentences() for path in streams.files}


def _print(streams: Streams, rows: list[list[str]], tsv: bool, alignment: str = "<") -> None:
    streams.write(map(write_row, rows) if tsv else [table(rows, alignment)])


@main.command()
@options.together(_corpora, options.output, options.with_streams)
def stats(streams: Streams, tsv: bool) -> None:
    """Count the sentences and units of each file (Table 1)."""
    from hjtools.experiments.tables import statistics

    _print(streams, statistics(_each(streams)), tsv)


@main.command()
@click.option(
    "--model",
    "models",
    multiple=True,
    metavar="NAME|DIR",
    help="A chunker. May be repeated; by default, all the bundled ones.",
)
@click.option(
    "--pos-depth",
    default=0,
    type=click.IntRange(0, 4),
    help="Compare this many levels of LUW POS; 0 is all. Table 6 has 1.",
)
@options.together(_corpora, options.output, options.device, options.with_streams)
def matrix(
    streams: Streams, tsv: bool, models: tuple[str, ...], pos_depth: int, device: str
) -> None:
    """Score every model on every file (Tables 5 and 6)."""
    from hjtools.experiments import tables

    corpora = {name: list(sentences) for name, sentences in _each(streams).items()}
    rows = tables.matrix(models or checkpoint.bundled_names("luw"), corpora, pos_depth, device)
    _print(streams, rows, tsv, "<<")


@main.command()
@click.option(
    "--plot",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Draw the table into this .svg, .png or .pdf file.",
)
@options.together(options.model, _corpora, options.output, options.device, options.with_streams)
def errors(streams: Streams, tsv: bool, model: str | None, plot: Path | None, device: str) -> None:
    """Break bunsetsu errors down by POS and by final particle (Figure 2, Table 8)."""
    from hjtools.analysers.chunk.chunker import LuwChunker
    from hjtools.experiments.tables import bunsetsu_errors, error_table, rechunked

    if plot and plot.suffix not in (".svg", ".png", ".pdf"):
        raise UsageError("--plot takes a .svg, .png or .pdf file")
    if plot and not find_spec("matplotlib"):
        raise UsageError("--plot needs matplotlib: run `pip install '.[train]'` in the checkout")
    gold = list(streams.sentences())
    found = bunsetsu_errors(rechunked(LuwChunker(model, device), gold), gold)
    if plot:
        from hjtools.experiments.plot import plot_errors

        plot_errors(found, plot)
    _print(streams, error_table(found), tsv, "<<")


@main.command()
@click.option(
    "--folder",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="Where each fold's model and test set go.",
)
@click.option("--folds", "count", default=5, type=click.IntRange(min=2), help="Number of folds.")
@click.option(
    "--by-work",
    is_flag=True,
    help="Keep each work in one fold. By default, draw sentences 90/5/5 as the paper does.",
)
@options.together(
    _corpora,
    options.output,
    train.seed,
    options.threads,
    train.network_options,
    options.with_streams,
)
def crossval(
    streams: Streams, tsv: bool, folder: Path, count: int, by_work: bool, **settings: Any
) -> None:
    """Cross-validate a chunker, trained as by hj-train luw."""
    from hjtools.analysers.chunk.chunker import LuwChunker
    from hjtools.experiments import folds, tables
    from hjtools.io.formats import conllu
    from hjtools.scoring.scorer import evaluate

    corpus = train.read_corpus(streams.files, streams.encoding, streams.columns)
    divide = folds.folds_by_work if by_work else folds.random_folds
    details: dict[str, object] = {"training_data": [path.name for path in streams.files]}
    reports = []
    for number, fold in enumerate(divide(corpus, count, settings["seed"]), 1):
        model = folder / f"fold{number}"
        train.train_network("luw", fold.train, fold.dev, model, details, **settings)
        Streams(output=model.with_suffix(".test.conllu")).write(conllu.write(fold.test))
        chunk = LuwChunker(model, settings["device"], settings["threads"])
        reports.append(evaluate(tables.rechunked(chunk, fold.test), fold.test))
    _print(streams, tables.fold_table(reports), tsv)
