"""hj-convert"""

import click

from hjtools.cli import options
from hjtools.cli.streams import Streams
from hjtools.io import formats


@options.command("hj-convert")
@options.together(options.output_format(formats.WRITERS), options.output, options.analysed_input)
@click.option(
    "--unit",
    type=click.Choice(["suw", "luw", "bunsetsu"]),
    default="suw",
    help="What each row is, or what --to text puts spaces between.",
)
@click.option(
    "--luw-table", type=options.FILE, help="The BCCWJ LUW table that goes with an SUW table."
)
def main(streams: Streams, to: str, unit: str) -> None:
    """Convert analysed text between formats.

    Reads FILES or stdin. No layer is added: use the filters for that.

    Example: hj-convert --to openchj-csv genji.conllu -o genji.csv
    """
    sentences = streams.sentences()
    if unit == "bunsetsu" and to != "text":
        raise click.UsageError(
            "--unit bunsetsu goes with --to text; for bunsetsu rows, use --to cabocha"
        )
    if unit == "luw" and not to.startswith(("text", "luw-tsv")):
        from hjtools.analysers.parse.luw_tree import luw_tree

        sentences = map(luw_tree, sentences)
    streams.write(options.writers(unit)[to](sentences))
