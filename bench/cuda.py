"""`make check-cuda`: each filter, and a short training run, on a GPU against the CPU."""

import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from bench.tables import print_table
from hjtools import BunsetsuChunker, LuwChunker, Parser, Reorderer, Sentence, SuwAnalyser, evaluate
from hjtools.core.errors import UsageError
from hjtools.nn import checkpoint
from hjtools.nn.runtime import choose_device
from hjtools.train.nn.settings import resolve
from recipes import corpora

# The GPU runs the weights and the CPU their int8 graph, so a near tie may fall differently.
_AGREEMENT = 0.98
_ORDER_AGREEMENT = 0.9  # of whole sentences, with no margin for leaving one as it is
_TRAINING_MARGIN = 0.1  # of F1: dropout draws other numbers on a GPU
_TIMED_CHARACTERS = 200_000
_EPOCHS = 12

_MODERN = """\
昨日の会議で部長が提案した新しい計画について、社員の多くは疑問を持っている。
駅前に先月できたパン屋は、朝早くから近所の人たちで混み合っている。
祖母が若いころに書いた日記を、私は押し入れの奥で偶然見つけた。
手紙を、友人に、長いあいだ迷ったすえに彼女は送った。
試合に雨の中を遠くから来た観客は満足して帰った。
鍵を兄は家を出る前に机の上に置いた。
古い橋を町は来年の春までに架け替えると発表した。
窓から、朝になって雪がやんだので、遠くの山がよく見えた。
弟に母は駅で買ってきた弁当を渡した。
調査の結果を、委員会は住民が集まった説明会で初めて公表した。
川沿いの道を毎朝犬と歩くのが、退職した父の楽しみになっている。
値段が去年より上がった野菜を、店では小さく分けて売っている。
"""

Analyses = list[Sentence]


class Result(NamedTuple):
    name: str
    agreement: float
    needed: float
    cpu_speed: float
    gpu_speed: float

    @property
    def has_passed(self) -> bool:
        return self.agreement >= self.needed

    def cells(self) -> list[str]:
        shares = (f"{100 * share:.1f}" for share in (self.agreement, self.needed))
        speeds = (f"{speed:,.0f}" for speed in (self.cpu_speed, self.gpu_speed))
        return [self.name, *shares, *speeds, "ok" if self.has_passed else "FAILED"]


def _lines(model: str) -> list[str]:
    if model == "modern":
        return [*_MODERN.splitlines(), *corpora.annotation_lines("modern-casual.txt")]
    return [re.sub(r"\s", "", line) for line in corpora.annotation_lines("heian-suw-dev.txt")]


def _size(sentences: Iterable[Sentence]) -> int:
    return sum(len(sentence.text) for sentence in sentences)


def _lowest_f1(layers: list[str], ours: Analyses, theirs: Analyses) -> float:
    metrics = evaluate(ours, theirs).metrics
    return min(metrics[layer].f1 for layer in layers)


def _same_ends(ours: Analyses, theirs: Analyses) -> float:
    a, b = (set(accumulate(len(s.text) for s in sentences)) for sentences in (ours, theirs))
    return 2 * len(a & b) / (len(a) + len(b))


def _same_orders(ours: Analyses, theirs: Analyses) -> float:
    return [a.text == b.text for a, b in zip(ours, theirs, strict=True)].count(True) / len(ours)


def _run(
    load: Callable[..., Callable[..., Iterable[Sentence]]],
    items: list[str] | Analyses,
    device: str,
    characters: int,
) -> tuple[Analyses, float]:
    """The output, and then characters a second on copies of the input, with the model warm."""
    analyse = load(device=device)
    output = list(analyse(items))
    copies = max(characters // _size(output), 1)
    start = time.perf_counter()  # not CPU time, which leaves out the GPU's
    size = _size(analyse(items * copies))
    return output, size / (time.perf_counter() - start)


def filters(device: str, characters: int = _TIMED_CHARACTERS) -> Iterator[Result]:
    def compared(
        name: str,
        load: Callable[..., Callable[..., Iterable[Sentence]]],
        items: list[str] | Analyses,
        agree: Callable[[Analyses, Analyses], float],
        needed: float = _AGREEMENT,
    ) -> Result:
        on_cpu, cpu_speed = _run(load, items, "cpu", characters)
        on_gpu, gpu_speed = _run(load, items, device, characters)
        return Result(name, agree(on_gpu, on_cpu), needed, cpu_speed, gpu_speed)

    unpunctuated = [re.sub(r"\W", "", "".join(_lines("heian")))]  # which alone needs a network
    yield compared("hj-suw, unpunctuated", partial(SuwAnalyser, "heian"), unpunctuated, _same_ends)
    for command, analyser, task, layers in (
        ("hj-luw", LuwChunker, "luw", ["luw_pos", "bunsetsu"]),
        ("hj-bunsetsu", BunsetsuChunker, "luw", ["bunsetsu"]),
        ("hj-depparse", Parser, "depparse", ["luw_pos", "bunsetsu", "las"]),
    ):
        for model in sorted(path.parent.name for path in checkpoint.BUNDLED.glob(f"*/{task}")):
            words = list(SuwAnalyser(model, device="cpu")(_lines(model)))
            agree = partial(_lowest_f1, layers)
            yield compared(f"{command} --model {model}", partial(analyser, model), words, agree)
    chunks = list(LuwChunker(device="cpu")(SuwAnalyser("modern", device="cpu")(_MODERN)))
    reorderer = partial(Reorderer, min_gain=0)
    yield compared("hj-reorder --min-gain 0", reorderer, chunks, _same_orders, _ORDER_AGREEMENT)


def training(device: str, epochs: int = _EPOCHS) -> Result:
    """A small parser learns the bundled one's trees on each device. Both are then run on the CPU.

    The GPU's must know them nearly as well as the CPU's does.
    """
    from hjtools.train.nn.model import train_model

    words = list(SuwAnalyser("heian", device="cpu")(_lines("heian")))
    trees = list(Parser("heian", "cpu")(words))

    def trained(on: str) -> tuple[float, float]:
        settings = resolve(
            "depparse", None, False, device=on, epochs=epochs, layers=1, hidden=64, batch_words=200
        )
        with tempfile.TemporaryDirectory() as temporary:
            folder, start = Path(temporary, "model"), time.perf_counter()
            train_model(trees, trees[:10], folder, settings)
            speed = epochs * _size(trees) / (time.perf_counter() - start)
            return _lowest_f1(["las"], list(Parser(folder, "cpu")(words)), trees), speed

    (cpu_las, cpu_speed), (gpu_las, gpu_speed) = trained("cpu"), trained(device)
    name = f"hj-train depparse (LAS {100 * cpu_las:.1f} on the CPU)"
    return Result(name, gpu_las, cpu_las - _TRAINING_MARGIN, cpu_speed, gpu_speed)


def main(name: str) -> None:
    try:
        device = choose_device(name)
    except UsageError as error:
        sys.exit(f"Nothing was compared, since there is no GPU to use. {error}.")
    if device == "cpu":
        sys.exit("Nothing was compared: DEVICE must name a GPU, as cuda or cuda:N.")
    results = [*filters(device), training(device)]
    header = ["Command", "Agreement", "Needed", "CPU: chars/s", f"{device}: chars/s", "Result"]
    print_table([header, *(result.cells() for result in results)])
    if not all(result.has_passed for result in results):
        sys.exit(f"{device} and the CPU disagree.")


if __name__ == "__main__":
    main(sys.argv[1])
