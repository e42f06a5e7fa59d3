"""The features that MeCab and CaboCha print after a word: any UniDic's, or GiNZA's."""

from functools import lru_cache

from hjtools.core.token import CACHE_SIZE, SYMBOL_POS, Token
from hjtools.grammar.entry import Entry, without_gloss
from hjtools.grammar.kana import katakana
from hjtools.grammar.layout import Layout, find_layout, split, usual_layout
from hjtools.io.misc import escape

_TAGS = 6  # four levels of POS, the conjugation type and the form
_GINZA_SIZE = 9


def _is_ginzas(form: str, features: str) -> bool:
    """GiNZA quotes nothing, so a comma in the word may add a field to its lemma and reading."""
    extra = features.count(",") + 1 - _GINZA_SIZE
    return features.endswith(",*") and 0 <= extra <= 2 * form.count(",")


def _lemma_reading(word: Entry, kana: str) -> str:
    """From the reading of the word as it stands: サイ for 咲い gives サク."""
    if word.pos.startswith(SYMBOL_POS):
        return ""
    if not word.ctype:
        return kana
    if word.ctype == "カ行変格":  # the one verb whose kanji changes its sound
        return kana.removesuffix(katakana(word.orth.partition("来")[2]))[:-1] + "クル"
    stem = len(word.orth)
    while not word.lemma.startswith(word.orth[:stem]):
        stem -= 1
    return kana.removesuffix(katakana(word.orth[stem:])) + katakana(word.lemma[stem:])


def _ginzas_token(form: str, features: str) -> Token:
    fields = features.split(",")
    *levels, ctype, cform = ("" if field == "*" else field for field in fields[:_TAGS])
    lemma, kana = fields[_TAGS], fields[-2]
    entry = Entry(form, "-".join(filter(None, levels)), ctype, cform)
    entry = entry._replace(lemma=lemma if len(fields) == _GINZA_SIZE else form)
    token = entry._replace(reading=_lemma_reading(entry, kana)).token(form)
    return token.with_note("Reading", escape(kana)) if kana and kana != token.reading else token


class Features:
    """Reads one file's words. Those with as many fields share the layout that the first shows."""

    def __init__(self) -> None:
        self._layouts: dict[int, Layout] = {}
        self.token = lru_cache(CACHE_SIZE)(self._token)

    def _layout(self, features: str) -> Layout:
        size = len(split(features))
        if size not in self._layouts and (found := find_layout([features])):
            self._layouts[size] = found
        return self._layouts.get(size) or usual_layout(size)

    def _token(self, form: str, features: str) -> Token:
        if "\t" in features:  # unidic-lite's own default format
            pron, reading, lemma, pos, ctype, cform = features.split("\t")[:6]
            return Entry(form, pos, ctype, cform, reading, without_gloss(lemma), pron).token(form)
        if _is_ginzas(form, features):
            return _ginzas_token(form, features)
        if "," in form and '"' not in features:
            # NINJAL's files leave a comma unquoted, which shifts the fields after the lemma.
            features = ",".join(features.split(",")[:8])
        return self._layout(features).entry(form, features).token(form)
