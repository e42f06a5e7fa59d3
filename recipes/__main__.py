"""`python -m recipes work/NAME` writes one file of training or evaluation data, by its name."""

import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from hjtools.cli.streams import open_output
from hjtools.core.sentence import Sentence
from hjtools.io.formats import conllu
from recipes import (
    chunks,
    corpora,
    modern,
    modern_text,
    old_text,
    oncoj_arcs,
    reorder,
    tree_labels,
    unpunctuated,
)
from recipes.suw import hachidaishu, labels, names, oncoj, raw, ruby, twins

_BY_SPLIT: dict[str, Callable[[str], Iterable[Sentence]]] = {
    "genji": corpora.genji,
    "kyogen": corpora.kyogen,
    "speeches": corpora.speeches,
    "gsd": modern.gsd,
    "meiji": chunks.speeches,
    "unpunctuated": unpunctuated.corpus,
    "old-trees": tree_labels.corpus,
    "oncoj-trees": oncoj_arcs.converted,
    "oncoj": oncoj.in_kana,
}
CORPORA: dict[str, Callable[[], Iterable[Sentence]]] = {
    **{
        f"{name}-{split}": partial(make, split)
        for name, make in _BY_SPLIT.items()
        for split in ("train", "dev", "test")
    },
    **{
        f"{split}-{genre}": partial(labels.read, f"{split}-{genre}")
        for genre in labels.GENRES
        for split in ("train", "test")
    },
    "gsd-dev-sample": partial(modern.gsd_sample, "dev", 60, longest=20),
    "stories": corpora.stories,
    "manyo-train": oncoj.in_kanji,
    "hachidaishu": hachidaishu.corpus,
    "twins-train": twins.corpus,
    "modern-text": modern_text.sample,
    "keyaki": modern.keyaki,
    "wikipedia": modern.wikipedia,
    "wikipedia-trees": modern.wikipedia_trees,
    "keyaki-trees": modern.keyaki_bunsetsu_trees,
    "modern-parsed": reorder.parsed_text,
    "modern-parsed-dev": reorder.parsed_dev,
    "everyday-trees": reorder.everyday_trees,
    "short-trees": reorder.short_trees,
    "heian-decided": lambda: chunks.decided(corpora.genji("test"), "heian"),
    "muromachi-decided": lambda: chunks.decided(corpora.kyogen("test"), "muromachi"),
    "manyo-trees": partial(oncoj_arcs.converted, "train", in_kanji=True),
    "oncoj-analysed": oncoj_arcs.as_analysed,
    "old-text": old_text.sample,
    "rule-chunks": old_text.rule_chunks,
    "gsd-as-meiji": old_text.gsd_as_meiji,
    "manuscripts": old_text.as_manuscripts,
}
TEXTS: dict[str, Callable[[], Iterable[str]]] = {
    "classical": raw.classical,
    "literary": raw.literary,
    "colloquial": raw.colloquial,
    "poets": corpora.poets,
    "ruby-words": ruby.words,
    "kyoto-words": names.words,
}


def main(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with open_output(path) as out:
        if path.suffix == ".conllu":
            out.writelines(conllu.write(CORPORA[path.stem]()))
        else:
            out.writelines(line + "\n" for line in TEXTS[path.stem]())
        if not out.tell():  # Make would take an empty file for a finished one
            sys.exit(f"nothing to write to {path}: is its corpus empty?")


if __name__ == "__main__":
    for name in sys.argv[1:]:
        try:
            main(Path(name))
        except FileNotFoundError as error:
            if not corpora.is_absence(error):
                raise
            sys.exit(f"{name} needs {error.filename}, which is absent: see `make corpora`")
