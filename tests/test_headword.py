import pytest

from hjtools.core.token import Token
from hjtools.grammar.headword import headword


@pytest.mark.parametrize(
    "row",
    [
        "思う オモウ 動詞-一般-文語四段-ハ行 思ふ おもふ",
        "有る アル 動詞-非自立可能-文語ラ行変格 有り あり",
        "給える タマエル 動詞-非自立可能-文語下二段-ハ行 給ふ たまふ",
        "過ぎる スギル 動詞-一般-文語上二段-ガ行 過ぐ すぐ",
        "美しい ウツクシイ 形容詞-一般-文語形容詞-シク 美し うつくし",
        "無い ナイ 形容詞-非自立可能-文語形容詞-ク 無し なし",
        "経る ヘル 動詞-一般-文語下二段-ハ行 経 ふ",
        "来る クル 動詞-非自立可能-文語カ行変格 来 く",
        "為る スル 動詞-非自立可能-文語サ行変格 す す",
        "居る イル 動詞-非自立可能-文語上一段-ワ行 居る ゐる",
        "恥じる ハジル 動詞-一般-文語上二段-ダ行 恥づ はづ",
        "られる ラレル 助動詞-文語下二段-ラ行 らる らる",
        "けり ケリ 助動詞-文語助動詞-ケリ けり けり",
        "思う オモウ 動詞-一般-五段-ワア行 思う おもう",
    ],
)
def test_headword(row):
    lemma, reading, xpos, spelling, kana = row.split()
    assert headword(Token("x", lemma, xpos=xpos, reading=reading)) == (spelling, kana)
