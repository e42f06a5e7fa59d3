"""Options that several commands share."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial, reduce
from pathlib import Path
from typing import Any

import click

from hjtools import __version__
from hjtools.cli.runner import Command
from hjtools.formats import conllu, tsv, units
from hjtools.sentence import Sentence

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
Writer = Callable[[Iterable[Sentence]], Iterator[str]]

SETTINGS = {"help_option_names": ["-h", "--help"], "show_default": True}
INPUT = click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)


def _check_encoding(
    context: click.Context, option: click.Parameter, name: str | None
) -> str | None:
    try:
        "".encode(name or "utf-8")
    except LookupError:
        raise click.BadParameter(f"no encoding {name!r}") from None
    return name


def _check_output(
    context: click.Context, option: click.Parameter, path: Path | None
) -> Path | None:
    if path and not path.parent.is_dir():
        raise click.BadParameter(f"no folder {str(path.parent)!r}")
    return path


def together(*decorators: Decorator) -> Decorator:
    return lambda function: reduce(
        lambda inner, outer: outer(inner), reversed(decorators), function
    )


def command(name: str) -> Callable[[Callable[..., None]], click.Command]:
    def decorate(function: Callable[..., None]) -> click.Command:
        return click.command(name, cls=Command, context_settings=SETTINGS)(version(function))

    return decorate


version = click.version_option(__version__, message="%(prog)s %(version)s")
files = click.argument("files", nargs=-1, type=INPUT)
encoding = click.option(
    "--encoding",
    metavar="NAME",
    callback=_check_encoding,
    help="Encoding of the input. By default UTF-8, UTF-16, CP932 and EUC-JP are recognised.",
)
output = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    callback=_check_output,
    help="Write to this file, which appears only when it is whole.",
)
model = click.option(
    "--model",
    metavar="NAME|DIR",
    help="heian, modern, or a folder from hj-train. By default each sentence's period decides.",
)
device = click.option(
    "--device",
    default="auto",
    metavar="auto|cpu|cuda[:N]",
    help="Where the network runs; auto takes CUDA if there is one.",
)
threads = click.option(
    "--threads", default=1, type=click.IntRange(min=1), help="CPU threads for the network."
)


def writers(unit: str) -> dict[str, Writer]:
    """The output formats of every filter; `text` puts spaces between the filter's own units."""
    return {
        "conllu": conllu.write,
        "tsv": tsv.write,
        "text": partial(units.write_spaced, unit=unit),
    }


def filter_options(formats: Iterable[str]) -> Decorator:
    to = click.option(
        "--to", type=click.Choice(list(formats)), default="conllu", help="Output format."
    )
    return together(files, model, to, output, encoding, device, threads)
