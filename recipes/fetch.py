"""`make corpora`: clone the public corpora, or take them from a local folder."""

import argparse
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import NamedTuple

from recipes.corpora import ROOT


class Corpus(NamedTuple):
    folder: str
    sign: str
    """A pattern of files that the recipes read, which shows that the corpus is there."""
    repository: str = ""
    """Empty for a selection or a conversion, which only a local folder can give."""
    tag: str = ""
    picks: tuple[str, ...] = ()
    """Patterns of the files to take, where the folder is not the whole repository."""

    def is_in(self, root: Path) -> bool:
        return any((root / self.folder).glob(self.sign))


_GSD = "UniversalDependencies/UD_Japanese-GSD"
CORPORA = (
    Corpus("OpenCHJ-Genji", "01*.txt", "togiso/OpenCHJ-Genji"),
    Corpus("OpenCHJ-Torahiro", "openchj/*.csv", "yuho-k/OpenCHJ-Torahiro"),
    Corpus("OpenCHJ-Sokkikoudan", "01_*.txt", "togiso/OpenCHJ-Sokkikoudan"),
    Corpus("OpenCHJ-Aozora", "*.txt", "togiso/OpenCHJ-Aozora"),
    Corpus("UD_Japanese-GSD-r2.9", "*-train.conllu", _GSD, "r2.9"),
    Corpus("UD_Japanese-GSD-r2.18", "*-test.conllu", _GSD, "r2.18"),
    Corpus("UD_Japanese-GSD-CaboCha", "ud_gsd_*.cabocha", "masayu-a/UD_Japanese-GSDPUD-CaboCha"),
    Corpus("UD_Japanese-Modern", "*-test.conllu", "UniversalDependencies/UD_Japanese-Modern"),
    Corpus("WikipediaAnnotatedCorpus", "id/train.id", "ku-nlp/WikipediaAnnotatedCorpus"),
    Corpus("Keyaki", "treebank/*.psd", "ajb129/KeyakiTreebank"),
    Corpus("ONCOJ", "psd/*.psd", "ONCOJ/data"),
    Corpus("Kokinshu-POS", "kokin-pos.txt", "yamagen/kugire-data"),
    Corpus("CODH", "text/200007092/text/*.txt", "taikis/koten-text"),
    Corpus(
        "Hachidaishu",
        "hachidaishu-pair.txt",
        "yamagen/cw-tools",
        picks=("tests/data/hachidaishu-pair.txt",),
    ),
    Corpus("Aozora-selection", "index.tsv"),
    Corpus("Premodern", "*/*.txt"),
    Corpus("Bungo-Bible", "bungo.osis.txt"),
    Corpus("JodaiKayo", "bussokusekika.txt"),
    Corpus("Kyoto-Wikipedia", "*.txt"),
    Corpus("JaQuAD", "contexts.txt"),
    Corpus("Wikinews", "articles.txt"),
    Corpus("chunked", "heian.tsv"),
    Corpus("reorder", "test.tsv"),
)


def _clone(corpus: Corpus, upstream: str, stage: Path) -> None:
    folder = stage / corpus.folder
    clone = stage / f"{corpus.folder}.clone" if corpus.picks else folder
    url = f"{upstream.rstrip('/')}/{corpus.repository}"
    branch = ["--branch", corpus.tag] if corpus.tag else []
    # Labels point into these files by line and character, so their bytes must not change.
    git = ["git", "-c", "core.autocrlf=false", "-c", "advice.detachedHead=false"]
    subprocess.run(
        [*git, "clone", "--quiet", "--depth", "1", *branch, "--", url, str(clone)],
        env={**os.environ, "GIT_TERMINAL_PROMPT": "0"},
        check=True,
    )
    for pattern in corpus.picks:
        path = next(clone.glob(pattern), None)
        if path is None:
            raise FileNotFoundError(f"{corpus.repository} has no {pattern}")
        folder.mkdir(exist_ok=True)
        path.rename(folder / path.name)


def _unpack(source: Path, wanted: list[Corpus], stage: Path) -> None:
    """One corpus may lie in several archives, so all are unpacked before any is installed."""
    for archive in sorted([*source.glob("*.tar"), *source.glob("*.tar.?z"), *source.glob("*.tgz")]):
        try:
            shutil.unpack_archive(archive, stage, filter="data")
        except (OSError, EOFError, tarfile.TarError) as error:
            sys.exit(f"cannot unpack {archive}: {error}")
    for corpus in wanted:
        # File by file: `copytree` would make the copy of a read-only folder read-only.
        for path in filter(Path.is_file, (source / corpus.folder).rglob("*")):
            copy = stage / path.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)


def _install(corpus: Corpus, stage: Path) -> None:
    folder = ROOT / corpus.folder
    if not corpus.is_in(stage):
        raise FileNotFoundError(f"it came without {corpus.sign}")
    if folder.exists() and any(folder.iterdir()):
        raise FileExistsError(f"{folder} is there, but has no {corpus.sign}: move it away")
    (stage / corpus.folder).replace(folder)


def fetch(upstream: str, source: Path | None) -> bool:
    """Add each missing corpus, whole or not at all. The result is whether nothing failed."""
    wanted = [corpus for corpus in CORPORA if not corpus.is_in(ROOT)]
    is_sound = True
    ROOT.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".fetch-", dir=ROOT) as temporary:
        stage = Path(temporary)
        if source and wanted:
            _unpack(source, wanted, stage)
        for corpus in CORPORA:
            if corpus not in wanted:
                state = "already there"
            elif source and not (stage / corpus.folder).exists():
                state = f"absent: it is not in {source}"
            elif not source and not corpus.repository:
                state = "absent: it has no single upstream, so it needs `make corpora FROM=folder`"
            else:
                try:
                    if not source:
                        _clone(corpus, upstream, stage)
                    _install(corpus, stage)
                    state = "added"
                except subprocess.CalledProcessError:
                    state, is_sound = f"failed: git could not clone {corpus.repository}", False
                except OSError as error:
                    state, is_sound = f"failed: {error}", False
            print(f"{corpus.folder:25} {state}", flush=True)
    return is_sound


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("upstream", help="the address under which the repositories are")
    parser.add_argument("--from", dest="source", type=Path, help="clone nothing; take from here")
    arguments = parser.parse_args()
    source = arguments.source and arguments.source.expanduser()
    if source and not source.is_dir():
        sys.exit(f"FROM names a folder of archives, and {source} is not a folder")
    sys.exit(0 if fetch(arguments.upstream, source) else 1)


if __name__ == "__main__":
    main()
