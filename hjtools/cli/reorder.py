"""hj-reorder"""

from typing import Any

import click

from hjtools.analysers.reorder import DECODERS, MIN_GAIN
from hjtools.cli import options
from hjtools.cli.streams import Streams
from hjtools.io.formats import diff

WRITERS = {**options.writers("bunsetsu"), "text": diff.write_plain, "diff": diff.write_changes}


@options.command("hj-reorder")
@options.neural_filter(WRITERS)
@click.option(
    "--decoder",
    type=click.Choice(DECODERS),
    default=DECODERS[0],
    help="Search the orders that keep phrases whole, or sort the pair graph as the paper does.",
)
@click.option(
    "--min-gain",
    type=click.FloatRange(min=0),
    default=MIN_GAIN,
    help="Keep the input order unless the best is better by this many nats; 0 always takes the"
    " best.",
)
def main(streams: Streams, to: str, **settings: Any) -> None:
    """Put the bunsetsu of hard-to-read sentences in an easier order.

    Reads the output of hj-suw from FILES or stdin. No word is added, lost or changed, and nothing
    moves into or out of brackets. Sentences of older periods pass through unless --model is given.

    Example: hj-suw draft.txt | hj-reorder --to diff
    """
    from hjtools.analysers.reorder.reorderer import Reorderer

    streams.write(WRITERS[to](streams.through(Reorderer(**settings))))
