"""Our dictionaries in the user's cache. MeCab maps its files into memory, so they are unpacked."""

import atexit
import json
import os
import re
import shutil
import tempfile
import time
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

from hjtools.nn import checkpoint

ARCHIVE = "dictionary.tar.xz"
_RECORD = "unpacked.json"
_OUR_FOLDER = re.compile(r"[0-9a-f]{16}(-[0-9a-f]{16})?|tmp\w{8}")
_ABANDONED = 3600  # seconds, after which no run is still filling a folder


def costs_file(period: str) -> str:
    return f"costs-{period or 'other'}.xz"


def scratch_folder() -> Path:
    """A private folder that lasts as long as the process."""
    folder = tempfile.mkdtemp(prefix="hjtools-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def _status(path: Path) -> list[int]:
    status = path.stat()
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]


def _checksum(path: Path) -> int:
    return zlib.crc32(path.read_bytes())


def _is_whole(folder: Path) -> bool:
    """A file is read only if it seems to have been touched, so a start costs next to nothing."""
    try:
        files = json.loads((folder / _RECORD).read_bytes())["files"]
        return all(
            _status(folder / name) == file["status"] or _checksum(folder / name) == file["checksum"]
            for name, file in files.items()
        )
    except (OSError, ValueError, KeyError, TypeError):
        return False


def _is_stale(folder: Path) -> bool:
    """Whether the checkpoint that a folder was unpacked from has changed or gone."""
    if folder.name.startswith("tmp"):
        return time.time() - folder.stat().st_mtime > _ABANDONED
    try:
        source = json.loads((folder / _RECORD).read_bytes())["manifest"]
        manifest = Path(source).read_text("utf-8")
    except (OSError, ValueError, KeyError, TypeError):
        return True
    return not all(digest in manifest for digest in folder.name.split("-"))


def _install(folder: Path, model: checkpoint.Checkpoint, fill: Callable[[Path], None]) -> None:
    cache = folder.parent
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache) as work:
        new = Path(work, "new")
        fill(new)
        files = {
            path.name: {"status": _status(path), "checksum": _checksum(path)}
            for path in new.iterdir()
            if path.name != _RECORD
        }
        record = {"manifest": str(model.folder.resolve() / checkpoint.MANIFEST), "files": files}
        (new / _RECORD).write_text(json.dumps(record), encoding="utf-8")
        if folder.exists() and not _is_whole(folder):
            folder.rename(Path(work, "damaged"))
        new.rename(folder)
    for other in cache.iterdir():
        if _OUR_FOLDER.fullmatch(other.name) and _is_stale(other):
            shutil.rmtree(other, ignore_errors=True)


def _cached(model: checkpoint.Checkpoint, files: list[str], fill: Callable[[Path], None]) -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "hjtools")
    folder = cache / Path("-".join(model.manifest["files"][name][:16] for name in files)).name
    if not _is_whole(folder):
        try:
            _install(folder, model, fill)
        except OSError:
            # Either another first run has won the rename, or the cache cannot be written.
            if not _is_whole(folder):
                folder = scratch_folder() / "dictionary"
                fill(folder)
    return folder


def _extract(model: checkpoint.Checkpoint, folder: Path) -> None:
    import tarfile  # only a first run needs it

    with tarfile.open(model.file(ARCHIVE), "r:xz") as tar:
        tar.extractall(folder, filter="data")


def _with_costs(model: checkpoint.Checkpoint, period: str, folder: Path) -> None:
    from hjtools.analysers.suw import costs  # only a first run needs numpy

    shutil.copytree(unpacked(model), folder)
    costs.apply_changes(folder, model.file(costs_file(period)))


def unpacked(model: checkpoint.Checkpoint, period: str = "") -> Path:
    """The folder of MeCab's files, with the period's costs if the checkpoint has any."""
    if period and costs_file(period) in model.manifest["files"]:
        return _cached(model, [ARCHIVE, costs_file(period)], partial(_with_costs, model, period))
    return _cached(model, [ARCHIVE], partial(_extract, model))
