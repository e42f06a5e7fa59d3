"""hj-grep, its query language, and the names under which it finds a word."""

import re

import pytest
from helpers import GOLD, SAMPLES, conllu, failure, parse, run, shell
from hypothesis import given
from hypothesis import strategies as st

import hjtools
from hjtools import Query
from hjtools.core.sentence import Sentence
from hjtools.core.token import Token

WORDS = {
    "思ひ": "思う オモウ 動詞-一般-文語四段-ハ行 連用形-一般",
    "おもへ": "思う オモウ 動詞-一般-文語四段-ハ行 已然形-一般",
    "思っ": "思う オモウ 動詞-一般-五段-ワア行 連用形-促音便",
    "あら": "有る アル 動詞-非自立可能-文語ラ行変格 未然形-一般",
    "たまふる": "給える タマエル 動詞-非自立可能-文語下二段-ハ行 連体形-一般",
    "給は": "給う タマウ 動詞-非自立可能-文語四段-ハ行 未然形-一般",
    "あひ": "会う アウ 動詞-一般-文語四段-ハ行 連用形-一般",
    "出で": "出でる イデル 動詞-一般-文語下二段-ダ行 連用形-一般",
    "折り": "折る オル 動詞-一般-文語四段-ラ行 連用形-一般",
    "織り": "織る オル 動詞-一般-文語四段-ラ行 連用形-一般",
    "過ぐる": "過ぎる スギル 動詞-一般-文語上二段-ガ行 連体形-一般",
    "過ぎれ": "過ぎる スギル 動詞-一般-上一段-ガ行 仮定形-一般",
    "立つる": "立てる タテル 動詞-一般-文語下二段-タ行 連体形-一般",
    "立てれ": "立てる タテル 動詞-一般-下一段-タ行 終止形-一般",
    "候ふ": "侍う サブラウ 動詞-非自立可能-文語四段-ハ行 終止形-一般",
    "こころうき": "心憂い ココロウイ 形容詞-一般-文語形容詞-ク 連体形-一般",
    "らむ": "らむ ラム 助動詞-文語助動詞-ラム 連体形-一般",
    "宇治": "ウジ ウジ 名詞-固有名詞-地名-一般",
    "うぢ": "ウジ ウジ 名詞-固有名詞-地名-一般",
    "来": "来る クル 動詞-非自立可能-文語カ行変格 連用形-一般",
    "顔": "顔 カオ 名詞-普通名詞-一般",
    "鼇頭": "鼇頭 ゴウトウ 名詞-普通名詞-一般",
    "静か": "静か シズカ 形状詞-一般",
    "に": "なり ナリ 助動詞-文語助動詞-ナリ-断定 連用形-ニ",
    "ぬ": "ず ズ 助動詞-文語助動詞-ズ 連体形-一般",
}


def token(form):
    lemma, reading, xpos, cform = [*WORDS[form].split(), ""][:4]
    return Token(form, lemma, xpos=xpos, reading=reading, cform=cform)


def sentence(forms):
    return Sentence(list(map(token, forms.split())))


def found(query, sentences, unit="suw"):
    return " ".join(hit.text for hit in Query(query, unit)(sentences))


def rows(text):
    return [line.split("\t") for line in text.splitlines()]


@pytest.mark.parametrize(
    ("names", "hits"),
    [
        ("思う 思ふ おもふ おもう オモウ ｵﾓｳ", "思ひ おもへ 思っ"),
        ("有る あり 有り 在り", "あら"),
        ("たまふ 給ふ", "たまふる 給は"),
        ("給う", "給は"),
        ("給える", "たまふる"),
        ("会ふ 逢ふ 會ふ あふ", "あひ"),
        ("をる", "折り"),
        ("おる", "折り 織り"),
        ("く 来 來", "来"),
        ("かほ かお", "顔"),
        ("がうとう", "鼇頭"),  # no text that we have spells it in kana
        ("過ぐ すぐ 過ぎる", "過ぐる 過ぎれ"),
        ("心憂し 心うし こころ憂し", "こころうき"),
        ("らむ らん", "らむ"),
        ("宇治 ウジ うぢ", "宇治 うぢ"),
        ("ず", "ぬ"),
        ("ぬ 思ひ 心し", ""),
    ],
)
def test_a_word_is_found_under_each_of_its_names(names, hits):
    text = sentence(" ".join(WORDS))
    for name in names.split():
        assert found(name, text) == found(f'[lemma="{name}"]', text) == hits, name


def test_a_bare_word_may_be_two_short_units():
    text = sentence("静か に 思ひ 出で 顔 に おもへ 出で")
    assert found("思ひ出づ", text) == found("おもひいづ", text) == "思ひ出で"
    assert found("しづかなり", text) == found("静かなり", text) == "静かに"
    assert found("顔なり", text) == ""


def test_a_word_with_no_reading_is_found_in_kana():
    assert found("おもふ", Sentence([token("思ひ").replace(reading="")])) == "思ひ"


@pytest.mark.parametrize(
    ("query", "hits"),
    [
        ('[lemma="たまふ" & ctype=".*下二段.*"]', "たまふる"),
        ('[ctype="下二段" & lemma!="たまふ"]', "出で 立つる"),
        ('[pos="名詞-普通名詞" | cform="仮定形"]', "過ぎれ 顔 鼇頭"),
        ('[!(pos="動詞|助動詞") & form=".{2}"]', "宇治 うぢ 鼇頭 静か"),
        ('[form==".{2}"]', ""),
        ('[reading="かお"]', "顔"),
        ('[headword="出づ" | kana="く"]', "出で 来"),
        ('"をる|かほ"', "折り 顔"),
        ('[lemma="た.ふ"]', "たまふる 給は"),
        ("<s> []", "思ひ"),
        ("[] </s> within s;", "ぬ"),
        ("［word＝“顔”］　［］｛１，２｝", "顔鼇頭"),
        ("[pos=形状詞] (なり | ず)+ </s>", "静かにぬ"),
    ],
)
def test_conditions(query, hits):
    assert found(query, sentence(" ".join(WORDS))) == hits


PATTERNS = st.recursive(
    st.sampled_from([("a", "a"), ('[form!="a"]', "[^a]"), ("b", "b"), ("[]", "."), ("</s>", "$")]),
    lambda inner: st.one_of(
        st.builds(lambda x, y: (f"{x[0]} {y[0]}", x[1] + y[1]), inner, inner),
        st.builds(lambda x, y: (f"({x[0]}|{y[0]})", f"({x[1]}|{y[1]})"), inner, inner),
        st.builds(
            lambda x, times: (f"({x[0]}){times}", f"({x[1]}){times}"),
            inner,
            st.sampled_from(["?", "*", "+", "{2}", "{0,2}", "{2,}"]),
        ),
    ),
    max_leaves=5,
)


@given(PATTERNS, st.lists(st.text("abc", min_size=1, max_size=7), min_size=1, max_size=4))
def test_each_start_gives_its_shortest_match_within_its_sentence(pattern, texts):
    query, regex = pattern
    expected = [
        (text, start, ends[0])
        for text in texts
        for start in range(len(text))
        if (
            ends := [
                end
                for end in range(start + 1, len(text) + 1)
                if re.compile(f"{regex}(?=.{{{len(text) - end}}}$)").match(text, start)
            ]
        )
    ]
    hits = Query(query)([Sentence(list(map(Token, text))) for text in texts])
    assert [(hit.sentence.text, hit.start, hit.end) for hit in hits] == expected


TREE = conllu(
    "花 名詞 3 nsubj:outer BunsetuBILabel=B",
    "こそ 助詞 1 case BunsetuBILabel=I",
    "咲き 動詞 0 root BunsetuBILabel=B",
    "けれ 助動詞 3 aux BunsetuBILabel=I|CForm=已然形-一般",
)


@pytest.mark.parametrize(
    ("query", "hits"),
    [
        ('[head.form="咲き"]', "花 けれ"),
        ('[head.head.form="咲き"]', "こそ"),
        ('[head.pos!="動詞"]', "こそ 咲き"),
        ('[child.lemma="こそ" & deprel="nsubj"]', "花"),
        ('[lemma="こそ" & bunsetsu_head.cform="已然形"]', "こそ"),
        ('[bunsetsu_head[pos="動詞" & cform="已然形"]]', ""),
        ('[bunsetsu.cform="已然形"]', "咲き けれ"),
    ],
)
def test_trees(query, hits):
    assert found(query, parse(TREE)) == hits


def test_long_units():
    gold = list(hjtools.read(SAMPLES / "gold.conllu"))
    for name in ("さぶらひたまふ", "侍ひ給ふ", "侍い給う"):
        assert found(name, gold, "luw") == "さぶらひたまひ"
    assert (
        found('[deprel="acl" & head.form="中" & cform="連用形"]', gold, "luw") == "さぶらひたまひ"
    )


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ('[lemma="こそ"', 'character 12, [lemma="こそ"▶ : expected ] or & or |'),
        ('[lemma="こそ]', '[lemma=▶"こそ] : this quotation mark is never closed'),
        ('[] [lema="x"]', "[] [▶lema=\"x\"] : no attribute 'lema': the nearest is lemma"),
        ('[haed.pos="x"]', "the nearest is head"),
        ('[pos="動(詞"]', '[pos="動▶(詞"] : missing ), unterminated'),
        ("[]{5,2}", "[]▶{5,2} : the smaller number comes first"),
        ("[]{a}", "[]▶{a} : a repeat is like"),
        ('lemma="x"', "a condition goes in brackets"),
        ("思.*", "思▶.* : a regular expression goes in quotes"),
        ('[lemma="こそ|"]', "a lemma cannot be empty"),
        ("こそ]", "こそ▶] : expected a word or [ or |"),
        ("", "character 1"),
    ],
)
def test_a_bad_query_is_pointed_at(query, message):
    with pytest.raises(hjtools.UsageError, match=re.escape(message)):
        Query(query)


@pytest.mark.parametrize(
    ("query", "forms", "warning"),
    [
        ("立つ", "立つる 立てれ", "leaves out the modern forms of 立てる"),
        ("立つ", "立てれ", "the nearest are 立てる"),
        ("候ふ", "候ふ", "also how the text writes 侍う"),
        ("たまふる", "たまふる", "the nearest are 給える"),
        ("顔に来", "顔 に 来", "search for '顔 なり 来る'"),
        ('[lemma="顔" & goshu="和"]', "顔", 'no word has goshu="和"'),
        ('[pos="動詞" & cform="已然形"]', "顔 思ひ", 'no word has cform="已然形"'),
    ],
)
def test_what_may_have_been_missed_is_said(query, forms, warning):
    search = Query(query)
    list(search(sentence(forms)))
    (said,) = search.warnings()
    assert warning in said


def test_statuses_are_greps():
    assert run("hj-grep --count あり", GOLD) == f"{GOLD.count(chr(9) + '有る' + chr(9))}\n"
    nothing = shell("hj-grep -c 鯨", GOLD)
    assert (nothing.returncode, nothing.stdout, nothing.stderr) == (1, "0\n", "")
    assert "run hj-suw" in failure("hj-grep 花", "花の色\n", status=2)
    assert "run hj-depparse" in failure("hj-grep '鯨 [head.pos=動詞]'", conllu("花 名詞"), status=2)
    assert "incomplete" in shell("hj-grep -s '[' | hj-convert", GOLD).stderr


def test_the_concordance_is_hj_views_and_sentences_go_on_down_a_pipe(tmp_path):
    (tmp_path / "a.conllu").write_text(conllu("月 名詞") + TREE, "utf-8")
    (tmp_path / "b.conllu").write_text(conllu("雪 名詞") + TREE * 2, "utf-8")
    lines = run("hj-grep --context 4 咲き a.conllu b.conllu", cwd=tmp_path)
    assert lines == run("hj-view --context 4 --kwic 咲き a.conllu b.conllu", cwd=tmp_path)
    assert [(*row[5:8], row[-1]) for row in rows(lines)[1:]] == [
        ("月花こそ", "咲き", "けれ", "a"),
        ("雪花こそ", "咲き", "けれ花こ", "b"),
        ("れ花こそ", "咲き", "けれ", "b"),
    ]
    pipe = "hj-grep -s こそ a.conllu b.conllu | hj-grep --by work,pos,after.form,head.form '花 []'"
    assert rows(run(pipe, cwd=tmp_path))[1:] == [
        ["2", "b", "名詞 助詞", "咲き", "咲き"],
        ["1", "a", "名詞 助詞", "咲き", "咲き"],
    ]


def test_kwic_finds_a_form_too_and_takes_no_character_for_cql():
    text = conllu("( 補助記号-括弧開") + GOLD
    assert rows(run("hj-view --kwic '('", text))[1][6] == "("
    assert rows(run("hj-view --kwic さぶらひ", text))[1][8] == "侍う"
