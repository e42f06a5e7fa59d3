"""The recipes that convert other people's labels, ruby and glosses to UniDic's short units."""

from collections import Counter

import pytest

from hjtools.grammar.entry import Entry
from hjtools.grammar.sounds import sound
from recipes import corpora
from recipes.suw import hachidaishu, kundoku, names, oncoj_words, ruby, twins
from recipes.suw.drafts import Draft, Usage, from_table, read_table, recut
from recipes.suw.lexemes import NOUN, Lexemes
from recipes.suw.oncoj_trees import Headword, kana_of, read_poems

VERB = "動詞-一般"
WORDS = [
    Entry("花", NOUN, reading="ハナ", lemma="花", goshu="和"),
    Entry("鼻", NOUN, reading="ハナ", lemma="鼻", goshu="和"),
    Entry("風", NOUN, reading="カゼ", lemma="風", goshu="和"),
    Entry("命", NOUN, reading="イノチ", lemma="命", goshu="和"),
    Entry("生命", NOUN, reading="セイメイ", lemma="生命", goshu="漢"),
    Entry("皇帝", NOUN, reading="コウテイ", lemma="皇帝", goshu="漢"),
    Entry("流石", "副詞", reading="サスガ", lemma="流石", goshu="和"),
    Entry("咲き", VERB, "文語四段-カ行", "連用形-一般", "サク", "咲く", goshu="和"),
    Entry("吹き", VERB, "文語四段-カ行", "連用形-一般", "フク", "吹く", goshu="和"),
]
LEXEMES = Lexemes(Counter(WORDS), [])
USAGE = Usage([[Entry("り", "助動詞", "文語助動詞-リ", "終止形-一般", "リ", "り")]] * 2)


def shown(entries):
    return " ".join(f"{e.orth}/{e.lemma}/{e.cform[:2]}".rstrip("/") if e else "?" for e in entries)


@pytest.mark.parametrize(
    ("old", "new"),
    [("くわうてい", "コウテイ"), ("けふ", "キョウ"), ("しやうぢき", "ショウジキ"), ("いうれい", "ユウレイ"), ("をがは", "オガワ")],
)  # fmt: skip
def test_both_orthographies_have_one_sound(old, new):
    assert sound(old) == sound(new) != sound(new + "イ")


def test_voicing_and_a_first_ha_are_heard():
    assert sound("かき") != sound("かぎ")
    assert sound("はな") != sound("わな")


def test_romanisation_loses_only_the_vowel_classes():
    assert kana_of("kwopwi") + kana_of("tukwiywo") + kana_of("wemyeye") == "こひつきよゑめえ"


def converted(tree, kanji="花"):
    headwords = {
        "L1": Headword("はな", ""),
        "L2": Headword("さき", "文語四段-カ行"),
        "L3": Headword("ふき", "文語四段-カ行"),
    }
    table = read_table(corpora.annotation_lines("oncoj-lexemes.tsv"))
    evidence = {"L1": [kanji], "L2": ["咲"], "L3": ["吹"]}
    (poem,) = read_poems(f"( (IP-MAT (0#波奈 *) {tree})\n (ID X.1))")
    return oncoj_words.Converter(headwords, table, LEXEMES, evidence).drafts(poem.tree)


FLOWER = "(NP (N (L1 (PHON pana))))"


def test_oncoj_stative_gives_its_vowel_to_the_verb():
    tree = FLOWER + "(VB-CLS (VB-STM (L2 (PHON sak))) (VAX-STV-CLS (L000024 (PHON yeri))))"
    assert shown(USAGE.inflect(converted(tree))) == "はな/花 さけ/咲く/命令 り/り/終止"


def test_oncoj_endings_become_particles():
    tree = "(IP-ADV (VB-PRV (L3 (PHON pukeba)))) (VB-CTT (L2 (PHON sakitutu)))"
    assert shown(USAGE.inflect(converted(tree))) == "ふけ/吹く/已然 ば/ば さき/咲く/連用 つつ/つつ"


def test_oncoj_final_form_follows_the_focus_particle():
    focus, verb = "(P-FOC (L000527 (PHON so)))", "(VB-ADC (L2 (PHON saku)))"
    assert shown(USAGE.inflect(converted(FLOWER + verb))).endswith("終止")
    assert shown(USAGE.inflect(converted(FLOWER + focus + verb))).endswith("連体")


def test_oncoj_homophones_are_told_by_kanji_or_left_out():
    assert shown(USAGE.inflect(converted(FLOWER, "鼻"))) == "はな/鼻"
    assert list(USAGE.sound_parts(converted(FLOWER, "山"))) == []


def test_a_run_of_words_is_cut_again_by_the_table():
    table = read_table(["山+の+端\t/山の端/ヤマノハ/名詞", "一夜\t/一/ヒト/名詞\tよ/夜/ヨ/名詞"])
    run = [Draft(word, word, Entry("", NOUN, lemma=word)) for word in "花山の端"]
    assert shown(USAGE.inflect(recut(run, table))) == "花/花 山の端/山の端"
    for spelling, expected in [("一よ", "一/一 よ/夜"), ("一夜", "一/一 夜/夜"), ("一節", "?")]:
        drafts = from_table(Draft(spelling, "ひとよ", None), table["一夜"])
        assert shown(USAGE.inflect(drafts)) == expected


def test_kanji_text_is_cut_into_the_same_words():
    words = [("あきかぜ", {"秋風"}), ("ふき", {"吹"}), ("て", set())]
    assert kundoku.spell(words, "秋風吹きて") == ["秋風", "吹き", "て"]
    assert kundoku.spell(words, "秋風吹けば") is None


@pytest.mark.parametrize(
    ("orth", "kana", "expected"),
    [("松はら", "まつばら", "松ばら"), ("ゝ", "の", "の"), ("たゝ", "ただ", "ただ"), ("をのつから", "おのづから", "をのづから")],
)  # fmt: skip
def test_voicing_comes_from_the_reading_and_the_spelling_stays(orth, kana, expected):
    assert hachidaishu.voiced(orth, kana) == expected


def test_school_grammar_is_converted_without_the_test_poems():
    line = "かせ/かせ/名/かぜ そ/そ/係助/ぞ ふく/吹く/カ四/ふく"
    poems = dict(hachidaishu.read_poems([f"10200 {line}", f"10201 {line}"]))
    table = read_table(corpora.annotation_lines("hachidaishu-lexemes.tsv"))
    lexemes = Lexemes(Counter(WORDS * 2), [])
    drafts = hachidaishu.Converter(table, lexemes, poems.values()).drafts(poems["10201"])
    assert list(poems) == ["10201"]
    assert shown(USAGE.inflect(drafts)) == "かぜ/風 ぞ/ぞ ふく/吹く/連体"


def test_a_modern_analysis_is_projected_only_on_the_same_words():
    def sentence(text):
        return [Entry(orth, NOUN, lemma=orth) for orth in text.split()]

    modern = [sentence("その 学校 で 笑っ た 。"), sentence("雨 が 降る でしょう ね 。"), sentence("いろいろ 言う でしょう ね 。")]  # fmt: skip
    old = ["其の學校で笑つた。雪が降るでせうね。", "いろ／＼言ふでせうね。"]
    found = twins.projected(modern, old, lambda entry: {"其"} if entry.orth == "その" else set())
    assert [[entry.orth for entry in entries] for entries in found] == [
        ["其の", "學校", "で", "笑つ", "た", "。"],
        ["いろ／＼", "言ふ", "でせう", "ね", "。"],
    ]


def test_a_sentence_with_an_unknown_or_classical_word_is_unsafe():
    plain = [WORDS[5]] * 5
    assert twins.is_safe(plain)
    assert not twins.is_safe([*plain, Entry("謎語", NOUN)])
    assert not twins.is_safe([*plain, WORDS[-1]])


@pytest.mark.parametrize(
    ("kanji", "kana", "expected"),
    [("皇帝", "くわうてい", "くわうてい/皇帝"), ("有繋", "さすが", "有繋/流石"), ("生命", "いのち", ""), ("黄帝", "くわうてい", "")],
)  # fmt: skip
def test_ruby_gives_spellings_but_no_other_words(kanji, kana, expected):
    assert shown(ruby.spellings(ruby.Reading(kanji, kana, "に", True), LEXEMES)) == expected


def test_glosses_give_names_at_short_unit_size():
    lines = ["小野 春風（おの はるかぜ）は武官。", "小野秋風（おのの あきかぜ）は子。", "朝雲天皇（あさくもてんのう）は架空の天皇。"]  # fmt: skip
    found = [e for gloss in names.glosses(lines, "PNM") for e in names.entries(gloss, {("小野", "おの")})]  # fmt: skip
    assert [(e.orth, e.lemma, e.pos.rpartition("-")[2]) for e in found] == [
        ("小野", "オノ", "姓"),
        ("春風", "ハルカゼ", "名"),
        ("秋風", "アキカゼ", "名"),
        ("朝雲", "アサクモ", "一般"),
    ]
