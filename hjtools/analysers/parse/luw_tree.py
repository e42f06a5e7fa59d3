"""The tree over LUWs, as in UD Japanese GSDLUW."""

from collections.abc import Sequence

from hjtools.core.labels import labels_of, with_labels
from hjtools.core.layers import ROOT, Labels, Luw, owners
from hjtools.core.sentence import Sentence
from hjtools.core.token import Token, running_text
from hjtools.core.trees import head_words
from hjtools.grammar import ud
from hjtools.grammar.luw import content_head
from hjtools.grammar.pos import split_xpos
from hjtools.grammar.upos import upos_of

_JOINED = ("reading", "lexeme", "orth", "orth_base", "pron", "pron_base", "word_form", "form_base")


def _as_one_token(luw: Luw, words: Sequence[Token]) -> Token:
    token = words[0]
    if len(words) > 1:
        joined = {name: ";".join(getattr(word, name) for word in words) for name in _JOINED}
        confidences = [word.confidence for word in words if word.confidence is not None]
        token = token.replace(
            **joined,
            form=running_text(words),
            upos=upos_of(split_xpos(luw.pos)[0], luw.lemma),
            cform=words[-1].cform,
            space_after=words[-1].space_after,
            ruby=",".join(word.ruby for word in words if word.ruby),
            ruby_base=",".join(word.ruby_base or word.form for word in words if word.ruby),
            confidence=min(confidences, default=None),
            alternatives="",
            goshu="",
            source="",
        )
    return token.replace(lemma=luw.lemma or luw.form, xpos=luw.pos or "_", feats="_", deps="_")


def luw_tree(sentence: Sentence) -> Sentence:
    """A sentence with one row for each LUW, and their tree if it is parsed."""
    sentence.require("luw")
    words, luws, tree, old = sentence.tokens, sentence.luws, sentence.tree, labels_of(sentence)
    if tree:
        tops = head_words(tree.heads, luws)
    else:
        tops = [content_head(words, luw.start, luw.end) for luw in luws]
    labels = Labels(
        bunsetsu=old.bunsetsu and [old.bunsetsu[luw.start] for luw in luws],
        roles=old.roles and [old.roles[top] for top in tops],
        bunsetsu_heads=old.bunsetsu_heads and [old.bunsetsu_heads[luw.start] for luw in luws],
        luw_lemma=[luw.lemma for luw in luws],
        luw_reading=[luw.reading for luw in luws],
    )
    if tree:
        owner, heads = owners(luws), [tree.heads[top] for top in tops]
        labels = labels._replace(
            heads=[ROOT if head == ROOT else owner[head] for head in heads],
            relations=[tree.relations[top] for top in tops],
        )
    tokens = [_as_one_token(luw, words[luw.start : luw.end]) for luw in luws]
    result = with_labels(sentence.replace(tokens=tokens, extra_rows=[]), labels)
    if not result.tree:
        return result
    # An LUW's UPOS may differ from that of its head word, for which the relations were chosen.
    tokens = ud.with_fitting_upos(tokens, result.tree)
    return result.replace(tokens=tokens, tree=ud.with_noun_modifiers(tokens, result.tree))
