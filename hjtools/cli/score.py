"""hj-score"""

from collections.abc import Iterator
from itertools import tee
from pathlib import Path

import click

from hjtools.cli import options
from hjtools.cli.streams import STDIO, Streams
from hjtools.io.formats import READERS
from hjtools.scoring.items import LAYERS
from hjtools.scoring.listing import list_errors
from hjtools.scoring.report import as_json, as_table, summarise
from hjtools.scoring.scorer import evaluate

_PAIRED_SAMPLES = 1000


@options.command("hj-score", is_filter=False)
@click.argument("gold", type=options.INPUT)
@options.files
@click.option("--json", "in_json", is_flag=True, help="Print JSON, with fractions, not a table.")
@click.option(
    "--detail", is_flag=True, help="Add scores by relation group and by functional multiword."
)
@click.option(
    "--pos-depth",
    default=0,
    type=click.IntRange(0, 4),
    help="Compare this many levels of POS; 0 is all, and the conjugation type.",
)
@click.option(
    "--bootstrap",
    default=0,
    metavar="N",
    type=click.IntRange(min=0),
    help="Give each F1 a 95% interval from N resamples.",
)
@click.option(
    "--compare", type=options.FILE, help="Test each difference from this second system's output."
)
@click.option(
    "--errors",
    type=click.Choice(list(LAYERS)),
    help="List this layer's errors beside the gold, as TSV, and no scores.",
)
@click.option(
    "--gold-from", type=click.Choice(list(READERS)), help="Format of GOLD, if it is not recognised."
)
@options.together(options.input_format(READERS), options.output, options.encoding)
def main(
    streams: Streams,
    gold: Path,
    gold_from: str | None,
    in_json: bool,
    detail: bool,
    pos_depth: int,
    bootstrap: int,
    compare: Path | None,
    errors: str | None,
) -> None:
    """Score an analysis against GOLD.

    Reads the system's output from FILES or stdin, and prints precision, recall and F1 for each
    layer that both sides have. Words and sentences may be cut differently, but the characters must
    be the same. If the system has reordered bunsetsu, it gets pair and sentence agreement.

    Example: hj-suw genji.txt | hj-luw | hj-score gold.conllu
    """
    if gold == STDIO and gold in (streams.files or [STDIO]):
        raise click.UsageError("stdin can be read only once: name a file as GOLD")
    samples = bootstrap or (_PAIRED_SAMPLES if compare else 0)

    def scores() -> Iterator[str]:
        golden = streams.read(gold, gold_from)
        if errors:
            yield from list_errors(streams.sentences(), golden, errors, pos_depth)
            return
        again = streams.read(gold, gold_from)
        if compare and (gold == STDIO or not gold.is_file()):  # a pipe can be read only once
            golden, again = tee(golden)
        report = evaluate(streams.sentences(), golden, detail, pos_depth, keep_rows=samples > 0)
        other = None
        if compare:
            other = evaluate(streams.read(compare), again, detail, pos_depth, keep_rows=True)
        yield (as_json if in_json else as_table)(summarise(report, samples, other))

    streams.write(scores())
