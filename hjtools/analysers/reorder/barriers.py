"""What may not move: nothing goes into or out of a quotation or bracket, or past a full stop."""

from collections.abc import Sequence

from hjtools.analysers.reorder.decode import IsFree
from hjtools.core.layers import Span
from hjtools.core.token import Token


def free_runs(words: Sequence[Token], bunsetsu: Sequence[Span], luw_marks: Sequence[str]) -> IsFree:
    """A test of whether a run of bunsetsu is self-contained, and so may move as a whole."""
    depths = [0]  # of brackets, before each word
    is_in_quotes = False
    for word in words:
        if word.form in ('"', "＂"):  # the same mark opens and closes
            is_in_quotes = not is_in_quotes
            step = 1 if is_in_quotes else -1
        else:
            step = word.xpos.startswith("補助記号-括弧開") - word.xpos.startswith("補助記号-括弧閉")
        depths.append(depths[-1] + step)

    def is_free(run: range) -> bool:
        start, end = bunsetsu[run[0]].start, bunsetsu[run[-1]].end
        level = depths[start]
        return (
            level == depths[end] == min(depths[start:end])
            and not any(
                words[i].xpos.startswith("補助記号-句点") and depths[i] == level
                for i in range(start, end)
            )
            and not any(luw_marks[i] == "I" for i in (start, end) if 0 < i < len(luw_marks))
        )

    return is_free
