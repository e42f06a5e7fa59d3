"""Checkpoints: a folder with a JSON manifest and its data files, never a pickle."""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hjtools.errors import DataError, UsageError

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
BUNDLED = Path(__file__).parent / "models"


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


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


def bundled_names(task: str) -> list[str]:
    return sorted(path.parent.parent.name for path in BUNDLED.glob(f"*/{task}/{MANIFEST}"))


def find(model: str | Path, task: str) -> Checkpoint:
    """Open a bundled model by name, a checkpoint folder, or a folder with one for each task."""
    names = bundled_names(task)
    folder = BUNDLED / model if model in names else Path(model)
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
    except (ValueError, KeyError, TypeError):
        raise DataError("this manifest is damaged", str(path)) from None
    if found != task:
        raise UsageError(f"{model} is a model for hj-{found}, not for hj-{task}")
    return Checkpoint(folder, manifest)


def require_replaceable(folder: Path) -> None:
    """Refuse to train into a folder that holds anything but a checkpoint's own files."""
    if folder.exists() and any(folder.iterdir()):
        manifest = folder / MANIFEST
        own = (
            {MANIFEST, *json.loads(manifest.read_bytes()).get("files", ())}
            if manifest.is_file()
            else set()
        )
        if any(path.name not in own for path in folder.iterdir()):
            raise UsageError(f"{folder} holds other files than a checkpoint's: name a new folder")


def write_manifest(folder: Path, task: str, details: dict[str, Any]) -> None:
    files = {path.name: _digest(path) for path in sorted(folder.iterdir()) if path.name != MANIFEST}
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
