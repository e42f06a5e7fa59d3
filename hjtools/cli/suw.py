"""hj-suw"""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

import click

from hjtools.cli import options
from hjtools.cli.runner import Source, run_filter
from hjtools.sentence import Sentence
from hjtools.suw.analyser import SuwAnalyser

WRITERS = options.writers("suw")


@options.command("hj-suw")
@options.filter_options(WRITERS)
@click.option(
    "--dict",
    "dictionary",
    metavar="DIR|unidic",
    help="Use this UniDic for MeCab, such as one of NINJAL's, or that of the unidic package.",
)
@click.option(
    "--user-dict",
    "user_dicts",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Add the words of a CSV file: form,pos,lemma,reading,ctype,cform. May be repeated.",
)
def main(
    files: tuple[Path, ...],
    model: str | None,
    to: str,
    output: Path | None,
    encoding: str | None,
    dictionary: str | None,
    user_dicts: tuple[Path, ...],
    **_: object,
) -> None:
    """Split Japanese text into sentences and short-unit words.

    Reads FILES or stdin, and gives each word UniDic's part of speech, lemma and reading. The
    period of each sentence is told from the text, and chooses the dictionary. A line break always
    ends a sentence. MeCab runs on one CPU thread, whatever --device and --threads say.

    Example: echo 春はあけぼの。 | hj-suw --to tsv
    """
    analyse = SuwAnalyser(model, dictionary, user_dicts)

    def sentences(sources: Iterator[Source]) -> Iterator[Sentence]:
        # Ids count lines through all the files, as if they had been joined by `cat`.
        first_line = 1
        for name, lines in sources:
            numbers = count(first_line)
            yield from analyse(
                (line for line, _ in zip(lines, numbers, strict=False)), name, first_line
            )
            first_line = next(numbers)

    run_filter(lambda sources: WRITERS[to](sentences(sources)), files, encoding, output)
