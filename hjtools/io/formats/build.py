"""What the readers of other tools' formats share."""

from hjtools.core.errors import DataError
from hjtools.core.sentence import Sentence
from hjtools.core.token import Token, running_text
from hjtools.grammar.upos import refine_upos
from hjtools.io.rows import Row, with_rows


def add_spacing(rows: list[Row], spacing: str) -> None:
    """Other formats have spaces as words. Ours are noted on the word before."""
    if rows:
        token = rows[-1].token
        rows[-1] = rows[-1]._replace(token=token.replace(space_after=token.space_after + spacing))


def _completed(sentence: Sentence, comments: list[str]) -> Sentence:
    *tokens, last = sentence.tokens
    tokens.append(last if last.space_after else last.replace(space_after=" "))
    text = f"# text = {running_text(tokens)}"
    return sentence.replace(
        tokens=refine_upos(tokens), comments=[*comments[:1], text, *comments[1:]]
    )


def finish(rows: list[Row], comments: list[str], source: str, line: int) -> Sentence:
    """A sentence from a format that has no UPOS and no text line."""
    if not rows:
        raise DataError("this sentence has no words", source, line)
    return _completed(with_rows(Sentence([], source=source, line=line), rows), comments)


def finish_bare(tokens: list[Token], comments: list[str], source: str, line: int) -> Sentence:
    """The same, for words that have no layers."""
    return _completed(Sentence(tokens, source=source, line=line), comments)
