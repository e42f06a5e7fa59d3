"""What the readers of other tools' formats share."""

from hjtools.core.errors import DataError
from hjtools.core.sentence import Sentence
from hjtools.core.token import running_text
from hjtools.grammar.upos import refine_upos
from hjtools.io.rows import Row, with_rows


def add_spacing(rows: list[Row], spacing: str) -> None:
    """Other formats have spaces as words. Ours are noted on the word before."""
    if rows:
        token = rows[-1].token
        rows[-1] = rows[-1]._replace(token=token._replace(space_after=token.space_after + spacing))


def finish(rows: list[Row], comments: list[str], source: str, line: int) -> Sentence:
    """A sentence from a format that has no UPOS and no text line."""
    if not rows:
        raise DataError("this sentence has no words", source, line)
    if not rows[-1].token.space_after:
        add_spacing(rows, " ")
    sentence = with_rows(Sentence([], source=source, line=line), rows)
    text = f"# text = {running_text(sentence.tokens)}"
    return sentence.replace(
        tokens=refine_upos(sentence.tokens), comments=[*comments[:1], text, *comments[1:]]
    )
