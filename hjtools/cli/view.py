"""hj-view"""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import click

from hjtools.cli import options
from hjtools.cli.grep import concordance, report_on
from hjtools.cli.streams import Streams
from hjtools.io.formats import review as review_list
from hjtools.school.analysis import school_grammar
from hjtools.search.query import Query
from hjtools.search.units import UNITS
from hjtools.search.works import GROUPINGS
from hjtools.view import dispersion, frequency, handout, page, school, terminal


def _school(streams: Streams, is_page: bool) -> Iterable[str]:
    sentences = school_grammar(streams.sentences(), streams.error_policy)
    if is_page:
        return handout.write(sentences)
    return school.columns(sentences) if streams.is_terminal else school.tsv(sentences)


@options.command("hj-view", is_filter=False)
@click.option("--html", is_flag=True, help="Write a self-contained page, with all layers and arcs.")
@click.option(
    "--gold", type=options.FILE, help="Write a page that sets this analysis against the input."
)
@click.option(
    "--school",
    "is_school",
    is_flag=True,
    help="Write 品詞分解 in school grammar: columns on a terminal, TSV in a file or pipe, or with"
    " --html a handout.",
)
@click.option(
    "--freq",
    is_flag=True,
    help="Write a frequency list as TSV, with each work's counts, rates and keyness.",
)
@click.option(
    "--kwic",
    metavar="WORD",
    help="Write a concordance of this lemma, classical headword, reading or form.",
)
@click.option(
    "--plot",
    metavar="QUERY",
    multiple=True,
    help="Draw where in each work this word or hj-grep query occurs, as SVG. Repeat it to compare.",
)
@click.option(
    "--by", type=click.Choice(GROUPINGS), default="work", help="What --freq and --plot keep apart."
)
@click.option(
    "--unit", type=click.Choice(UNITS), default="suw", help="What --freq, --kwic and --plot count."
)
@click.option(
    "--context", type=options.COUNT, default=20, help="Characters on each side, for --kwic."
)
@click.option(
    "--review",
    is_flag=True,
    help="List the least-sure words of hj-suw --confidence as TSV, to correct in a spreadsheet and"
    " give back to hj-suw --corrections.",
)
@click.option("--below", default=0.9, help="The confidence under which --review lists a word.")
@options.together(options.output, options.analysed_input)
def main(
    streams: Streams,
    html: bool,
    gold: Path | None,
    is_school: bool,
    freq: bool,
    kwic: str | None,
    plot: tuple[str, ...],
    by: str,
    unit: str,
    context: int,
    review: bool,
    below: float,
) -> None:
    """Show analysed sentences, or count and find their words.

    Reads FILES or stdin. By default it draws each sentence for a terminal: a bunsetsu a line, with
    + inside a long-unit word, and the arcs between bunsetsu.

    Example: echo 花の色は移りにけりな。 | hj-suw | hj-depparse | hj-view
    """
    sentences = streams.sentences()
    is_page = bool(streams.output and streams.output.suffix == ".html")
    queries = [Query.of_word(kwic, unit)] if kwic else [Query(text, unit) for text in plot]
    # Each view: its option, whether that is given, and its text, which is made only if it is read.
    views: list[tuple[str, object, Callable[[], Iterable[str]]]] = [
        ("--school", is_school, lambda: _school(streams, html or is_page)),
        ("--freq", freq and not plot, lambda: frequency.frequencies(sentences, unit, by)),
        ("--kwic", kwic, lambda: concordance(streams, queries[0], context)),
        ("--plot", plot, lambda: dispersion.plot(sentences, queries, by)),
        (
            "--gold" if gold else "--html",
            gold or (html and not is_school),
            lambda: page.write(sentences, streams.read(gold) if gold else None),
        ),
        ("--review", review, lambda: review_list.write(sentences, below, context)),
    ]
    chosen = {option: view for option, is_given, view in views if is_given}
    if len(chosen) > 1:
        raise click.UsageError(f"choose one of {' and '.join(chosen)}")
    default = partial(page.write, sentences) if is_page else partial(terminal.write, sentences)
    streams.write(next(iter(chosen.values()), default)())
    for query in queries:
        report_on(query)
