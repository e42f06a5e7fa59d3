"""UniDic parts of speech, as UD Japanese writes them in XPOS."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import attrgetter

from hjtools.core.errors import OnError, stop
from hjtools.core.sentence import Sentence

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
_XPOS = attrgetter("xpos")
FUNCTION_POS = ("助詞", "助動詞", "形状詞-助動詞語幹", "名詞-助動詞語幹")
SYMBOL_POS = ("補助記号", "空白")


@lru_cache(4096)
def split_xpos(xpos: str) -> tuple[str, str]:
    """The part of speech and the conjugation type, which is empty for most words."""
    xpos = "-".join(level for level in re.split("[-,]", xpos) if level not in ("*", ""))
    match = _CONJUGATING.fullmatch(xpos)
    return (match[1], match[2] or "") if match else (xpos, "")


def join_xpos(pos: str, ctype: str) -> str:
    return f"{pos}-{ctype}" if ctype else pos


@lru_cache(4096)
def is_unidic(xpos: str) -> bool:
    return not xpos.isascii() and not _OTHER_TAGSET.match(split_xpos(xpos)[0])


def with_suws(sentences: Iterable[Sentence], on_error: OnError = stop) -> Iterator[Sentence]:
    """Refuse words that a model would misread: it knows UniDic's units and tags only."""
    for sentence in sentences:
        if all(map(is_unidic, map(_XPOS, sentence.words))):
            yield sentence
            continue
        word = next(word for word in sentence.words if not is_unidic(word.xpos))
        found = "no XPOS" if word.xpos == "_" else f"the XPOS {word.xpos}, which is not UniDic's"
        on_error(sentence.error(f"{word.form!r} has {found}: run hj-suw on the text first"))
