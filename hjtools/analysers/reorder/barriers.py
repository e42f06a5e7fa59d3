"""What may not move: nothing goes into or out of a quotation or bracket, or past a full stop."""

from functools import cache

from hjtools.analysers.reorder.decode import IsFree
from hjtools.core.sentence import Sentence

_STEPS = {"補助記号-括弧開": 1, "補助記号-括弧閉": -1}


def free_runs(sentence: Sentence, part: range) -> IsFree:
    """A test of whether a run of bunsetsu, counted within `part`, may move as a whole."""
    bunsetsu = sentence.phrasing.spans[part.start : part.stop]
    first = bunsetsu[0].start
    words = sentence.tokens[first : bunsetsu[-1].end]
    ends_of_luws = {luw.end - first for luw in sentence.luws}
    depths = [0]  # of brackets, before each word
    is_in_quotes = False
    for word in words:
        if word.form in ('"', "＂"):  # the same mark opens and closes
            is_in_quotes = not is_in_quotes
            step = 1 if is_in_quotes else -1
        else:
            step = _STEPS.get(word.xpos, 0)
        depths.append(depths[-1] + step)

    @cache
    def is_free(run: range) -> bool:
        start, end = bunsetsu[run[0]].start - first, bunsetsu[run[-1]].end - first
        level = depths[start]
        return (
            level == depths[end] == min(depths[start:end])
            and not any(
                words[i].xpos.startswith("補助記号-句点") and depths[i] == level
                for i in range(start, end)
            )
            and (not ends_of_luws or {start, end} - {0} <= ends_of_luws)
        )

    return is_free
