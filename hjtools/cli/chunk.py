"""hj-luw and hj-bunsetsu"""

from pathlib import Path

from hjtools.cli import options
from hjtools.cli.runner import read_sentences, run_filter
from hjtools.formats import units

LUW_WRITERS = {**options.writers("luw"), "luw-tsv": units.write_luws}
BUNSETSU_WRITERS = options.writers("bunsetsu")


@options.command("hj-luw")
@options.filter_options(LUW_WRITERS)
def luw(
    files: tuple[Path, ...],
    model: str | None,
    to: str,
    output: Path | None,
    encoding: str | None,
    device: str,
    threads: int,
) -> None:
    """Group short-unit words into long-unit words and bunsetsu.

    Reads CoNLL-U or TSV from FILES or stdin, and gives each long-unit word a part of speech, lemma
    and reading. Both layers are replaced if the input has them; bunsetsu that come without
    long-unit words are kept.

    Example: hj-suw genji.txt | hj-luw --to luw-tsv
    """
    from hjtools.chunk.chunker import LuwChunker

    chunk = LuwChunker(model, device, threads)
    run_filter(
        lambda sources: LUW_WRITERS[to](chunk(read_sentences(sources))), files, encoding, output
    )


@options.command("hj-bunsetsu")
@options.filter_options(BUNSETSU_WRITERS)
def bunsetsu(
    files: tuple[Path, ...],
    model: str | None,
    to: str,
    output: Path | None,
    encoding: str | None,
    device: str,
    threads: int,
) -> None:
    """Group short-unit words into bunsetsu.

    Reads CoNLL-U or TSV from FILES or stdin. Long-unit words in the input are kept, and no
    bunsetsu starts inside one.

    Example: hj-suw genji.txt | hj-bunsetsu --to text
    """
    from hjtools.chunk.chunker import BunsetsuChunker

    chunk = BunsetsuChunker(model, device, threads)
    run_filter(
        lambda sources: BUNSETSU_WRITERS[to](chunk(read_sentences(sources))),
        files,
        encoding,
        output,
    )
