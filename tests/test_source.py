"""Encodings, and that what is read depends on the bytes and not on how they arrive."""

import io
import select
import time

import pytest
from helpers import parse, run
from test_aozora import WITHOUT_LEGEND, work
from test_honkoku import WOODBLOCK
from test_markup import AOZORA, TEI
from test_runner import start

from hjtools import DataError
from hjtools.io import decoding, markup
from hjtools.io.source import open_source

LINE = "天皇の御製の歌一首、春の野に出でて若菜を摘む。"


class Trickle(io.BufferedIOBase):
    """A producer that pauses after every few bytes."""

    def __init__(self, data, size):
        self._data, self._size = io.BytesIO(data), size

    def read1(self, size):
        return self._data.read(self._size)


def lines(data):
    return list(open_source(io.BytesIO(data), "test").lines)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932", "euc-jp", "iso-2022-jp"]
)
@pytest.mark.parametrize("text", [LINE, "春は曙", "title\r" + LINE])
def test_encodings_are_read(encoding, text):
    assert lines((text + "\r\n").encode(encoding)) == text.split("\r")


@pytest.mark.parametrize("encoding", ["euc-jp", "gbk", "big5", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("text", ["天皇御製歌", "子曰學而時習之不亦說乎", "はるはあけぼの"])
def test_a_doubtful_encoding_is_read_rightly_or_refused(encoding, text):
    data = (text + "\n").encode(encoding, "ignore")
    try:
        assert lines(data) == data.decode(encoding).splitlines()
    except DataError as error:
        assert "--encoding" in str(error)


@pytest.mark.parametrize("text", ["住む人のあれ", "男ありけり。", "春は曙", "かしの人のよ" * 6])
def test_japanese_in_gbk_is_not_taken_for_euc_jp(text):
    with pytest.raises(DataError, match="--encoding"):
        lines(f"{text}\n".encode("gbk"))


def test_kanji_alone_are_read_in_cp932():
    assert lines("天皇御製歌\n".encode("cp932")) == ["天皇御製歌"]


def test_utf16_that_is_valid_utf8_is_refused():
    with pytest.raises(DataError, match="--encoding"):
        lines("に眼高し。地\n".encode("utf-16-le"))


@pytest.mark.parametrize("text", ["山川", "の火炎を悪し"])
def test_damaged_utf8_that_is_valid_cp932_is_refused(text):
    with pytest.raises(DataError, match="line 1: these bytes do not decode"):
        lines(text.encode()[:-1] + b"\n")


def test_any_amount_of_ascii_leaves_the_encoding_open():
    assert lines(b"only ASCII here\n" * 9000 + (LINE + "\n").encode("cp932") * 20)[-1] == LINE


def test_the_lines_above_a_damaged_one_are_not_lost():
    source = open_source(io.BytesIO(f"{LINE}\n".encode() + b"\xe3\x81\n"), "test")
    assert next(source.lines) == LINE
    with pytest.raises(DataError, match="line 2"):
        next(source.lines)


@pytest.mark.parametrize("size", [1, 2, 3, 7, 50])
@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        AOZORA + work("宇宙《そら》だ。"),
        "\n<!-- 注記である -->\n" + TEI.partition("\n")[2],
        WOODBLOCK,
        WITHOUT_LEGEND,
        "宇宙《そら》だ。\n花《はな》だ。\n宇宙《そら》だ。",
    ],
    ids=["aozora", "tei", "honkoku", "no legend", "excerpt"],
)
def test_pauses_change_nothing_in_a_body(monkeypatch, text, encoding, size):
    # Every pause outlasts the patience for what follows a line, but not that for an encoding.
    monkeypatch.setattr(decoding, "has_input", lambda stream, seconds: seconds > 3)
    data = text.replace("\n", "\r\n").encode(encoding)
    at_once = list(markup.passages(open_source(io.BytesIO(data), "", encoding)))
    body = {passage.line for passage in at_once}
    slowly = list(markup.passages(open_source(Trickle(data, size), "")))
    assert [passage for passage in slowly if passage.line in body] == at_once
    assert {p.text for p in slowly if p.line not in body} <= {
        "春の記",
        "夏の記",
        "某",
        "題",
        "-" * 55,
    }


@pytest.mark.parametrize("text", [AOZORA, WITHOUT_LEGEND], ids=["legend", "no legend"])
def test_a_title_that_comes_alone_is_answered_and_the_body_is_unchanged(text):
    title, newline, rest = text.encode("cp932").partition(b"\n")
    with start("hj-suw") as process:
        process.stdin.write(title + newline)
        assert select.select([process.stdout], [], [], 60)[0]
        process.stdin.write(rest[:1])
        time.sleep(0.1)  # inside a character
        slowly = parse(process.communicate(rest[1:])[0].decode())
    at_once = parse(run("hj-suw", text.encode("cp932")))
    assert [s.text for s in slowly[: -len(at_once)]] == [title.decode("cp932")]
    assert [s.words for s in slowly[-len(at_once) :]] == [s.words for s in at_once]
    assert slowly[-1].comment("sample") == title.decode("cp932")


def test_a_short_pause_after_a_title_changes_nothing():
    title, _, rest = AOZORA.partition("\n")
    command = '(echo "$TITLE"; sleep 1.2; cat) | hj-suw'
    assert run(command, rest, TITLE=title) == run("hj-suw", AOZORA)


def test_a_coprocess_is_answered_whatever_its_lines_resemble():
    with start("hj-suw --to text") as process:
        for line in [
            "題名",
            "著者",
            "-" * 30,
            "映画《おくりびと》",
            "底本：「全集」",
            "花《はな》",
        ]:
            process.stdin.write(f"{line}\n".encode())
            assert select.select([process.stdout], [], [], 60)[0]
            answer = process.stdout.readline().decode().replace(" ", "")
            assert answer == line.replace("《はな》", "") + "\n"
        process.stdin.close()
