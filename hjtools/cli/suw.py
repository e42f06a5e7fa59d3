"""hj-suw"""

from collections.abc import Iterator
from itertools import count
from operator import itemgetter
from typing import Any

import click

from hjtools.analysers.suw.analyser import SuwAnalyser
from hjtools.analysers.suw.split import SPLITS
from hjtools.cli import options
from hjtools.cli.runner import report
from hjtools.cli.streams import Streams
from hjtools.core.sentence import Sentence
from hjtools.io import markup

WRITERS = {
    name: write
    for name, write in options.writers("suw").items()
    if not name.startswith(("luw", "cabocha"))
}


@options.command("hj-suw")
@options.together(options.files, options.model, options.output_format(WRITERS), options.output)
@options.together(options.input_format(markup.READERS), options.encoding, options.on_error)
@click.option(
    "--dict",
    "dictionary",
    metavar="DIR|unidic",
    help="Use this UniDic for MeCab, such as one of NINJAL's, or that of the unidic package.",
)
@click.option(
    "--user-dict",
    "--corrections",
    "user_dicts",
    multiple=True,
    type=options.FILE,
    help="A CSV file of words to add (form,pos,lemma,reading,ctype,cform); or corrections to keep:"
    " an edited list from hj-view --review, or a corrected analysis. May be repeated.",
)
@click.option(
    "--split",
    type=click.Choice(SPLITS),
    default="auto",
    help="End sentences at full stops and, where a long text has none, by a model; at full"
    " stops only; or at line ends only.",
)
@click.option(
    "--confidence",
    is_flag=True,
    help="Give each word its chance of being right, and its best alternatives.",
)
@click.option("--id-prefix", default="", metavar="TEXT", help="Start each sentence id with this.")
@click.option(
    "--first-line",
    default=1,
    type=options.COUNT,
    help="Number of the first line, for the ids of a shard.",
)
@options.together(options.device, options.threads)
def main(streams: Streams, to: str, id_prefix: str, first_line: int, **settings: Any) -> None:
    """Split Japanese text into sentences and short-unit words.

    Reads plain text, Aozora Bunko files, transcriptions, TEI, OCX or HTML from FILES or stdin, and
    gives each word UniDic's part of speech, lemma and reading. The period is told from the text,
    and chooses the dictionary. In plain text a line break always ends a sentence.

    Example: echo 春はあけぼの。 | hj-suw --to tsv
    """
    analyser, prefix = SuwAnalyser(**settings), "_".join(id_prefix.split())

    def files(line: int) -> Iterator[Iterator[Sentence]]:
        # Ids count lines through all the files, as if they had been joined by `cat`.
        for source in streams.sources():
            numbers = count(line)
            counted = source._replace(
                lines=map(itemgetter(0), zip(source.lines, numbers, strict=False))
            )
            yield analyser.analyse(counted, streams.input_format, prefix, line)
            line = next(numbers)

    streams.write(WRITERS[to](streams.joined(files(first_line))))
    for unused in analyser.unused_corrections():
        report("hj-suw", str(unused))
