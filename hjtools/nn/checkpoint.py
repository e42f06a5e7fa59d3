"""Checkpoints: a folder with a JSON manifest and its data files, never a pickle."""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from hjtools.core.errors import DataError, UsageError
from hjtools.nn.config import GRAPH

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
BUNDLED = Path(__file__).parent.parent / "models"


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@dataclass(frozen=True)
class Checkpoint:
    folder: Path
    manifest: dict[str, Any]

    def file(self, name: str) -> Path:
        """The path of a data file, once it is known to be whole."""
        path = self.folder / name
        if not path.is_file() or _digest(path) != self.manifest["files"].get(name):
            raise DataError("this checkpoint file is missing or damaged", str(path))
        return path

    def whole_folder(self) -> Path:
        """The folder, for a library that opens the files itself."""
        for name in self.manifest["files"]:
            self.file(name)
        return self.folder


def _shared() -> dict[str, dict[str, str]]:
    """For each task, the bundled names that use another name's weights."""
    shared: dict[str, dict[str, str]] = json.loads((BUNDLED / "shared.json").read_bytes())
    return shared


@cache
def bundled_names(task: str) -> list[str]:
    own = [path.parent.parent.name for path in BUNDLED.glob(f"*/{task}/{MANIFEST}")]
    return sorted([*own, *_shared().get(task, ())])


def find(model: str | Path, task: str, or_task: str = "") -> Checkpoint:
    """Open a bundled model by name, a checkpoint folder, or a folder with one for each task."""
    names = bundled_names(task)
    folder = (
        BUNDLED / _shared().get(task, {}).get(str(model), model) if model in names else Path(model)
    )
    if (folder / task / MANIFEST).is_file():
        folder /= task
    path = folder / MANIFEST
    if not path.is_file():
        choices = ", ".join(sorted({*names, "modern"}))
        raise UsageError(
            f"no model {str(model)!r}: name one of {choices}, or a folder from hj-train"
        )
    try:
        manifest = json.loads(path.read_bytes())
        if manifest["format_version"] > FORMAT_VERSION:
            raise DataError("this checkpoint is from a newer hjtools: upgrade to use it", str(path))
        found, _ = manifest["task"], manifest["files"]
        if GRAPH in manifest["files"] and "config" not in manifest:
            raise KeyError("config")
    except (ValueError, KeyError, TypeError):
        raise DataError("this manifest is damaged", str(path)) from None
    if found not in (task, or_task):
        raise UsageError(f"{model} is a model for hj-{found}, not for hj-{task}")
    return Checkpoint(folder, manifest)


def _files(folder: Path) -> list[str]:
    paths = (path for path in folder.rglob("*") if not path.is_dir())
    return sorted({path.relative_to(folder).as_posix() for path in paths} - {MANIFEST})


def require_replaceable(folder: Path) -> None:
    """Refuse to train into a folder that holds anything but a checkpoint's own files."""
    try:
        own = set(json.loads((folder / MANIFEST).read_bytes())["files"])
    except FileNotFoundError:
        own = set()
    except (ValueError, KeyError, TypeError):
        raise UsageError(f"{folder} has a {MANIFEST} that is not ours: name a new folder") from None
    if not own.issuperset(_files(folder)):
        raise UsageError(f"{folder} holds other files than a checkpoint's: name a new folder")


def write_manifest(folder: Path, task: str, details: dict[str, Any]) -> None:
    files = {name: _digest(folder / name) for name in _files(folder)}
    manifest = {"format_version": FORMAT_VERSION, "task": task, **details, "files": files}
    text = json.dumps(manifest, ensure_ascii=False, indent=1)
    (folder / MANIFEST).write_text(text + "\n", encoding="utf-8")


@contextmanager
def staged(folder: Path) -> Iterator[Path]:
    """An empty folder that takes the place of `folder` if the block succeeds."""
    require_replaceable(folder)
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    work = Path(tempfile.mkdtemp(prefix=f".{folder.name}-", dir=folder.parent))
    try:
        (work / "new").mkdir()
        yield work / "new"
        if folder.exists():
            folder.rename(work / "old")
        (work / "new").rename(folder)
    finally:
        shutil.rmtree(work)
