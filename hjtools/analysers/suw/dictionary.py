"""Finding a MeCab dictionary on disk."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from hjtools.analysers.suw.cache import scratch_folder, unpacked
from hjtools.core.errors import UsageError
from hjtools.core.periods import PARTLY_VOICED_PERIODS, TWO_STYLE_PERIODS
from hjtools.nn import checkpoint

UNVOICED = "unvoiced.dic"
_PACKAGES = {"modern": "unidic_lite", "unidic-lite": "unidic_lite", "unidic": "unidic"}


class Dictionary(NamedTuple):
    name: str
    folder: Path
    is_ours: bool = False
    """Trained by hj-train, so its entries are in `standard_spelling`."""
    is_partly_voiced: bool = False
    """Its texts leave out voicing marks here and there."""
    has_two_styles: bool = False
    """Its texts are in the literary or the spoken style, and conjugate words as that has it."""


def added_words(folder: Path) -> list[Path]:
    """The words that each adaptation of one of our dictionaries has added."""
    return sorted(folder.glob("added-*.dic"))


def _with_dicrc(folder: Path) -> Path:
    """Some of NINJAL's archives have `.dicrc` only. The user's folder is left as it is."""
    if (folder / "dicrc").is_file():
        return folder
    links = scratch_folder()
    for path in folder.resolve().iterdir():
        (links / ("dicrc" if path.name == ".dicrc" else path.name)).symlink_to(path)
    return links


def find_dictionary(name: str | Path, period: str = "") -> Dictionary:
    """A bundled model, a dictionary package, a checkpoint, or a folder of MeCab's files.

    A checkpoint that has costs for `period` comes with those.
    """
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
    else:
        period = str(name)
    found_model = checkpoint.find(name, "suw")
    has_its_costs = period in found_model.manifest.get("periods", ())
    return Dictionary(
        label,
        unpacked(found_model, period),
        is_ours=True,
        is_partly_voiced=has_its_costs and period in PARTLY_VOICED_PERIODS,
        has_two_styles=has_its_costs and period in TWO_STYLE_PERIODS,
    )
