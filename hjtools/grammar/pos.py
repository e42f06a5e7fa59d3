"""UniDic parts of speech, as UD Japanese writes them in XPOS."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import lru_cache
from operator import attrgetter, eq

from hjtools.core.errors import OnError, stop
from hjtools.core.sentence import Sentence
from hjtools.core.token import Token

_CONJUGATING = re.compile(
    r"((?:動詞|形容詞)-(?:一般|非自立可能)|助動詞|接尾辞-(?:動詞|形容詞)的)(?:-(.+))?"
)
# Tags that IPADIC or JUMAN has and UniDic does not.
_OTHER_TAGSET = re.compile(
    r"名詞-(?!普通名詞-|固有名詞|数詞|助動詞語幹)|名詞-固有名詞-(地域|組織)|(動詞|形容詞)-(自立|非自立$|接尾)"
    r"|記号-(句点|読点|括弧)|助詞-(連体化|格助詞-)|副詞-|接頭詞|特殊|判定詞|指示詞"
)
UNIDIC_POS = frozenset(
    """
    名詞-普通名詞-一般 名詞-普通名詞-サ変可能 名詞-普通名詞-形状詞可能 名詞-普通名詞-サ変形状詞可能
    名詞-普通名詞-副詞可能 名詞-普通名詞-助数詞可能 名詞-固有名詞-一般 名詞-固有名詞-人名-一般
    名詞-固有名詞-人名-姓 名詞-固有名詞-人名-名 名詞-固有名詞-地名-一般 名詞-固有名詞-地名-国
    名詞-数詞 名詞-助動詞語幹 代名詞 形状詞-一般 形状詞-タリ 形状詞-助動詞語幹 連体詞 副詞 接続詞
    感動詞-一般 感動詞-フィラー 動詞-一般 動詞-非自立可能 形容詞-一般 形容詞-非自立可能 助動詞
    助詞-格助詞 助詞-副助詞 助詞-係助詞 助詞-接続助詞 助詞-終助詞 助詞-準体助詞 接頭辞
    接尾辞-名詞的-一般 接尾辞-名詞的-サ変可能 接尾辞-名詞的-副詞可能 接尾辞-名詞的-助数詞
    接尾辞-形状詞的 接尾辞-動詞的 接尾辞-形容詞的 記号-一般 記号-文字 補助記号-一般 補助記号-句点
    補助記号-読点 補助記号-括弧開 補助記号-括弧閉 補助記号-ＡＡ-一般 補助記号-ＡＡ-顔文字 空白
    """.split()
)
_OLDER_POS = {"接尾辞-名詞的-形状詞可能", "接尾辞-名詞的-サ変形状詞可能", "名詞-固有名詞-組織名"}
_OTHER_CLASSES = ("歌詞", "数詞", "接頭詞", "接尾詞", "判定詞", "指示詞")
_CLASSES = frozenset(pos.partition("-")[0] for pos in UNIDIC_POS)
_CFORMS = (
    "語幹 未然形 意志推量形 連用形 終止形 連体形 仮定形 已然形 命令形 ク語法 基本形 ミ語法".split()
)
_XPOS = attrgetter("xpos")
FUNCTION_POS = ("助詞", "助動詞", "形状詞-助動詞語幹", "名詞-助動詞語幹")


@lru_cache(4096)
def split_xpos(xpos: str) -> tuple[str, str]:
    """The part of speech and the conjugation type, which is empty for most words."""
    xpos = "-".join(level for level in re.split("[-,]", xpos) if level not in ("*", ""))
    match = _CONJUGATING.fullmatch(xpos)
    return (match[1], match[2] or "") if match else (xpos, "")


def join_xpos(pos: str, ctype: str) -> str:
    return f"{pos}-{ctype}" if ctype else pos


def is_unidic(xpos: str) -> bool:
    return not xpos.isascii() and not _OTHER_TAGSET.match(split_xpos(xpos)[0])


def _nearest(name: str, names: Iterable[str]) -> str:
    return get_close_matches(name, sorted(names), 1, cutoff=0)[0]


def _is_one_character_off(name: str, names: Iterable[str]) -> bool:
    return any(
        len(other) == len(name) > 1 and list(map(eq, name, other)).count(False) == 1
        for other in names
    )


@lru_cache(4096)
def misspelling(xpos: str, cform: str = "") -> str:
    """What is wrong with tags that look like mistyped UniDic, or an empty string.

    Corpora add classes of their own, such as 言いよどみ, and other tagsets are not mistyped.
    """
    pos, form = split_xpos(xpos)[0], cform.partition("-")[0]
    word_class = pos.partition("-")[0]
    if word_class in _CLASSES:
        is_known = any(f"{known}-".startswith(f"{pos}-") for known in UNIDIC_POS | _OLDER_POS)
        is_mistyped = not is_known and is_unidic(xpos)
    elif word_class in _OTHER_CLASSES:
        is_mistyped = False
    else:
        is_mistyped = _is_one_character_off(word_class, _CLASSES)
    if is_mistyped:
        return f"{pos} is not a UniDic part of speech: the nearest is {_nearest(pos, UNIDIC_POS)}"
    if form not in _CFORMS and _is_one_character_off(form, _CFORMS):
        return f"{cform} is not a conjugation form: the nearest is {_nearest(form, _CFORMS)}"
    return ""


def _fault(token: Token) -> str:
    if token.xpos == "_":
        return f"{token.form!r} has no XPOS: run hj-suw on the text first"
    if not is_unidic(token.xpos):
        found = f"the XPOS {token.xpos}, which is not UniDic's"
        return f"{token.form!r} has {found}: run hj-suw on the text first"
    return misspelling(token.xpos)


def with_suws(sentences: Iterable[Sentence], on_error: OnError = stop) -> Iterator[Sentence]:
    """Refuse words that a model would misread: it knows UniDic's units and tags only."""
    sound: set[str] = set()
    for sentence in sentences:
        if not sound.issuperset(map(_XPOS, sentence.tokens)):
            faults = (_fault(token) for token in sentence.tokens if token.xpos not in sound)
            if fault := next(filter(None, faults), ""):
                on_error(sentence.error(fault))
                continue
            sound.update(map(_XPOS, sentence.tokens))
        yield sentence
