"""Finding a MeCab dictionary on disk."""

import atexit
import os
import shutil
import tempfile
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from hjtools.core.errors import UsageError
from hjtools.nn import checkpoint

ARCHIVE = "dictionary.tar.xz"
UNVOICED = "unvoiced.dic"
_PACKAGES = {"modern": "unidic_lite", "unidic-lite": "unidic_lite", "unidic": "unidic"}


class Dictionary(NamedTuple):
    name: str
    folder: Path
    is_ours: bool = False
    """Trained by hj-train, so its entries are in `standard_spelling`."""


def scratch_folder() -> Path:
    """A private folder that lasts as long as the process."""
    folder = tempfile.mkdtemp(prefix="hjtools-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def _unpack(model: checkpoint.Checkpoint) -> Path:
    """MeCab maps its files into memory, so they are unpacked once, into the user's cache."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "hjtools")
    folder = cache / Path(model.manifest["files"][ARCHIVE][:16]).name
    if (folder / "sys.dic").is_file():
        return folder
    archive = model.file(ARCHIVE)
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as work:
            _extract(archive, Path(work, "new")).rename(folder)
    except OSError:
        # Either another first run has won the rename, or the cache cannot be written.
        if not (folder / "sys.dic").is_file():
            return _extract(archive, scratch_folder())
    return folder


def _extract(archive: Path, folder: Path) -> Path:
    import tarfile  # only a first run needs it

    with tarfile.open(archive, "r|xz") as tar:
        tar.extractall(folder, filter="data")
    return folder


def _with_dicrc(folder: Path) -> Path:
    """Some of NINJAL's archives have `.dicrc` only. The user's folder is left as it is."""
    if (folder / "dicrc").is_file():
        return folder
    links = scratch_folder()
    for path in folder.resolve().iterdir():
        (links / ("dicrc" if path.name == ".dicrc" else path.name)).symlink_to(path)
    return links


def find_dictionary(name: str | Path) -> Dictionary:
    """A bundled model, a dictionary package, a checkpoint, or a folder of MeCab's files."""
    if package := _PACKAGES.get(str(name)):
        if not find_spec(package):
            raise UsageError(f"run `pip install {name} && python -m {package} download` first")
        folder = Path(import_module(package).DICDIR)
        if not (folder / "sys.dic").is_file():
            raise UsageError(f"{package} has no data yet: run `python -m {package} download`")
        return Dictionary(package.replace("_", "-"), folder)
    label = Path(name).resolve().name
    if name not in checkpoint.bundled_names("suw"):
        # An unpacked archive may have one more folder at its top.
        found = [*Path(name).glob("sys.dic")] or [*Path(name).glob("*/sys.dic")]
        if len(found) == 1:
            return Dictionary(label, _with_dicrc(found[0].parent))
        if Path(name).is_dir() and not any(Path(name).glob(f"**/{checkpoint.MANIFEST}")):
            raise UsageError(f"{name} does not hold one MeCab dictionary (a sys.dic)")
    return Dictionary(label, _unpack(checkpoint.find(name, "suw")), is_ours=True)
