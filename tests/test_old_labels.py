"""The rules and conversions that give old text its LUWs, bunsetsu and trees."""

import pytest

from hjtools.core.layers import ROOT
from hjtools.core.sentence import Sentence
from hjtools.grammar.entry import Entry
from recipes import chunk_rules, old_text, oncoj_arcs, tree_labels
from recipes.suw.oncoj_trees import read_poems

NOUN, VERB, AUXILIARY = "名詞-普通名詞-一般", "動詞-一般", "助動詞"
CONTINUATIVE, ATTRIBUTIVE, TERMINAL = "連用形-一般", "連体形-一般", "終止形-一般"
COPULA, YODAN = "文語助動詞-ナリ-断定", "文語四段-ハ行"


def words(pos, forms, ctype="", cform="", goshu="和"):
    """`forms` are each a spelling, or `spelling:lemma`."""
    pairs = (form.split(":") for form in forms.split())
    return {p[0]: Entry(p[0], pos, ctype, cform, lemma=p[-1], goshu=goshu) for p in pairs}


WORDS = {
    **words(NOUN, "花 心 際 わざ 旅寝 道 歌 きみ やど うめ ゆき"),
    **words(NOUN, "甲乙 丙丁 対面", goshu="漢"),
    **words("名詞-普通名詞-形状詞可能", "あはれ"),
    **words("名詞-普通名詞-助数詞可能", "年 月"),
    **words("名詞-数詞", "五 四"),
    **words("名詞-固有名詞-人名-姓", "在原"),
    **words("名詞-固有名詞-人名-名", "業平"),
    **words("代名詞", "こ わ"),
    **words("接頭辞", "御"),
    **words("接尾辞-名詞的-一般", "ども:共 ごと さ"),
    **words("形容詞-一般", "はかな", "文語形容詞-ク", "語幹-一般"),
    **words(VERB, "思ひ 出で 言ひ し:為る よつ:因る ふり さき", YODAN, CONTINUATIVE),
    **words(VERB, "急が あら:有る さら:然る", YODAN, "未然形-一般"),
    **words(VERB, "さる 見る", YODAN, ATTRIBUTIVE),
    **words(VERB, "たまふ:給う ござる:御座る あり:有る まつ ちる", YODAN, TERMINAL),
    **words(AUXILIARY, "せ:せる で:だ", "文語下二段-サ行", CONTINUATIVE),
    **words(AUXILIARY, "なり", COPULA, TERMINAL),
    **words(AUXILIARY, "ず けり 可", "文語助動詞-ズ", TERMINAL),
    **words("助詞-格助詞", "の が を に と"),
    **words("助詞-係助詞", "は も"),
    **words("助詞-接続助詞", "て ば"),
    **words("補助記号-読点", "、"),
    **words("補助記号-括弧開", "「"),
    **words("補助記号-括弧閉", "」"),
}


def sentence_of(text):
    forms = text.translate(str.maketrans("+|?", "   ")).split()
    return Sentence([WORDS[form].token(form) for form in forms])


def shown(sentence, period):
    signs = {"J": "+", "L": " ", "B": " | ", "?": "?"}
    marks = chunk_rules.marks_by_rule(list(map(Entry.of, sentence.tokens)), period)
    return "".join(signs[m] + w.form for m, w in zip(marks, sentence.tokens, strict=True))[3:]


def arcs(sentence):
    forms = [word.form for word in sentence.tokens]
    return " ".join(
        f"{form}>{'' if head == ROOT else forms[head]}:{relation}"
        for form, head, relation in zip(forms, *sentence.tree, strict=True)
    )


@pytest.mark.parametrize(
    "text",
    [
        "思ひ+出で+たまふ",
        "思ひ 、 | 出で て",
        "思ひ も | 出で ず",
        "急が+せ+たまふ",
        "急が せ て",
        "対面+し+たまふ",
        "さる | わざ | し て",
        "際 に は | あら ず",
        "こ の | 花 は | あはれ なり",
        "御+歌+ども",
        "見る ごと に",
        "心 | あり",
        "在原+業平",
        "五+年 四+月",
        "花 を | 「 あはれ 」 と | 言ひ けり",
        "花 に | よつ て",
        "甲乙?丙丁",
    ],
)
def test_the_classical_rules(text):
    assert shown(sentence_of(text), "heian") == text


@pytest.mark.parametrize(
    ("period", "text", "pos"),
    [
        ("muromachi", "花 で+ござる", [NOUN, AUXILIARY]),
        ("muromachi", "言ひ て+ござる", [VERB, AUXILIARY]),
        ("muromachi", "花 で は | ござる", [NOUN, AUXILIARY, "助詞-係助詞", VERB]),
        ("muromachi", "花 に+よつ+て", [NOUN, "助詞-格助詞"]),
        ("muromachi", "見る に+よつ+て", [VERB, "助詞-接続助詞"]),
        ("muromachi", "さら+ば | 見る", ["接続詞", VERB]),
        ("heian", "花 で | ござる", [NOUN, AUXILIARY, VERB]),
        ("meiji", "甲乙+丙丁", [NOUN]),
        ("heian", "あはれ なり", ["形状詞-一般", AUXILIARY]),
        ("heian", "あはれ と", [NOUN, "助詞-格助詞"]),
        ("heian", "在原+業平", ["名詞-固有名詞-人名-一般"]),
        ("heian", "五+年", ["名詞-数詞"]),
        ("heian", "対面+し", [VERB]),
    ],
)
def test_compounds_and_parts_of_speech(period, text, pos):
    sentence = sentence_of(text)
    assert shown(sentence, period) == text
    assert [luw.pos for luw in chunk_rules.chunked(sentence, period).luws] == pos


def test_what_the_rules_cannot_decide_stays_unlabelled():
    sentence = chunk_rules.chunked(sentence_of("甲乙 丙丁 を 見る"))
    assert not sentence.luws
    assert sentence.partial.luw == ["B", "", "B", "B"]
    assert sentence.partial.luw_pos == ["", "", "助詞-格助詞", VERB]


@pytest.mark.parametrize(
    ("text", "row", "tree"),
    [
        ("歌 言ひ たまふ けり", "1>2o 5.2>0r", "歌>言ひ:obj 言ひ>:root たまふ>言ひ:aux けり>言ひ:aux"),
        ("見る 花 を", "2>0r 1.1>1o", "見る>:root 花>見る:obj を>花:case"),
        ("御 歌 なり 、", "2.2.1>0r", "御>歌:compound 歌>:root なり>歌:cop 、>歌:punct"),
        ("言ひ て ござる", "2.4>0r", "言ひ>:root て>言ひ:mark ござる>て:fixed"),
        ("はかな さ", "4>0r", "はかな>:root さ>はかな:mark"),
        ("可 見る", "3>0r", "可>見る:aux 見る>:root"),
    ],
)  # fmt: skip
def test_a_row_of_labels_becomes_a_tree(text, row, tree):
    assert arcs(tree_labels.labelled(sentence_of(text), row)) == tree


@pytest.mark.parametrize("row", ["1>2n 2>0r", "2>0r"])
def test_labels_that_do_not_fit_the_words_are_not_used(row):
    assert tree_labels.labelled(sentence_of("見る 花"), row) is None


def test_a_manuscript_keeps_the_tree_of_the_punctuated_sentence():
    full = tree_labels.labelled(
        sentence_of("「 花 が 、 ちる 」 と 言ひ"), "1.1.1.1>2n 2.1.1>3c 2>0r"
    )
    bare = old_text.without_punctuation(full, is_voiced=False)
    assert arcs(bare) == "花>ちる:nsubj か>花:case ちる>言ひ:ccomp と>ちる:case 言ひ>:root"
    assert [bunsetsu.form for bunsetsu in bare.bunsetsu] == ["花か", "ちると", "言ひ"]


@pytest.mark.parametrize(
    ("text", "brackets", "between_bunsetsu"),
    [
        (
            "わ が やど の うめ ちる",
            "(IP-MAT (NP-SBJ (PP (NP (PRO-N wa)) (P-CASE-GEN ga))"
            " (PP (NP (N yadwo)) (P-CASE-GEN no)) (N ume)) (VB-ADC tiru))",
            "わ>やど:nmod やど>うめ:nmod うめ>ちる:nsubj ちる>:root",
        ),
        (
            "ちる まつ きみ を",
            "(multi-sentence (IP-MAT (VB-ADC tiru))"
            " (IP-MAT (VB-ADC matu) (PP-OB1 (NP (N kimi)) (P-CASE-ACC wo))))",
            "ちる>まつ:parataxis まつ>:root きみ>まつ:obj",
        ),
        (
            "ゆき ふり さき ちる",
            "(IP-MAT (IP-ADV (NP-SBJ (N yuki)) (VB-INF puri)) (VB (VB-STM saki) (VB-ADC tiru)))",
            "ゆき>ふり:nsubj ふり>さき:advcl さき>:root",
        ),
    ],
    ids=["genitives", "two sentences and inversion", "a clause ends between verbs"],
)
def test_oncojs_phrases_become_arcs(text, brackets, between_bunsetsu):
    [poem] = read_poems(f"( {brackets} (ID X))")
    sentence = oncoj_arcs.with_arcs(sentence_of(text), poem.tree, list(map(len, text.split())))
    found = [arc for arc in arcs(sentence).split() if not arc.endswith(("case", "compound"))]
    assert " ".join(found) == between_bunsetsu
