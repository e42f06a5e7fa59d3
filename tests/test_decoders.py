"""Every decoder against exhaustive search."""

import random
from functools import cache
from itertools import combinations, permutations, product

import numpy as np
import pytest
from helpers import is_tree, projective_trees

from hjtools.analysers.chunk.decode import decode
from hjtools.analysers.parse.eisner import best_tree
from hjtools.analysers.parse.joint import best_analysis
from hjtools.analysers.parse.pipeline import parse_luws
from hjtools.analysers.parse.transitions import Action, State, oracle
from hjtools.analysers.reorder.decode import (
    best_permutation,
    has_cycle,
    joint_order,
    topological_order,
    tree_order,
)
from hjtools.analysers.reorder.tree import is_head_final_tree, likely_trees
from hjtools.core.layers import ROOT, spans
from hjtools.core.trees import bunsetsu_heads, hierarchical, is_projective_tree
from hjtools.train.nn.shuffles import shuffled_places, under_one_head

TAGS = 2
trees = cache(lambda length: list(projective_trees(length)))


def scores(seed, *shape):
    return np.random.default_rng(seed).normal(size=shape).astype(np.float32)


def total(table, choices):
    """A root's score is on the diagonal."""
    return sum(table[i, i if choice == ROOT else choice] for i, choice in enumerate(choices))


def labellings(length):
    for labels in product(range(3 * TAGS), repeat=length):
        inside = [i for i in range(length) if labels[i] // TAGS == 2]
        if labels[0] < TAGS and all(labels[i] % TAGS == labels[i - 1] % TAGS for i in inside):
            yield list(labels)


def luws_of(labels):
    return spans([i for i, label in enumerate(labels) if label // TAGS != 2], len(labels))


def segmentations(length):
    return [
        spans([0, *cuts], length)
        for n in range(length)
        for cuts in combinations(range(1, length), n)
    ]


def meets_through_one_word(heads, luws):
    """Whether only one word of each LUW has any arc, up or down, that leaves it."""
    for start, end in luws:
        inside = range(start, end)
        touching = {i for i in inside if heads[i] not in inside}
        touching |= {head for i, head in enumerate(heads) if head in inside and i not in inside}
        if len(touching) != 1:
            return False
    return True


@pytest.mark.parametrize("seed", range(30))
def test_viterbi(seed):
    table = scores(seed, 1 + seed % 5, 3 * TAGS)
    assert decode(table) == max(labellings(len(table)), key=lambda labels: total(table, labels))


def test_the_tree_check_accepts_exactly_the_projective_trees():
    assert [list(h) for h in product(range(ROOT, 5), repeat=5) if is_projective_tree(h)] == trees(5)


@pytest.mark.parametrize("seed", range(30))
def test_eisner(seed):
    arcs = scores(seed, *[1 + seed % 6] * 2)
    assert best_tree(arcs) == max(trees(len(arcs)), key=lambda heads: total(arcs, heads))


@pytest.mark.parametrize("seed", range(30))
def test_the_joint_search_is_exact_with_a_wide_beam(seed):
    length = 1 + seed % 4
    table, arcs = scores(seed, length, 3 * TAGS), scores(seed + 100, length, length)
    analyses = (
        (labels, heads)
        for labels in labellings(length)
        for heads in trees(length)
        if meets_through_one_word(heads, luws_of(labels))
    )
    best = max(analyses, key=lambda pair: total(table, pair[0]) + total(arcs, pair[1]))
    assert best_analysis(table, arcs, beam=10_000, margin=np.inf) == best


@pytest.mark.parametrize("seed", range(20))
def test_every_method_gives_a_hierarchical_tree_from_any_scores(seed):
    table, arcs = 3 * scores(seed, 14, 3 * TAGS), 3 * scores(seed + 100, 14, 14)
    luws = luws_of(decode(table))
    labels, joint = best_analysis(table, arcs, beam=1 + seed % 12)
    for heads, units in (
        (joint, luws_of(labels)),
        (parse_luws(arcs, luws), luws),
        (hierarchical(best_tree(arcs), luws), luws),
    ):
        assert is_tree(heads)
        assert meets_through_one_word(heads, units)


def test_the_pipeline_is_eisner_when_every_luw_is_one_word():
    arcs = scores(0, 9, 9)
    assert parse_luws(arcs, spans(range(9), 9)) == best_tree(arcs)


@pytest.mark.parametrize("length", range(1, 6))
def test_the_oracle_builds_every_projective_hierarchical_tree(length):
    for heads, luws in product(trees(length), segmentations(length)):
        if not meets_through_one_word(heads, luws):
            with pytest.raises(ValueError, match="not projective and hierarchical"):
                list(oracle(heads, luws))
            continue
        state, built, starts = State(), [ROOT] * length, []
        for action in oracle(heads, luws):
            assert action in state.actions(length)
            starts += [state.next_word] * (action is Action.SH_LUW)
            state, arc = state.after(action), state.arc(action)
            if arc:
                built[arc[0]] = arc[1]
        assert (built, spans(starts, length)) == (heads, luws)


def test_conjuncts_point_right_in_the_bunsetsu_tree():
    # 猫と 犬と 鳥を 見た: UD hangs 犬 and 鳥 on 猫, and 猫 on 見た.
    assert bunsetsu_heads([3, 0, 0, ROOT], spans(range(4), 4)) == [1, 2, 3, -1]
    assert all(is_head_final_tree(bunsetsu_heads(heads, spans(range(5), 5))) for heads in trees(5))


def antisymmetric(seed, size):
    table = scores(seed, size, size)
    return table - table.T


def order_score(before, order):
    return sum(before[i][j] for i, j in combinations(order, 2))


@pytest.mark.parametrize("seed", range(14))
def test_best_permutation(seed):
    before = antisymmetric(seed, seed % 7).tolist()
    assert tuple(best_permutation(before)) == max(
        permutations(range(len(before))), key=lambda o: order_score(before, o)
    )


def test_many_siblings_with_consistent_scores_are_sorted():
    rank = random.Random(0).sample(range(30), 30)
    assert [rank[i] for i in best_permutation([[b - a for b in rank] for a in rank])] == list(
        range(30)
    )


def grammatical_orders(heads):
    for order in permutations(range(len(heads))):
        if is_head_final_tree([order.index(heads[b]) if heads[b] >= 0 else -1 for b in order]):
            yield list(order)


@pytest.mark.parametrize("heads", [[4, 4, 3, 4, -1], [2, 2, 5, 4, 5, -1], [5, 5, 5, 5, 5, -1]])
@pytest.mark.parametrize("seed", range(4))
def test_tree_order(heads, seed):
    before = antisymmetric(seed, len(heads))
    siblings = before * np.equal.outer(heads, heads)
    best = max(grammatical_orders(heads), key=lambda order: order_score(siblings, order))
    odds = [np.exp(before[i, j]) for i, j in combinations(best, 2) if heads[i] == heads[j]]
    expected = sum(np.log(x / (1 + x)) for x in odds)
    assert tree_order(before, heads, lambda run: True) == (best, pytest.approx(expected, abs=1e-4))


@pytest.mark.parametrize("seed", range(6))
def test_joint_order(seed):
    before, candidates = antisymmetric(seed, 5), likely_trees(scores(seed + 9, 5, 5), 50)
    best = max(candidates, key=lambda t: t.score + tree_order(before, t.heads, bool)[1])
    assert joint_order(before, candidates, bool) == (
        tree_order(before, best.heads, bool)[0],
        best.heads,
    )


def shuffles(heads, ranks):
    return sorted(map(list, {*map(tuple, shuffled_places(heads, ranks).argsort().tolist())}))


def test_shuffles_are_exactly_the_grammatical_orders():
    heads = np.array([[4, 4, 3, 4, 4]] * 100)  # the paper's Figure 1, which has six
    ranks = np.random.default_rng(0).random(heads.shape)
    assert shuffles(heads, ranks) == list(grammatical_orders([4, 4, 3, 4, -1]))


def test_a_slip_disturbs_one_head():
    heads = np.array([[4, 3, 3, 4, 4]] * 100)
    ranks = under_one_head(heads, np.random.default_rng(0))
    assert shuffles(heads, ranks) == [[0, 1, 2, 3, 4], [0, 2, 1, 3, 4], [1, 2, 3, 0, 4]]


@pytest.mark.parametrize("length", [3, 4, 6])
def test_likely_trees(length):
    arcs = scores(length, length, length)
    every = sorted(
        filter(is_head_final_tree, trees(length)),
        key=lambda heads: -sum(arcs[b, head] for b, head in enumerate(heads[:-1])),
    )
    assert [tree.heads for tree in likely_trees(arcs, 50)[:5]] == list(map(list, every[:5]))


def test_topological_sort_follows_a_dag_and_drops_a_back_edge():
    rank = np.array([2, 0, 3, 1, -9], dtype=np.float32)
    before = rank[None, :] - rank[:, None]
    assert not has_cycle(before)
    assert topological_order(before, lambda run: True)[0] == [1, 3, 0, 2, 4]
    cycle = np.array([[0, 1, -1, 0], [-1, 0, 1, 0], [1, -1, 0, 0], [0, 0, 0, 0]], dtype=np.float32)
    assert has_cycle(cycle)
    assert topological_order(cycle, lambda run: True)[0] == [0, 1, 2, 3]
