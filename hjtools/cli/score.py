"""hj-score"""

from collections.abc import Iterator
from pathlib import Path

import click

from hjtools.cli import options
from hjtools.cli.runner import Source, read_sentences, read_sources, run_filter
from hjtools.score.report import as_json, as_table
from hjtools.score.scorer import evaluate


@options.command("hj-score")
@click.argument("gold", type=options.INPUT)
@options.files
@click.option("--json", "in_json", is_flag=True, help="Print JSON, with fractions, not a table.")
@click.option(
    "--detail", is_flag=True, help="Add scores by relation group and by functional multiword."
)
@click.option(
    "--bootstrap",
    default=0,
    metavar="N",
    type=click.IntRange(min=0),
    help="Give each F1 a 95% interval from N resamples.",
)
@options.output
@options.encoding
def main(
    gold: Path,
    files: tuple[Path, ...],
    in_json: bool,
    detail: bool,
    bootstrap: int,
    output: Path | None,
    encoding: str | None,
) -> None:
    """Score an analysis against GOLD.

    Reads the system's output from FILES or stdin, and prints precision, recall and F1 for each
    layer that both sides have. Words and sentences may be cut differently, but the characters must
    be the same.

    Example: hj-suw genji.txt | hj-luw | hj-score gold.conllu
    """
    if str(gold) == "-" and (not files or gold in files):
        raise click.UsageError("GOLD and the system's output cannot both come from stdin")

    def transform(sources: Iterator[Source]) -> Iterator[str]:
        reference = read_sentences(read_sources([gold], encoding))
        report = evaluate(read_sentences(sources), reference, detail, bootstrap)
        yield as_json(report) if in_json else as_table(report)

    run_filter(transform, files, encoding, output)
