"""Write a man page for each command, from its --help."""

import sys
from configparser import ConfigParser
from pathlib import Path
from pkgutil import resolve_name

import click

from hjtools import __version__

_STATUS = (
    "0 on success, 1 for bad data or a failed read or write, 2 for bad usage,"
    " and 128 plus its number after a signal."
)


def _roff(text: str) -> str:
    return "\\&" + " ".join(text.split()).replace("\\", "\\e").replace("-", "\\-")


def page(command: click.Command, name: str) -> str:
    context = click.Context(
        command, info_name=name, help_option_names=["-h", "--help"], show_default=True
    )
    summary, *paragraphs = (command.help or "").strip().split("\n\n")
    lines = [
        '.\\" -*- coding: UTF-8 -*-',
        f'.TH "{name.upper().replace(" ", "-")}" 1 "" "hjtools {__version__}" "hjtools"',
        *(".SH NAME", _roff(f"{name.replace(' ', '-')} - {summary}")),
        *(".SH SYNOPSIS", _roff(" ".join([name, *command.collect_usage_pieces(context)]))),
        *(".SH DESCRIPTION", *(f".PP\n{_roff(text)}" for text in [summary, *paragraphs])),
        ".SH OPTIONS",
    ]
    records = (parameter.get_help_record(context) for parameter in command.get_params(context))
    lines += [f".TP\n.B {_roff(flags)}\n{_roff(text)}" for flags, text in filter(None, records)]
    if isinstance(command, click.Group):
        lines.append(".SH COMMANDS")
        for part, subcommand in command.commands.items():
            lines.append(f".TP\n.BR {name}-{part} (1)\n{_roff(subcommand.get_short_help_str(99))}")
    statuses = getattr(command, "exit_statuses", _STATUS)
    return "\n".join([*lines, ".SH EXIT STATUS", statuses, ""])


def pages() -> dict[str, str]:
    setup = ConfigParser()
    setup.read(Path(__file__).parent.parent / "setup.cfg", encoding="utf-8")
    scripts = setup["options.entry_points"]["console_scripts"].strip().splitlines()
    commands = {name: resolve_name(target) for name, _, target in map(str.split, scripts)}
    for name, group in list(commands.items()):
        commands |= {
            f"{name} {part}": command for part, command in getattr(group, "commands", {}).items()
        }
    return {
        f"{name.replace(' ', '-')}.1": page(command, name) for name, command in commands.items()
    }


if __name__ == "__main__":
    for file_name, text in pages().items():
        Path(sys.argv[1], file_name).write_text(text, encoding="utf-8")
