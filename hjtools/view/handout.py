"""品詞分解 as a handout: each sentence, and under it each word with its description."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

from hjtools.school.analysis import SchoolSentence
from hjtools.school.word import OR, SYMBOL, SchoolWord, quotation_step
from hjtools.view.page import document

_HEADER = f"""<header><h1>品詞分解</h1><p class="name">　　年　　組　　番　氏名</p></header>
<p class="key">「{OR}」で並べたものは候補です。文脈に合うものを選びなさい。</p>
"""


def _line(kind: str, *texts: str) -> str:
    """The line may break between its texts, and after a candidate."""
    pieces = (
        f"<span>{escape(piece)}</span>"
        for text in texts
        for piece in text.replace(OR, OR + "\n").splitlines()
    )
    content = "<wbr>".join(pieces)
    return f'<p class="{kind}">{content}</p>' if content else ""


def _card(word: SchoolWord, before: str, after: str) -> str:
    """`before` and `after` are the punctuation around the word."""
    headword = f"「{word.headword}」" if word.inflection else ""
    kana = word.kana if headword and word.kana != word.headword else ""
    is_auxiliary = word.pos == "助動詞"
    kind = "word auxiliary" if is_auxiliary else "word"
    form = f'<b class="{"bound" if word.musubi else "free"}">{escape(word.form)}</b>'
    return "".join(
        (
            f'<div class="{kind}"><p class="form">{escape(before)}{form}{escape(after)}</p>',
            _line("pos", word.note if word.note == "補助動詞" else word.pos),
            _line("headword", headword, word.conjugation if is_auxiliary else kana),
            _line("conjugation", "" if is_auxiliary else word.conjugation),
            _line("inflection", word.inflection),
            _line("sound", word.sound_change),
            _line("meaning", OR.join(word.meanings)),
            _line("honorific", word.honorific_label),
            _line("musubi", word.musubi),
            _line("note", word.note if word.note != "補助動詞" else ""),
            "</div>",
        )
    )


def _cards(words: Sequence[SchoolWord]) -> Iterator[str]:
    """An opening bracket goes on the next word's card, and other punctuation on the last one."""
    last, before, after, opening = None, "", "", ""
    for word in words:
        if word.pos != SYMBOL:
            if last:
                yield _card(last, before, after)
            last, before, after, opening = word, opening, "", ""
        elif opening or not last or quotation_step(word) > 0:
            opening += word.form
        else:
            after += word.form
    if last:
        yield _card(last, before, after + opening)


def _sections(sentences: Iterable[SchoolSentence]) -> Iterator[str]:
    yield _HEADER
    for number, (sentence, words) in enumerate(sentences, 1):
        text = escape(sentence.comment("text") or sentence.text)
        cards = "".join(_cards(words))
        yield f"<section><h2><small>{number}</small>{text}</h2>\n<div>{cards}</div></section>\n"


def write(sentences: Iterable[SchoolSentence]) -> Iterator[str]:
    return document("品詞分解", "handout.css", _sections(sentences))
