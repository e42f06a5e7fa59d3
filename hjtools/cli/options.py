"""Options that several commands share."""

from collections.abc import Callable, Iterable
from dataclasses import fields
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click

from hjtools import __version__
from hjtools.cli.runner import Command, Filter
from hjtools.cli.streams import Streams
from hjtools.core.periods import PERIODS
from hjtools.io import formats
from hjtools.io.formats import units

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

SETTINGS = {"help_option_names": ["-h", "--help"], "show_default": True}
INPUT = click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
COUNT = click.IntRange(min=1)


def _check_encoding(
    context: click.Context, option: click.Parameter, name: str | None
) -> str | None:
    try:
        "".encode(name or "utf-8")
    except (LookupError, ValueError):
        raise click.BadParameter(f"no encoding {name!r}") from None
    return name


def _check_output(
    context: click.Context, option: click.Parameter, path: Path | None
) -> Path | None:
    if path and not path.parent.is_dir():
        raise click.BadParameter(f"no folder {str(path.parent)!r}")
    return path


def together(*decorators: Decorator) -> Decorator:
    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def with_streams(function: Callable[..., None]) -> Callable[..., None]:
    """Pass the options of input and output as one first argument."""

    @wraps(function)
    def gather(**arguments: Any) -> None:
        given = {f.name: arguments.pop(f.name) for f in fields(Streams) if f.name in arguments}
        function(Streams(**given), **arguments)

    return gather


def command(name: str, is_filter: bool = True) -> Callable[[Callable[..., None]], click.Command]:
    def decorate(function: Callable[..., None]) -> click.Command:
        kind = Filter if is_filter else Command
        return click.command(name, cls=kind, context_settings=SETTINGS)(
            version(with_streams(function))
        )

    return decorate


def input_format(names: Iterable[str]) -> Decorator:
    return click.option(
        "--from",
        "input_format",
        type=click.Choice(list(names)),
        help="Input format. By default it is recognised.",
    )


def output_format(names: Iterable[str]) -> Decorator:
    return click.option(
        "--to", type=click.Choice(list(names)), default="conllu", help="Output format."
    )


def writers(unit: str) -> dict[str, formats.Writer]:
    """The output formats; `text` puts spaces between the filter's own units."""
    return {**formats.WRITERS, "text": partial(units.write_spaced, unit=unit)}


version = click.version_option(__version__, message="%(prog)s %(version)s")
files = click.argument("files", nargs=-1, type=INPUT)
encoding = click.option(
    "--encoding",
    metavar="NAME",
    callback=_check_encoding,
    help="Encoding of the input. By default UTF-8, UTF-16, CP932, EUC-JP and"
    " ISO-2022-JP are recognised.",
)
columns = click.option(
    "--columns",
    metavar="FIELD=COLUMN,...",
    help="Read a word table whose columns are these, by number or heading.",
)
output = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    callback=_check_output,
    help="Write to this file, which appears only when it is whole.",
)
on_error = click.option(
    "--on-error",
    type=click.Choice(["stop", "skip"]),
    default="stop",
    help="Stop at a bad sentence, or report it and go on.",
)
model = click.option(
    "--model",
    metavar="NAME|DIR",
    help=f"{', '.join(PERIODS)}, or a folder from hj-train. By default each sentence's period"
    " decides.",
)
device = click.option(
    "--device",
    default="auto",
    metavar="auto|cpu|cuda[:N]",
    help="Where the network runs; auto takes CUDA if there is one.",
)
threads = click.option("--threads", default=1, type=COUNT, help="CPU threads for the network.")
analysed_input = together(files, input_format(formats.READERS), columns, encoding, on_error)


def neural_filter(output_formats: Iterable[str]) -> Decorator:
    return together(model, output_format(output_formats), output, analysed_input, device, threads)
