"""hj-luw and hj-bunsetsu"""

from typing import Any

from hjtools.cli import options
from hjtools.cli.streams import Streams

LUW_WRITERS = options.writers("luw")
BUNSETSU_WRITERS = options.writers("bunsetsu")


@options.command("hj-luw")
@options.neural_filter(LUW_WRITERS)
def luw(streams: Streams, to: str, **settings: Any) -> None:
    """Group short-unit words into long-unit words and bunsetsu.

    Reads the output of hj-suw from FILES or stdin, and gives each long-unit word a part of speech,
    lemma and reading. Both layers are replaced if the input has them; bunsetsu that come without
    long-unit words are kept.

    Example: hj-suw genji.txt | hj-luw --to luw-tsv
    """
    from hjtools.analysers.chunk.chunker import LuwChunker

    streams.write(LUW_WRITERS[to](streams.through(LuwChunker(**settings))))


@options.command("hj-bunsetsu")
@options.neural_filter(BUNSETSU_WRITERS)
def bunsetsu(streams: Streams, to: str, **settings: Any) -> None:
    """Group short-unit words into bunsetsu.

    Reads the output of hj-suw from FILES or stdin. Long-unit words in the input are kept, and no
    bunsetsu starts inside one.

    Example: hj-suw genji.txt | hj-bunsetsu --to text
    """
    from hjtools.analysers.chunk.chunker import BunsetsuChunker

    chunk = BunsetsuChunker(**settings)
    streams.write(BUNSETSU_WRITERS[to](streams.through(chunk)))
