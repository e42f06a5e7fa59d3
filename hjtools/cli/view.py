"""hj-view"""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from unicodedata import normalize

import click

from hjtools.cli import options
from hjtools.cli.streams import Streams
from hjtools.school.analysis import school_grammar
from hjtools.view import handout, lists, page, school, terminal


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
@click.option("--freq", is_flag=True, help="Write a frequency list of lemmas, as TSV.")
@click.option(
    "--kwic", metavar="WORD", help="Write a concordance of this lemma, reading or form, as TSV."
)
@click.option(
    "--unit", type=click.Choice(["suw", "luw"]), default="suw", help="What --freq and --kwic count."
)
@click.option(
    "--context", type=options.COUNT, default=20, help="Characters on each side, for --kwic."
)
@options.together(options.output, options.analysed_input)
def main(
    streams: Streams,
    html: bool,
    gold: Path | None,
    is_school: bool,
    freq: bool,
    kwic: str | None,
    unit: str,
    context: int,
) -> None:
    """Show analysed sentences, or count and find their words.

    Reads FILES or stdin. By default it draws each sentence for a terminal: a bunsetsu a line, with
    + inside a long-unit word, and the arcs between bunsetsu.

    Example: echo 花の色は移りにけりな。 | hj-suw | hj-depparse | hj-view
    """
    sentences = streams.sentences()
    is_page = bool(streams.output and streams.output.suffix == ".html")
    # Each view: its option, whether that is given, and its text, which is made only if it is read.
    views: list[tuple[str, object, Callable[[], Iterable[str]]]] = [
        ("--school", is_school, lambda: _school(streams, html or is_page)),
        ("--freq", freq, lambda: lists.frequencies(sentences, unit)),
        (
            "--kwic",
            kwic,
            lambda: lists.concordance(sentences, unit, normalize("NFC", kwic or ""), context),
        ),
        (
            "--gold" if gold else "--html",
            gold or (html and not is_school),
            lambda: page.write(sentences, streams.read(gold) if gold else None),
        ),
    ]
    chosen = {option: view for option, is_given, view in views if is_given}
    if len(chosen) > 1:
        raise click.UsageError(f"choose one of {' and '.join(chosen)}")
    default = partial(page.write, sentences) if is_page else partial(terminal.write, sentences)
    streams.write(next(iter(chosen.values()), default)())
