import pytest
from test_markup import read, shown, texts

WOODBLOCK = """此（この）里（さと）の人（ひと）は朝（あさ）毎（ごと）に山（やま）へ登（のぼ）
りて薪（たきぎ）を採（と）る。
【右丁】
春（はる）の事（こと）

なり"""


@pytest.mark.parametrize("name", ["honkoku", None])
def test_printed_lines_are_joined(name):
    found = read(WOODBLOCK, name)
    assert [p.text for p in found] == ["此里の人は朝毎に山へ登りて薪を採る。", "春の事", "なり"]
    assert [(place.offset, place.line) for place in found[0].places] == [(0, "1"), (11, "2")]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("三｜里（り）と五／町（ちやう）", "三里と五町 里=り 町=ちやう"),
        ("地震（ぢしん｜なゐ）", "地震 地震=ぢしん 地震=なゐ"),
        ("鯰（ねん）【左ルビ「なまづ」】【虫損】", "鯰 鯰=ねん 鯰=なまづ"),
        ("《振り仮名：あめ｜雨》", "あめ あめ=雨"),
        ("村《割書：東（ひがし）の｜方》に", "村東の方に 東=ひがし"),
        ("《見せ消ち：川｜河》《圏点：水｜﹅》《見せ消ち：の｜》", "河水"),
        ("読￣ム＿レ書□（以下略）いよ／＼", "読書□（以下略）いよ／＼ 読=ム"),
    ],
)
def test_markup(line, expected):
    assert shown(line, "honkoku") == [expected]


def test_a_web_edition_loses_its_readings_but_keeps_its_lines():
    edition = "ある寺に児(ちご)ありけり。宵(よひ)に餅(もちひ)を待つ\n【一】僧(そう)来たり(注)"
    assert shown(edition) == [
        "ある寺に児ありけり。宵に餅を待つ 児=ちご 宵=よひ 餅=もちひ",
        "【一】僧来たり(注) 僧=そう",
    ]


def test_a_few_readings_are_the_text_s_own():
    lines = [
        "白川郷（しらかわごう）は、岐阜県の庄川（しょうがわ）流域の村である。",
        "彼（ら）は来た。",
    ]
    lines.insert(1, "冬は雪が深く、家の屋根は急で、村の人は山の木を切って暮らした。")
    assert texts("\n".join(lines)) == lines
