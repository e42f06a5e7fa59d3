"""How far hj-suw gives a work in old kana the lemmas that it gives the modern-kana edition.

    python -m bench.twins

The works are held out from training. This is agreement, not accuracy: both analyses may be wrong.
"""

from collections.abc import Iterable
from difflib import SequenceMatcher

from hjtools import SuwAnalyser
from recipes.suw import twins, works
from recipes.suw.entries import entries_of


def _lemmas(analyse: SuwAnalyser, lines: Iterable[str]) -> list[str]:
    return [
        entry.lemma or entry.orth
        for sentence in analyse(lines)
        for entry in entries_of(sentence)
        if not entry.pos.startswith(("補助記号", "空白"))
    ]


def shared_lemmas(editions: Iterable[tuple[list[str], list[str]]]) -> float:
    """The share of the modern editions' words, symbols aside, whose lemma the old ones match.

    Each work is a pair of its old and its modern lines. Their lemmas are aligned in order.
    """
    analyse, shared, total = SuwAnalyser(), 0, 0
    for old, new in editions:
        modern = _lemmas(analyse, new)
        matcher = SequenceMatcher(None, _lemmas(analyse, old), modern, autojunk=False)
        shared += sum(block.size for block in matcher.get_matching_blocks())
        total += len(modern)
    return shared / total


def held_out_share() -> float:
    pairs = twins.pairs(held_out=True)
    return shared_lemmas((works.passages(old), works.passages(new)) for old, new in pairs)


if __name__ == "__main__":
    print(f"{held_out_share():.1%}")
