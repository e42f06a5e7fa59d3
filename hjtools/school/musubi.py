"""係り結び: each binding particle with the word that it binds, or the reason why there is none."""

from collections.abc import Iterator, Sequence

from hjtools.core.layers import ROOT, Tree
from hjtools.school.forms import can_be
from hjtools.school.word import (
    NOMINALS,
    OR,
    PREDICATES,
    SYMBOL,
    SchoolWord,
    at,
    ends_sentence,
    quotation_step,
)

_DEMANDS = {"ぞ": "連体形", "なむ": "連体形", "や": "連体形", "か": "連体形", "こそ": "已然形"}
_FARTHEST = 200  # words; it keeps a text without full stops from taking quadratic time


def _demand(word: SchoolWord) -> str:
    return _DEMANDS.get(word.headword, "") if word.pos == "係助詞" else ""


def _goes_on(words: Sequence[SchoolWord], i: int) -> bool:
    """Whether the predicate that word `i` belongs to has more words."""
    after = at(words, i + 1)
    return after.pos == "助動詞" or after.note == "補助動詞"


def _predicate_ends(words: Sequence[SchoolWord], particle: int) -> Iterator[int]:
    """The last word of each predicate within the particle's reach. Quotations are passed over."""
    depth = 0
    for i in range(particle + 1, min(len(words), particle + _FARTHEST)):
        word = words[i]
        depth += quotation_step(word)
        if depth < 0 or (depth == 0 and word.token.xpos.endswith("句点")):
            return
        if depth == 0 and word.pos in (*PREDICATES, "助動詞") and not _goes_on(words, i):
            yield i


def _governor(words: Sequence[SchoolWord], particle: int, tree: Tree | None) -> int | None:
    """The last word of the predicate on which the tree hangs the particle's phrase."""
    if not tree:
        return None
    head = place = words[particle].start
    for _ in tree.heads:
        if head > place or head == ROOT:
            break
        head = tree.heads[head]
    if head <= place:
        return None
    i = next(i for i in range(particle, len(words)) if words[i].end > head)
    while _goes_on(words, i):
        i += 1
    return i


def _closes(words: Sequence[SchoolWord], i: int) -> bool:
    after = at(words, i + 1)
    is_pause = after.pos in (SYMBOL, "終助詞", "間投助詞") or after.is_one_of("など")
    return is_pause or ends_sentence(words, i)


def _bound(
    words: Sequence[SchoolWord],
    particle: int,
    ends: list[int],
    governor: int | None,
    is_verse: bool,
) -> int | None:
    demand = _demand(words[particle])
    fitting = [i for i in ends if can_be(words[i], demand) and at(words, i + 1).pos != "接続助詞"]
    # A verse has no stops, so its first fitting predicate may end a sentence before any word.
    if is_verse and fitting and (demand == "已然形" or fitting[0] == ends[0]):
        first = words[fitting[0]]
        if not words[particle].is_one_of("や") or first.pos != "動詞":
            return fitting[0]
    closing = [i for i in fitting if _closes(words, i)]
    if governor in closing:
        return governor
    for i in closing:
        # A form that is only spelt like the 結び is no evidence, once a clause has ended.
        links = (at(words, j + 1) for j in ends if j < i)
        is_near = not any(link.pos == "接続助詞" and not link.is_one_of("て") for link in links)
        if is_near or not can_be(words[i], "終止形"):
            return i
    return None


def _unbound(words: Sequence[SchoolWord], i: int, ends: Sequence[int]) -> None:
    before, word = at(words, i - 1), words[i]
    pauses = at(words, i + 1).pos == SYMBOL or ends_sentence(words, i)
    if pauses and (before.is_one_of("と", "に") or before.is_copula):
        word.musubi = "係り（結びの省略）"
    elif word.headword == "や" and (before.pos in NOMINALS or before.inflection == "語幹"):
        word.pos = f"係助詞{OR}間投助詞"  # 古池や
        word.meanings = (*word.meanings, "詠嘆")
    elif not ends:
        word.musubi = "係り（結びの省略）" if word.is_one_of("なむ", "こそ") else "文末用法"
    elif any(at(words, j + 1).is_particle or words[j].inflection == "連用形" for j in ends):
        word.musubi = "係り（結びの流れ）"
    else:
        word.musubi = "係り（結び不明）"


def _stands_alone(words: Sequence[SchoolWord], i: int) -> bool:
    """The particle ends its clause: ありやなしや, とぞ。 and にか、."""
    before, after = at(words, i - 1), at(words, i + 1)
    if after.is_one_of("は", "も"):
        i += 1
    is_guess = before.is_one_of("と") and words[i].is_one_of("や", "か", "は", "も")
    if after.pos == SYMBOL and (is_guess or (before.is_copula and before.inflection == "連用形")):
        return True
    is_question = before.inflection in ("終止形", "已然形") and words[i].is_one_of("や", "は")
    return is_question or ends_sentence(words, i) or after.pos in ("終助詞", "間投助詞")


def mark(words: Sequence[SchoolWord], tree: Tree | None, is_verse: bool) -> None:
    """Link the particles to their 結び, whose form is then settled too."""
    for i, word in enumerate(words):
        if not (demand := _demand(word)):
            continue
        ends = [] if _stands_alone(words, i) else list(_predicate_ends(words, i))
        bound = _bound(words, i, ends, _governor(words, i, tree), is_verse)
        if bound is None:
            _unbound(words, i, ends)
            continue
        word.musubi = f"係り（→{words[bound].form}）"
        words[bound].musubi = f"結び（←{word.form}）"
        words[bound].inflection = demand
        if at(words, i - 1).is_one_of("も") and word.is_one_of("ぞ", "こそ"):
            word.meanings = ("強意", "懸念")
