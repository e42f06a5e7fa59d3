"""The two-stack transition system of Tanaka et al. (Figure 2), which chunks and parses at once."""

from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from hjtools.core.layers import Span, owners


class Action(Enum):
    SH_LUW = "ShLUW"  # open an LUW with the next word, and give it a POS
    SH_SUW = "ShSUW"  # add the next word to the open LUW
    RE_SUW_L = "ReSUW_L"  # join the top two words of the open LUW; the left is the head
    RE_SUW_R = "ReSUW_R"
    POP_LUW = "PopLUW"  # close the open LUW
    RE_LUW_L = "ReLUW_L"  # join the top two LUWs; the left is the head
    RE_LUW_R = "ReLUW_R"


class State(NamedTuple):
    """The stacks hold head words. The arcs and LUWs so far are the caller's to record."""

    suws: tuple[int, ...] = ()
    luws: tuple[int, ...] = ()
    next_word: int = 0

    def is_final(self, length: int) -> bool:
        return self.next_word == length and not self.suws and len(self.luws) == 1

    def actions(self, length: int) -> Iterator[Action]:
        if self.next_word < length:
            yield Action.SH_SUW if self.suws else Action.SH_LUW
        if len(self.suws) == 1:
            yield Action.POP_LUW
        elif self.suws:
            yield from (Action.RE_SUW_L, Action.RE_SUW_R)
        elif len(self.luws) > 1:  # only between LUWs, which costs no tree
            yield from (Action.RE_LUW_L, Action.RE_LUW_R)

    def after(self, action: Action) -> tuple["State", tuple[int, int] | None]:
        """The next state, and the arc made, if any: dependent and head."""
        suws, luws, word = self
        match action:
            case Action.SH_LUW | Action.SH_SUW:
                return State((*suws, word), luws, word + 1), None
            case Action.POP_LUW:
                return State((), luws + suws, word), None
            case Action.RE_SUW_L:
                return State(suws[:-1], luws, word), (suws[-1], suws[-2])
            case Action.RE_SUW_R:
                return State(suws[:-2] + suws[-1:], luws, word), (suws[-2], suws[-1])
            case Action.RE_LUW_L:
                return State((), luws[:-1], word), (luws[-1], luws[-2])
            case Action.RE_LUW_R:
                return State((), luws[:-2] + luws[-1:], word), (luws[-2], luws[-1])


def oracle(heads: Sequence[int], luws: Sequence[Span]) -> Iterator[Action]:
    """The actions that build a projective, hierarchical tree, each arc as early as it can be."""
    owner, state = owners(luws), State()
    waiting = [0] * (len(heads) + 1)  # dependents not yet attached; the last item is ROOT's
    for head in heads:
        waiting[head] += 1
    while not state.is_final(len(heads)):
        word = state.next_word
        continues = 0 < word < len(heads) and owner[word] == owner[word - 1]
        for action in reversed(list(state.actions(len(heads)))):
            following, arc = state.after(action)
            if arc and heads[arc[0]] == arc[1] and not waiting[arc[0]]:
                waiting[arc[1]] -= 1
                break
            if not arc and (action is Action.SH_SUW) == continues:
                break
        else:
            raise ValueError("the tree is not projective and hierarchical")
        yield action
        state = following
