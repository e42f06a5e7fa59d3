"""Reading CQL, the query language of the Corpus Workbench and Sketch Engine."""

import re
from difflib import get_close_matches
from functools import cache
from typing import Any
from unicodedata import normalize

import lark

from hjtools.core.errors import UsageError
from hjtools.grammar.kana import katakana
from hjtools.search.compounds import bare_word
from hjtools.search.conditions import (
    ANYTHING,
    ATTRIBUTES,
    DEPREL,
    LINKS,
    All,
    AnyOf,
    Condition,
    Linked,
    Named,
    Not,
    Valued,
)
from hjtools.search.patterns import Edge, Either, One, Pattern, Repeat, Series

_GRAMMAR = r"""
?start: either _WITHIN? ";"?
?either: series ("|" series)*
?series: repeat+
?repeat: atom TIMES?
?atom: "[" any_of? "]" -> one
     | STRING FLAG? -> quoted
     | WORD -> bare
     | EDGE -> edge
     | "(" either ")"
?any_of: all ("|" all)*
?all: factor ("&" factor)*
?factor: "!" factor -> negated
       | "(" any_of ")"
       | NAME SIGN (STRING | WORD) FLAG? -> test
       | NAME "[" any_of "]" -> linked

_WITHIN.2: /within\s+(s\b|<s\s*\/?>)/
TIMES: /[?*+]|\{\s*([0-9]{1,9}\s*(,\s*[0-9]{0,9})?|,\s*[0-9]{1,9})\s*\}/
EDGE: /<\/?s>/
SIGN: /!?==?/
NAME: /[A-Za-z_.]+/
FLAG: /%[cl]+/
STRING: /"(\\.|[^"\\])*"|'(\\.|[^'\\])*'/
WORD: /[^\s\[\](){}|&!=?*+"'<>%;.\\]+/
%ignore /\s+/
"""
_EXPECTED = {
    "NAME": "an attribute",
    "SIGN": "= or !=",
    "STRING": "a value in quotes",
    "WORD": "a word",
    "LSQB": "[",
    "RSQB": "]",
    "RPAR": ")",
    "AMPERSAND": "&",
    "VBAR": "|",
}
_SYNONYMS = {"word": "form", "tag": "xpos"}
_IN_KATAKANA = ("reading", "pron")
_TIMES = {"?": (0, 1), "*": (0, None), "+": (1, None)}
_IS_REGEX = re.compile(r"[.^$*+?{}\[\]\\()]")
# A Japanese keyboard or a word processor gives these for the signs of the language.
_QUOTES = str.maketrans("“”＂‘’＇", "\"\"\"'''")
_WIDE_SIGN = re.compile(
    r"""("(?:\\.|[^"\\])*"|'[^']*')|[［］（）｛｝｜＆！＝＜＞％]|(?<=[]］)）])[？＊＋]"""
)
_IN_BRACES = re.compile(r"\{[０-９0-9，、,\s]*\}")


def _narrowed(query: str) -> str:
    """With ASCII signs, at the same length."""
    query = _WIDE_SIGN.sub(lambda m: m[1] or normalize("NFKC", m[0]), query.translate(_QUOTES))
    return _IN_BRACES.sub(lambda m: normalize("NFKC", m[0]).replace("、", ","), query)


@cache
def _parser() -> lark.Lark:
    return lark.Lark(_GRAMMAR, parser="lalr")


@lark.v_args(inline=True)
class Reader(lark.Transformer[lark.Token, Pattern]):
    """Makes a query's pattern, and lists the tests in it."""

    def __init__(self, query: str) -> None:
        super().__init__()
        self._query = normalize("NFC", query)
        self.tests: list[Named | Valued] = []
        self.layers: set[str] = set()
        """The links that it follows, and `deprel` if it asks for that."""

    def _error(self, at: int | None, problem: str) -> UsageError:
        at = len(self._query) if at is None else at
        shown = f"{self._query[:at]}▶{self._query[at:]}"
        return UsageError(f"bad query at character {at + 1}, {shown} : {problem}")

    def pattern(self) -> Pattern:
        try:
            return self.transform(_parser().parse(_narrowed(self._query)))
        except lark.exceptions.VisitError as error:
            raise error.orig_exc from None
        except lark.UnexpectedInput as error:
            is_end = isinstance(error, lark.UnexpectedToken) and error.token.type == "$END"
            at = len(self._query) if is_end else error.pos_in_stream or 0
            raise self._error(at, self._advice(at, error)) from None

    def _advice(self, at: int, error: Any) -> str:
        found = _narrowed(self._query)[at : at + 1]
        if found in ('"', "'") and isinstance(error, lark.UnexpectedCharacters):
            return "this quotation mark is never closed"
        if found == "{":
            return "a repeat is like {2} or {0,5}, after what it repeats"
        if found == ".":
            return 'a regular expression goes in quotes, as in [lemma="思.*"]'
        accepted = error.interactive_parser.accepts()
        if found in ("=", "!") and "WORD" in accepted and "LSQB" in accepted:
            return 'a condition goes in brackets, as in [lemma="思ふ"]'
        if "LSQB" in accepted:  # there a string is one more way to write a word
            accepted.discard("STRING")
        return "expected " + " or ".join(v for k, v in _EXPECTED.items() if k in accepted)

    def _named(self, word: str) -> Named:
        self.tests.append(named := Named(word))
        return named

    def _valued(self, attribute: str, value: lark.Token, flag: str, is_literal: bool) -> Condition:
        text = value[1:-1] if value.type == "STRING" else str(value)
        is_literal = is_literal or "l" in flag
        wanted: re.Pattern[str] | frozenset[str]
        if "c" in flag or (_IS_REGEX.search(text) and not is_literal):
            try:
                source = re.escape(text) if is_literal else text
                wanted = re.compile(source, re.IGNORECASE if "c" in flag else 0)
            except re.error as error:
                at = (value.start_pos or 0) + 1 + (error.pos or 0)
                raise self._error(at, f"{error.msg}, in a regular expression") from None
        else:
            words = [text] if is_literal else text.split("|")
            if attribute == "lemma":
                if not all(words):
                    raise self._error(value.start_pos, "a lemma cannot be empty")
                return AnyOf([self._named(word) for word in words])
            wanted = frozenset(map(katakana, words) if attribute in _IN_KATAKANA else words)
        self.tests.append(test := Valued(attribute, wanted, f"{attribute}={value}"))
        return test

    def _checked(self, name: str, known: list[str], where: lark.Token, kind: str) -> str:
        if name not in known:
            nearest = get_close_matches(name.lower(), known, 1)
            advice = f"the nearest is {nearest[0]}" if nearest else f"there are {', '.join(known)}"
            raise self._error(where.start_pos, f"no {kind} {name!r}: {advice}")
        return name

    def _through(self, links: list[str], where: lark.Token, condition: Condition) -> Condition:
        for link in reversed(links):
            condition = Linked(self._checked(link, list(LINKS), where, "link"), condition)
            self.layers.add(link)
        return condition

    def test(self, name: lark.Token, sign: str, value: lark.Token, flag: str = "") -> Condition:
        *links, last = name.split(".")
        if last in LINKS:
            raise self._error(name.start_pos, f"{last} needs an attribute, as in {last}.lemma")
        attribute = self._checked(
            _SYNONYMS.get(last, last), [*ATTRIBUTES, DEPREL], name, "attribute"
        )
        if attribute == DEPREL:
            self.layers.add(DEPREL)
        valued = self._valued(attribute, value, flag, is_literal=sign.endswith("=="))
        condition = self._through(links, name, valued)
        return Not(condition) if sign.startswith("!") else condition

    def linked(self, name: lark.Token, condition: Condition) -> Condition:
        return self._through(name.split("."), name, condition)

    def negated(self, condition: Condition) -> Condition:
        return Not(condition)

    def all(self, *conditions: Condition) -> Condition:
        return All(conditions)

    def any_of(self, *conditions: Condition) -> Condition:
        return AnyOf(conditions)

    def one(self, condition: Condition = ANYTHING) -> Pattern:
        return One(condition)

    def quoted(self, value: lark.Token, flag: str = "") -> Pattern:
        return One(self._valued("lemma", value, flag, is_literal=False))

    def bare(self, word: lark.Token) -> Pattern:
        return bare_word(self._named(str(word)))

    def edge(self, mark: str) -> Pattern:
        return Edge(is_end="/" in mark)

    def repeat(self, part: Pattern, times: lark.Token) -> Pattern:
        if times in _TIMES:
            return Repeat(part, *_TIMES[times])
        bounds = [bound.strip() for bound in times[1:-1].split(",")]
        fewest, most = int(bounds[0] or 0), int(bounds[-1]) if bounds[-1] else None
        if most is not None and most < fewest:
            raise self._error(times.start_pos, "the smaller number comes first")
        return Repeat(part, fewest, most)

    def series(self, *parts: Pattern) -> Pattern:
        return Series(parts)

    def either(self, *choices: Pattern) -> Pattern:
        return Either(choices)
