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


# Looking a member up on its class would be most of the cost of a step.
SH_LUW, SH_SUW, RE_SUW_L, RE_SUW_R, POP_LUW, RE_LUW_L, RE_LUW_R = Action


class State(NamedTuple):
    """The stacks hold head words. The arcs and LUWs so far are the caller's to record."""

    suws: tuple[int, ...] = ()
    luws: tuple[int, ...] = ()
    next_word: int = 0

    def is_final(self, length: int) -> bool:
        return self.next_word == length and not self.suws and len(self.luws) == 1

    def actions(self, length: int) -> list[Action]:
        suws, luws, word = self
        shifts = [SH_SUW if suws else SH_LUW] if word < length else []
        if suws:
            return [*shifts, POP_LUW] if len(suws) == 1 else [*shifts, RE_SUW_L, RE_SUW_R]
        # LUWs are joined only while none is open, which costs no tree.
        return [*shifts, RE_LUW_L, RE_LUW_R] if len(luws) > 1 else shifts

    def arc(self, action: Action) -> tuple[int, int] | None:
        """The dependent and the head that an action joins, if it makes an arc."""
        stack = self.suws or self.luws
        if action is RE_SUW_L or action is RE_LUW_L:
            return stack[-1], stack[-2]
        if action is RE_SUW_R or action is RE_LUW_R:
            return stack[-2], stack[-1]
        return None

    def after(self, action: Action) -> "State":
        suws, luws, word = self
        if action is POP_LUW:
            return State((), luws + suws, word)
        if not (arc := self.arc(action)):
            return State((*suws, word), luws, word + 1)
        _, head = arc
        if suws:
            return State((*suws[:-2], head), luws, word)
        return State((), (*luws[:-2], head), word)


def oracle(heads: Sequence[int], luws: Sequence[Span]) -> Iterator[Action]:
    """The actions that build a projective, hierarchical tree, each arc as early as it can be."""
    owner, state = owners(luws), State()
    waiting = [0] * (len(heads) + 1)  # dependents not yet attached; the last item is ROOT's
    for head in heads:
        waiting[head] += 1
    while not state.is_final(len(heads)):
        word = state.next_word
        continues = 0 < word < len(heads) and owner[word] == owner[word - 1]
        for action in reversed(state.actions(len(heads))):
            arc = state.arc(action)
            if arc and heads[arc[0]] == arc[1] and not waiting[arc[0]]:
                waiting[arc[1]] -= 1
                break
            if not arc and (action is SH_SUW) == continues:
                break
        else:
            raise ValueError("the tree is not projective and hierarchical")
        yield action
        state = state.after(action)
