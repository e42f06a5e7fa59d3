"""hj-depparse"""

from typing import Any

import click

from hjtools.analysers.parse import BEAM, DEFAULT_METHOD, METHODS
from hjtools.cli import options
from hjtools.cli.streams import Streams

WRITERS = options.writers("bunsetsu")


@options.command("hj-depparse")
@options.neural_filter(WRITERS)
@click.option(
    "--method",
    type=click.Choice(METHODS),
    default=DEFAULT_METHOD,
    help="Decide long-unit words and arcs together, chunk first, or parse the words flat.",
)
@click.option("--beam", type=options.COUNT, default=BEAM, help="Width of the joint search.")
@click.option(
    "--unit", type=click.Choice(["suw", "luw"]), default="suw", help="What each output row is."
)
def main(streams: Streams, to: str, unit: str, **settings: Any) -> None:
    """Parse short-unit words into a dependency tree.

    Reads the output of hj-suw from FILES or stdin, and writes Universal Dependencies heads and
    relations and the head of each bunsetsu. Long-unit words and bunsetsu are added if the input
    lacks them, and kept if it has them.

    Example: hj-suw news.txt | hj-depparse --to cabocha
    """
    from hjtools.analysers.parse.luw_tree import luw_tree
    from hjtools.analysers.parse.parser import Parser

    parsed = streams.through(Parser(**settings))
    is_by_luw = unit == "luw" and not to.startswith("luw-tsv")  # which has an LUW a row anyway
    streams.write(WRITERS[to](map(luw_tree, parsed) if is_by_luw else parsed))
