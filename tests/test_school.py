"""品詞分解. The rules are tested on given short units, so that no model's error can hide theirs."""

import os
import pty
import re
import subprocess

import pytest
from helpers import GOLD, environment, failure, parse, run, write

from bench import school as bench
from hjtools import UsageError, school_grammar
from hjtools.core.layers import Luw, Tree
from hjtools.core.sentence import Sentence
from hjtools.core.token import Token
from hjtools.io.columns import width
from hjtools.view import handout, page, school

TAGS = {
    "名": "名詞-普通名詞-一般",
    "サ名": "名詞-普通名詞-サ変可能",
    "形状": "形状詞-一般",
    "タリ": "形状詞-タリ",
    **{kind: f"助詞-{kind}助詞" for kind in ("格", "係", "接続", "終")},
    "カ四": "動詞-一般-文語四段-カ行",
    "ハ四": "動詞-一般-文語四段-ハ行",
    "ラ四": "動詞-一般-文語四段-ラ行",
    "ハ下二": "動詞-一般-文語下二段-ハ行",
    "ヤ下二": "動詞-一般-文語下二段-ヤ行",
    "ラ変": "動詞-一般-文語ラ行変格",
    "サ変": "動詞-一般-文語サ行変格",
    "五段": "動詞-一般-五段-カ行",
    "ク": "形容詞-一般-文語形容詞-ク",
    "メク": "接尾辞-動詞的-文語四段-カ行",
    "ル": "助動詞-文語下二段-ラ行",
    "ス": "助動詞-文語下二段-サ行",
    "断定": "助動詞-文語助動詞-ナリ-断定",
    "伝聞": "助動詞-文語助動詞-ナリ-伝聞",
    **{name: f"助動詞-文語助動詞-{name}" for name in "ム ズ ヌ リ キ ケリ ベシ マシ メリ".split()},
}
MARKS = {"。": "句点", "、": "読点", "「": "括弧開", "」": "括弧閉"}
PARTICLES = {"格": "が の を に と をば", "係": "は も ぞ なむ や か こそ", "接続": "て ば ど"}
READINGS = {"咲く": "サク", "思う": "オモウ", "有る": "アル", "為る": "スル", "給える": "タマエル"}


def token(item):
    """From `form/tag/lemma/cform`. Punctuation and particles need only their form."""
    form, tag, lemma, cform = [*item.split("/"), "", "", ""][:4]
    if form in MARKS:
        return Token(form, form, xpos=f"補助記号-{MARKS[form]}")
    tag = tag or next((kind for kind, forms in PARTICLES.items() if form in forms.split()), "名")
    lemma = lemma or form
    if re.match("未然|連用|終止|連体|已然|命令", cform):
        cform = f"{cform[:2]}形{cform[2:] or '-一般'}"
    return Token(form, lemma, xpos=TAGS.get(tag, tag), cform=cform, reading=READINGS.get(lemma, ""))


def sentence(text, **layers):
    return Sentence(list(map(token, text.split())), **layers)


def words(text, **layers):
    [(_, result)] = school_grammar(sentence(text, **layers))
    return result


def word(text, form):
    return next(word for word in words(text) if word.form == form)


SAKA, SAKI, SAKU = "咲か/カ四/咲く/未然", "咲き/カ四/咲く/連用", "咲く/カ四/咲く/終止"
OMOHI, ARA, KERU = "思ひ/ハ四/思う/連用", "あら/ラ変/有る/未然", "ける/ケリ/けり/連体"
TAMAFU = "たまふ/ハ四/給う/終止"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("静か/形状 なる/断定/なり/連体 山", "静かなる:形容動詞 山:名詞"),
        ("山 なり/断定/なり/終止", "山:名詞 なり:助動詞"),
        ("堂々/タリ と", "堂々と:形容動詞"),
        ("御/接頭辞 文 ども/接尾辞-名詞的-一般", "御文ども:名詞"),
        ("春 めき/メク/めく/連用", "春めき:動詞"),
        ("清/ク/清い/語幹 げ/接尾辞-形状詞的/気 に/断定/なり/連用", "清げに:形容動詞"),
        (f"{OMOHI} やり/ラ四/遣る/連用 {TAMAFU}", "思ひやり:動詞 たまふ:動詞"),
        ("対面/サ名 す/サ変/為る/終止", "対面す:動詞"),
        ("親 の 対面/サ名 す/サ変/為る/終止", "親:名詞 の:格助詞 対面:名詞 す:動詞"),
        (f"{OMOHI} まゐら/ラ四/参る/未然 せ/ス/せる/連用", "思ひ:動詞 まゐらせ:動詞"),
        ("さめざめ/副詞 と", "さめざめと:副詞"),
        ("三/名詞-数詞 所", "三所:名詞"),
        ("名 をば", "名:名詞 を:格助詞 ば:係助詞"),
        (f"その/連体詞 花 {SAKU}", "そ:代名詞 の:格助詞 花:名詞 咲く:動詞"),
        (f"{SAKA} ず/ズ/ず/連用 し/サ変/為る/連用 て", "咲か:動詞 ず:助動詞 して:接続助詞"),
        (f"花 に は {ARA} ず/ズ/ず/終止", "花:名詞 に:助動詞 は:係助詞 あら:動詞 ず:助動詞"),
        ("咲こう/五段/咲く/意志推量形", "咲こ:動詞 う:助動詞"),
    ],
)
def test_word_sizes(text, expected):
    assert " ".join(f"{word.form}:{word.pos}" for word in words(text)) == expected


def test_no_compound_spans_two_lines_of_a_poem():
    lines = zip(f"花 {SAKI} {OMOHI} 山 川".split(), (5, 7, 5, 7, 7), strict=True)
    [(_, poem)] = school_grammar(Sentence([token(t).replace(pron="ア" * n) for t, n in lines]))
    assert [word.form for word in poem] == ["花", "咲き", "思ひ", "山", "川"]


def test_long_units_decide_compounds():
    text = f"山 桜 {SAKI} {OMOHI}"
    luws = [Luw(start, end, "", "", "", "") for start, end in ((0, 2), (2, 3), (3, 4))]
    assert [word.form for word in words(text)] == ["山", "桜", "咲き思ひ"]
    assert [word.form for word in words(text, luws=luws)] == ["山桜", "咲き", "思ひ"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (OMOHI, "思ふ おもふ ハ行四段活用 連用形"),
        ("咲い/カ四/咲く/連用-イ音便 て", "咲く さく カ行四段活用 連用形 イ音便"),
        ("咲け/カ四/咲く/命令 り/リ/り/終止", "咲く さく カ行四段活用 已然形"),
        (
            "あ/ラ変/有る/連体-撥音便 めり/メリ/めり/終止",
            "あり あり ラ行変格活用 連体形 撥音便（無表記）",
        ),
        (f"{OMOHI} {SAKU}", "思ひ咲く おもひさく カ行四段活用 終止形"),
        ("ほのか/形状 に/断定/なり/連用-ニ", "ほのかなり ほのかなり ナリ活用 連用形"),
        ("れ/ル/れる/連用", "る る 下二段型 連用形"),
    ],
)
def test_conjugation(text, expected):
    first = words(text)[0]
    fields = first.headword, first.kana, first.conjugation, first.inflection, first.sound_change
    assert " ".join(fields).strip() == expected


@pytest.mark.parametrize(
    ("text", "form", "expected"),
    [
        (f"{SAKA} む/ム/む/終止 。", "む", "推量 意志 適当 勧誘"),
        (f"{SAKA} む/ム/む/連体 花 、", "む", "仮定 婉曲"),
        (f"{SAKU} べし/ベシ/べし/終止", "べし", "推量 意志 可能 当然 命令 適当"),
        (f"{SAKA} る/ル/れる/終止", "る", "受身 尊敬 自発 可能"),
        (f"{SAKA} れ/ル/れる/連用 {TAMAFU}", "れ", "受身 自発"),
        (f"{SAKA} す/ス/せる/終止", "す", "使役"),
        (f"{SAKA} せ/ス/せる/連用 {TAMAFU}", "せ", "使役 尊敬"),
        (f"{SAKI} ぬ/ヌ/ぬ/終止 べし/ベシ/べし/終止", "ぬ", "強意"),
        ("絶え/ヤ下二/絶える/未然 ぬ/ズ/ず/連体 。", "ぬ", "完了"),
        ("水 ぞ 絶え/ヤ下二/絶える/未然 ぬ/ズ/ず/連体 。", "ぬ", "打消"),
        (f"{SAKU} なり/伝聞/なり/終止", "なり", "伝聞 推定"),
        (f"{SAKI} けり/ケリ/けり/終止 。", "けり", "過去"),
        (f"「 {SAKI} けり/ケリ/けり/終止 。 」", "けり", "過去 詠嘆"),
        (f"{SAKI} せ/キ/き/未然 ば {ARA} まし/マシ/まし/終止", "まし", "反実仮想"),
        ("花 の やう/名/様 に/断定/なり/連用-ニ", "やうに", "比況 例示 様子 婉曲"),
        (f"{SAKI} ぬ/助動詞", "ぬ", ""),
        (f"{SAKA} ば", "ば", "順接の仮定条件"),
    ],
)
def test_meanings_are_struck_out_only_by_rule(text, form, expected):
    assert " ".join(word(text, form).meanings) == expected


def test_a_speech_goes_on_over_sentences():
    texts = ["「 花 。", f"{SAKI} けり/ケリ/けり/終止 。 」", f"{SAKI} けり/ケリ/けり/終止 。"]
    _, spoken, told = school_grammar(map(sentence, texts))
    assert (spoken.words[1].meanings, told.words[1].meanings) == (("過去", "詠嘆"), ("過去",))


@pytest.mark.parametrize(
    ("text", "kinds", "note"),
    [
        (f"{OMOHI} {TAMAFU}", "尊敬", "補助動詞"),
        (f"{OMOHI} たまふる/ハ下二/給える/連体", "謙譲", "補助動詞"),
        (f"禄 を {TAMAFU}", "尊敬", ""),
        (f"{OMOHI} はべり/ラ変/侍る/終止", "丁寧", "補助動詞"),
        ("宮 に はべり/ラ変/侍る/終止", "謙譲 丁寧", ""),
        (f"{OMOHI} きこゆ/ヤ下二/聞こえる/終止", "謙譲", "補助動詞"),
        ("声 きこゆ/ヤ下二/聞こえる/終止", "謙譲 敬語でない", ""),
        (SAKU, "", ""),
    ],
)
def test_honorifics(text, kinds, note):
    last = words(text)[-1]
    assert (" ".join(last.honorifics), last.note) == (kinds, note)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"花 ぞ {SAKI} {KERU} 。", "ぞ係り（→ける） ける結び（←ぞ）"),
        (f"花 なむ 「 {SAKU} 」 と {OMOHI} {KERU} 。", "なむ係り（→ける） ける結び（←なむ）"),
        (f"花 ぞ {SAKI} {KERU} 山 に {SAKU} 。", "ぞ係り（→咲く） 咲く結び（←ぞ）"),
        (f"「 花 こそ 」 と {OMOHI} けれ/ケリ/けり/已然 。", "こそ係り（結びの省略）"),
        (f"花 なむ {SAKI} けれ/ケリ/けり/已然 ば 、 {SAKU} 。", "なむ係り（結びの流れ）"),
        (f"花 に や 、 {OMOHI} {KERU} 。", "や係り（結びの省略）"),
        (f"{SAKU} や と {OMOHI} {KERU} 。", "や文末用法"),
    ],
)
def test_kakari_musubi(text, expected):
    assert " ".join(word.form + word.musubi for word in words(text) if word.musubi) == expected


def test_the_musubi_has_the_form_that_its_particle_demands():
    assert word(f"花 ぞ {SAKU} 。", "咲く").inflection == "連体形"
    assert word("花 こそ 咲け/カ四/咲く/命令 。", "咲け").inflection == "已然形"


def test_the_tree_chooses_between_predicates():
    text = f"花 ぞ {SAKU} 、 {OMOHI} {KERU} 。"
    tree = Tree([4, 0, 4, 2, -1, 4, 4], ["dep"] * 7)
    assert words(text)[1].musubi == "係り（→咲く）"
    assert words(text, tree=tree)[1].musubi == "係り（→ける）"


def test_no_character_is_lost():
    for analysed, result in school_grammar(parse(GOLD)):
        assert "".join(w.form for w in result) == "".join(t.form for t in analysed.tokens)


def test_text_stays_text():
    analysed = list(school_grammar(sentence("=1+1 <img> \x1b[2J")))
    assert "".join(school.tsv(analysed)).split("\n")[1].startswith("1\t'=1+1\t'=1+1\t")
    assert "<img" not in "".join(handout.write(analysed))
    assert "\x1b" not in "".join(school.columns(analysed))


def test_the_command(tmp_path):
    table = run("hj-suw --model heian | hj-view --school", "花ぞ咲きける。")
    header, *rows = (line.split("\t") for line in table.splitlines())
    last = dict(zip(header, rows[-2], strict=True))
    assert (last["基本形"], last["活用形"], last["係り結び"]) == ("けり", "連体形", "結び（←ぞ）")
    run("hj-view --school -o sheet.html", GOLD, cwd=tmp_path)
    assert (tmp_path / "sheet.html").read_text("utf-8") == run("hj-view --school --html", GOLD)
    assert "choose one of" in failure("hj-view --school --freq", GOLD, status=2)
    assert "run hj-suw" in failure("hj-view --school", write([Sentence([Token("花")])]))


def test_a_terminal_gets_columns():
    reader, screen = pty.openpty()
    text = write([sentence(f"山桜 ぞ {SAKU} 。")]).encode()
    subprocess.run(
        ["hj-view", "--school"], input=text, stdout=screen, env=environment(), check=True
    )
    lines = os.read(reader, 4096).decode().splitlines()[1:5]
    os.close(reader)
    os.close(screen)
    names = ("品詞", "名詞", "係助詞", "動詞")
    assert len({width(line.partition(n)[0]) for line, n in zip(lines, names, strict=True)}) == 1


def test_the_api_refuses_text():
    with pytest.raises(UsageError, match="takes sentences"):
        school_grammar("花")


def test_a_drawing_can_break_between_bunsetsu():
    first = parse(GOLD)[0]
    assert "".join(page.write([first])).count("<svg") == len(first.bunsetsu) > 1


def test_scores_worked_out_on_paper():
    items = "花/名/はな ※/格助/の 思ひ/ハ四-未:思ふ:おもふ/おもひ 山/名/やま 桜/名/さくら"
    gold = list(map(bench.gold_word, items.split()))
    ours = words(f"花/副詞 {OMOHI} 山桜")
    pairs = bench.aligned(gold, lambda word: word.written, ours)
    assert bench.scores(pairs, len(ours)) == ["4", "57.1", "28.6", "50.0", "100.0", "0.0", "100.0"]
