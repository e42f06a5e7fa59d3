"""hj-grep"""

import sys
from collections.abc import Iterator
from typing import NoReturn

import click

from hjtools.cli import options
from hjtools.cli.runner import Command, Filter, report
from hjtools.cli.streams import Streams
from hjtools.io import formats
from hjtools.search.query import Query
from hjtools.search.units import UNITS
from hjtools.view import lists

_NO_HIT, _TROUBLE = 1, 2


class _Grep(Filter):
    """It has grep's statuses, and is a filter only when it writes sentences."""

    exit_statuses = (
        "0 if there is a hit, 1 if there is none, 2 for any error,"
        " and 128 plus its number after a signal."
    )
    _is_filter = False

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        self._is_filter = any(arg.startswith(("-s", "--sentences", "--to")) for arg in args)
        return super().parse_args(ctx, args)

    def _exit(self, status: int) -> NoReturn:
        (Filter if self._is_filter else Command)._exit(self, max(status, _TROUBLE))


def concordance(streams: Streams, query: Query, context: int) -> Iterator[str]:
    lines = lists.concordance(streams.sentences(), query, context)
    return lists.aligned(lines, context) if streams.is_terminal else lists.tsv(lines)


def report_on(query: Query) -> None:
    """Always what may have been missed, and to someone who is watching what was taken in."""
    command = click.get_current_context().command.name
    for note in [*query.warnings(), *(query.homonyms() if sys.stderr.isatty() else [])]:
        report(command, note)


@click.command("hj-grep", cls=_Grep, context_settings=options.SETTINGS)
@options.version
@click.argument("text", metavar="QUERY")
@click.option("-c", "--count", is_flag=True, help="Write only the number of hits.")
@click.option(
    "--by",
    "--count-by",
    metavar="ATTRIBUTE,...",
    multiple=True,
    help="Count the hits by these: work, sample, or an attribute of the hit's words. Put first.,"
    " last., before., after. or head. in front of an attribute for one word's.",
)
@click.option(
    "-s", "--sentences", is_flag=True, help="Write the sentences that have a hit, for a filter."
)
@click.option(
    "--to",
    type=click.Choice(list(formats.WRITERS)),
    help="Write the sentences in this format, and not in CoNLL-U.",
)
@click.option("--unit", type=click.Choice(UNITS), default="suw", help="What a word is.")
@click.option("--context", type=options.COUNT, default=20, help="Characters on each side of a hit.")
@options.together(options.output, options.analysed_input)
@options.with_streams
def main(
    streams: Streams,
    text: str,
    count: bool,
    by: tuple[str, ...],
    sentences: bool,
    to: str | None,
    unit: str,
    context: int,
) -> None:
    """Find words and constructions in analysed text.

    Reads FILES or stdin, and writes a concordance, as TSV unless to a terminal. QUERY is a word,
    under its lemma, classical headword or reading, or a pattern in CQL. A hit lies within one
    sentence, and each starting word gives one, the shortest.

    A word's conditions stand in brackets, joined by & and |: [lemma="たまふ" & ctype="下二段"].
    A value is a regular expression for the whole of form, lemma, headword, kana, reading, pron,
    pos, ctype, cform, xpos, upos, goshu or deprel. Put head., child., bunsetsu. or bunsetsu_head.
    in front of one to ask it of a related word. [] is any word, and ?, *, + and {0,5} repeat.

    Example: hj-grep --count 'こそ []{0,5} [cform="已然形.*"]' genji.conllu
    """
    if (sentences or to) and (count or by):
        raise click.UsageError("choose sentences or counts")
    query, found = Query(text, unit), streams.sentences()
    streams.needs_layers = bool(query.needs_layers or by or sentences or to)
    if by:
        streams.write(lists.counts(found, query, ",".join(by).replace(" ", "").split(",")))
    elif count:
        streams.write(lists.total(found, query))
    elif sentences or to:
        streams.write(formats.WRITERS[to or "conllu"](lists.with_hits(found, query)))
    else:
        streams.write(concordance(streams, query, context))
    report_on(query)
    if not query.count:
        sys.exit(_NO_HIT)
