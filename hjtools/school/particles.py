"""The meanings of classical particles. Case particles have too many to be worth listing."""

from collections.abc import Sequence

from hjtools.school.word import SchoolWord, at

_MEANINGS = {
    "係助詞": {
        **dict.fromkeys(("ぞ", "なむ", "こそ"), "強意"),
        **dict.fromkeys(("や", "か"), "疑問 反語"),
    },
    "接続助詞": {
        **dict.fromkeys(("ど", "ども"), "逆接の確定条件"),
        **dict.fromkeys(("ものの", "ものから", "ものを"), "逆接"),
        **dict.fromkeys(("て", "して"), "単純接続"),
        **dict.fromkeys(("に", "を"), "順接 逆接 単純接続"),
        "とも": "逆接の仮定条件",
        "で": "打消接続",
        "つつ": "反復 継続 並行",
        "ながら": "並行 継続 逆接",
    },
    "副助詞": {
        **dict.fromkeys(("し", "しも"), "強意"),
        "だに": "類推 最小限の願望",
        "すら": "類推",
        "さへ": "添加",
        "のみ": "限定 強意",
        "ばかり": "程度 限定",
        "まで": "限度 程度",
        "など": "例示 婉曲 引用",
    },
    "終助詞": {
        **dict.fromkeys(("かな", "かも", "も", "ものを"), "詠嘆"),
        **dict.fromkeys(("ばや", "てしがな", "にしがな", "てしか", "にしか"), "自己の願望"),
        **dict.fromkeys(("もがな", "もが", "がな", "もがも"), "願望"),
        "なむ": "他への願望",
        "そ": "禁止",
        "な": "禁止 詠嘆",
        "かし": "念押し",
    },
    "間投助詞": {"や": "詠嘆 呼びかけ", "よ": "詠嘆 呼びかけ", "を": "詠嘆 強意"},
}
_CONDITIONS = {"未然形": "順接の仮定条件", "已然形": "順接の確定条件"}


def meanings(words: Sequence[SchoolWord], i: int) -> tuple[str, ...]:
    before, word = at(words, i - 1), words[i]
    found = _MEANINGS.get(word.pos, {}).get(word.headword, "")
    if word.pos == "接続助詞" and word.headword == "ば":
        found = _CONDITIONS.get(before.inflection, "")
    elif found == "禁止 詠嘆" and not (before.pos == "動詞" or before.conjugation == "下二段型"):
        found = "詠嘆"  # only an action can be forbidden
    return tuple(found.split())
