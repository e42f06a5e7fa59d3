"""hj-reorder"""

from typing import Any

import click

from hjtools.analysers.reorder import DECODERS, MIN_GAIN
from hjtools.cli import options
from hjtools.cli.streams import Streams
from hjtools.io.formats import diff

WRITERS = {**options.writers("bunsetsu"), "text": diff.write_document, "diff": diff.write_changes}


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
    help="Make only safe moves that gain this many nats; 0 takes the best guess, safe or not.",
)
def main(streams: Streams, to: str, **settings: Any) -> None:
    """Put the bunsetsu of hard-to-read sentences in an easier order.

    Reads the output of hj-suw from FILES or stdin. No word is added, lost or changed, and a phrase
    moves only if its meaning is clear before and after. --to text gives the whole document; --to
    diff gives the changes, and both readings of an ambiguous modifier. Sentences of older periods
    pass through unless --model is given.

    Example: hj-suw draft.txt | hj-reorder --to diff
    """
    from hjtools.analysers.reorder.reorderer import Reorderer

    streams.write(WRITERS[to](streams.through(Reorderer(**settings))))
