"""hj-depparse"""

from collections.abc import Iterator
from pathlib import Path

import click

from hjtools.cli import options
from hjtools.cli.runner import Source, read_sentences, run_filter
from hjtools.formats import cabocha
from hjtools.parse import BEAM, DEFAULT_METHOD, METHODS
from hjtools.parse.luw_tree import luw_tree

WRITERS = {**options.writers("bunsetsu"), "cabocha": cabocha.write}


@options.command("hj-depparse")
@options.filter_options(WRITERS)
@click.option(
    "--method",
    type=click.Choice(METHODS),
    default=DEFAULT_METHOD,
    help="Decide long-unit words and arcs together, chunk first, or parse the words flat.",
)
@click.option("--beam", type=click.IntRange(min=1), default=BEAM, help="Width of the joint search.")
@click.option(
    "--unit", type=click.Choice(["suw", "luw"]), default="suw", help="What each output row is."
)
def main(
    files: tuple[Path, ...],
    model: str | None,
    to: str,
    output: Path | None,
    encoding: str | None,
    device: str,
    threads: int,
    method: str,
    beam: int,
    unit: str,
) -> None:
    """Parse short-unit words into a dependency tree.

    Reads CoNLL-U or TSV from FILES or stdin, and writes Universal Dependencies heads and relations
    and the head of each bunsetsu. Long-unit words and bunsetsu are added if the input lacks them,
    and kept if it has them.

    Example: hj-suw news.txt | hj-depparse --to cabocha
    """
    from hjtools.parse.parser import Parser

    parse = Parser(model, device, threads, method, beam)

    def transform(sources: Iterator[Source]) -> Iterator[str]:
        sentences = parse(read_sentences(sources))
        return WRITERS[to](map(luw_tree, sentences) if unit == "luw" else sentences)

    run_filter(transform, files, encoding, output)
