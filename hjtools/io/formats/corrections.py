"""Carrying a correction in a table over to what is derived from the corrected cell.

A table does not say which cell was changed. It shows where the derived columns no longer agree.
"""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from hjtools.core.layers import Luw, Span, owners, spans
from hjtools.core.sentence import Sentence
from hjtools.core.token import CACHE_SIZE, Token
from hjtools.grammar.luw import lemma_and_reading, luws_of, pos_by_rule
from hjtools.grammar.pos import misspelling, split_xpos
from hjtools.grammar.ud import with_fitting_upos
from hjtools.grammar.upos import is_possible, refine_upos, upos_of
from hjtools.io import misc
from hjtools.io.rows import Row

AS_GIVEN = "AsGiven"
"""The note on a row whose columns are meant to disagree. It holds for one lemma and XPOS."""


def _seal(token: Token) -> str:
    return misc.escape(f"{token.lemma},{token.xpos}")


def _is_as_given(token: Token) -> bool:
    return bool(token.notes) and token.note(AS_GIVEN) in ("Yes", _seal(token))


def _is_ours(token: Token) -> bool:
    """Whether its UPOS comes from our rules. UD's treebanks, which have no 語種, use the tree."""
    return bool(token.goshu) or token.is_unknown


def check_tags(token: Token) -> None:
    if not _is_as_given(token) and (fault := misspelling(token.xpos, token.cform)):
        raise ValueError(fault)


def _keeps_spelling(token: Token) -> bool:
    return token.lemma == token.form and (token.form.isascii() or "固有名詞" in token.xpos)


def _alone(token: Token) -> Token:
    """The token with all that follows from its own form, lemma and XPOS."""
    if token.orth and token.orth != token.form:
        if token.is_unknown and token.lemma == token.orth:
            token = token.replace(lemma=token.form)
        is_same = unicodedata.normalize("NFC", token.source) == token.form
        token = token.replace(orth=token.form, source=token.source if is_same else "")
    is_recorded = bool(token.orth) and token.lemma != "_"
    if is_recorded and token.lemma != (token.lexeme or token.form) and not _keeps_spelling(token):
        token = token.replace(lexeme=token.lemma, is_unknown=False, orth_base="", form_base="")
    return token


@lru_cache(CACHE_SIZE)
def _by_rule(token: Token) -> Token:
    """With the UPOS that it has out of context, too. It is the same object if nothing changes."""
    token = _alone(token)
    upos = upos_of(split_xpos(token.xpos)[0], token.lemma)
    return token if upos == token.upos else token.replace(upos=upos)


def _as_parsed(sentence: Sentence, by_rule: list[Token]) -> list[Token]:
    """Leave each UPOS that its relation explains, as hj-depparse gives it."""
    if not sentence.tree:
        return by_rule
    # A relation can hide a corrected XPOS, but an LUW of that one word still has the old one.
    stale = {
        luw.start
        for luw in sentence.luws
        if luw.end - luw.start == 1
        and not by_rule[luw.start].xpos.startswith(luw.pos.partition("-")[0])
    }
    result = by_rule.copy()
    for i, fitted in enumerate(with_fitting_upos(by_rule, sentence.tree)):
        if fitted.upos == sentence.tokens[i].upos and i not in stale:
            result[i] = fitted
    return result


def _corrected(sentence: Sentence) -> list[Token]:
    tokens = sentence.tokens
    if any(sentence.partial.luw_lemma) and not any(sentence.partial.luw):
        return tokens  # each row is an LUW, and its slots describe the words in it
    result = refine_upos(list(map(_by_rule, tokens)))
    if result == tokens:
        return tokens
    result = _as_parsed(sentence, result)
    for i, token in enumerate(tokens):
        if _is_as_given(token):
            result[i] = token
        elif not _is_ours(token) and is_possible(token.upos, token.xpos):
            result[i] = _alone(token)
    return result


def protected(sentence: Sentence) -> list[Token]:
    """The tokens for a table: any that a reader would take for corrected has a note."""
    tokens, corrected = sentence.tokens, _corrected(sentence)
    if corrected is tokens:
        return tokens
    return [
        token if token == other else sealed(token)
        for token, other in zip(tokens, corrected, strict=True)
    ]


def sealed(token: Token) -> Token:
    return token.with_note(AS_GIVEN, _seal(token))


def _as_written(token: Token) -> Token:
    """The token as it was when its LUW was described, as far as its row shows."""
    if _alone(token) == token:
        return token
    form = token.orth or token.form
    return token.replace(form=form, lemma=token.lexeme or form)


def _described_alike(rows: Sequence[Row]) -> list[Span]:
    """Runs of rows with one LUW lemma: the LUWs before any B or I was changed."""
    described = [(row.luw_lemma, row.luw_reading) for row in rows]
    changes = [i for i in range(1, len(rows)) if described[i] != described[i - 1]]
    return spans([0, *changes], len(rows))


def _followed_luws(sentence: Sentence, rows: Sequence[Row]) -> list[Luw]:
    """Describe again each LUW whose lemma was built from other words than it now has."""
    tokens, written, luws = sentence.tokens, [row.token for row in rows], []
    runs = _described_alike(rows)
    owner = owners(runs)
    for luw in sentence.luws:
        start, end, run = luw.start, luw.end, runs[owner[luw.start]]
        if luw.lemma and (run != (start, end) or tokens[start:end] != written[start:end]):
            span, pos = Span(start, end), split_xpos(luw.pos)[0]
            before = tuple(map(_as_written, written[run.start : run.end]))
            is_retagged = any(tokens[i].upos != written[i].upos for i in range(*span))
            # A lemma that the words did not give is the user's own, or a treebank's.
            if is_retagged or lemma_and_reading(before, pos)[0] == luw.lemma:
                if is_retagged or span.end != run.end:
                    pos = pos_by_rule(tokens, span)
                [luw] = luws_of(tokens, [span], [pos])
        luws.append(luw)
    return luws


def _with_true_text(sentence: Sentence) -> list[str]:
    text = sentence.comment("text")
    if not text or sentence.extra_rows or "".join(text.split()) == "".join(sentence.text.split()):
        return sentence.comments
    return [c.replace(f"# text = {text}", f"# text = {sentence.text}") for c in sentence.comments]


def _without_note(token: Token) -> Token:
    if not token.notes:
        return token
    return token.replace(notes=tuple(note for note in token.notes if note[0] != AS_GIVEN))


def followed(sentence: Sentence, rows: Sequence[Row]) -> Sentence:
    """A sentence read from `rows`, with every correction in them carried through."""
    sentence = sentence.replace(tokens=_corrected(sentence), comments=_with_true_text(sentence))
    luws = _followed_luws(sentence, rows) if sentence.luws else []
    return sentence.replace(tokens=list(map(_without_note, sentence.tokens)), luws=luws)
