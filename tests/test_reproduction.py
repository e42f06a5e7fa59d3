"""`make corpora`, `evaluate`, `models` and `check-cuda`, on mock corpora and with no GPU."""

import sys
import tarfile
from dataclasses import replace

import pytest
from helpers import GOLD, ROOT, parse, run, shell, write

from bench import cuda
from hjtools.nn import runtime
from hjtools.train.nn import model
from recipes.fetch import CORPORA


@pytest.fixture
def make(tmp_path):
    """Run a target in an empty checkout, whose only upstream is a local folder."""
    checkout = tmp_path / "checkout"
    checkout.mkdir()
    for name in ("Makefile", "annotations", "bench", "recipes"):
        (checkout / name).symlink_to(ROOT / name)
    venv = sys.prefix
    command = f"make -s VENV={venv} -o {venv}/.dev -o {venv}/.runtime CORPORA={tmp_path}/corpora"
    command += f" UPSTREAM=file://{tmp_path}/upstream"
    return lambda goal: shell(f"{command} {goal}", cwd=checkout, CUDA_VISIBLE_DEVICES="")


def put(path, text="text"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def states(result):
    return dict(line.split(maxsplit=1) for line in result.stdout.splitlines())


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def publish(upstream, corpus):
    repository = upstream / corpus.repository
    for pattern in corpus.picks or [corpus.sign]:
        put(repository / pattern.replace("*", "x"), corpus.folder)
    commit = "git -c user.name=n -c user.email=n@example.org commit -qm n"
    run(f"git init -q && git add . && {commit} && git tag {corpus.tag}", cwd=repository)


def test_corpora_are_cloned_and_a_failure_costs_only_its_own(make, tmp_path):
    late, *public = (corpus for corpus in CORPORA if corpus.repository)
    for corpus in public:
        publish(tmp_path / "upstream", corpus)
    first, root = make("corpora"), tmp_path / "corpora"
    assert first.returncode
    assert states(first)[late.folder] == f"failed: git could not clone {late.repository}"
    assert "FROM=folder" in states(first)["Premodern"]
    assert names(root) == sorted(corpus.folder for corpus in public)
    assert names(root / "Hachidaishu") == ["hachidaishu-pair.txt"]
    assert names(root / "UD_Japanese-GSD-r2.9") == [".git", "x-train.conllu"]

    publish(tmp_path / "upstream", late)
    second = make("corpora")
    assert second.returncode == 0
    assert (states(second)[late.folder], states(second)["ONCOJ"]) == ("added", "already there")


def test_corpora_come_from_archives_and_folders(make, tmp_path):
    source, root = tmp_path / "my archives", tmp_path / "corpora"
    put(source / "reorder/test.tsv")
    for name, member in (("a", "200007092/text/01.txt"), ("b", "1/text/1_text.txt")):
        with tarfile.open(source / f"{name}.tar.xz", "w:xz") as archive:
            archive.add(source / "reorder/test.tsv", f"CODH/text/{member}")
    whole = (source / "b.tar.xz").read_bytes()
    (source / "b.tar.xz").write_bytes(whole[:60])
    assert "cannot unpack" in make(f"corpora FROM='{source}'").stderr
    assert names(root) == []

    (source / "b.tar.xz").write_bytes(whole)
    put(root / "reorder/mine.txt")
    result = make(f"corpora FROM='{source}'")
    assert names(root / "CODH/text") == ["1", "200007092"]
    assert states(result)["ONCOJ"] == f"absent: it is not in {source}"
    assert "move it away" in states(result)["reorder"]

    (root / "reorder/mine.txt").unlink()
    assert make(f"corpora FROM='{source}'").returncode == 0
    assert names(root / "reorder") == ["test.tsv"]


def test_the_docs_list_every_corpus():
    manual = (ROOT / "docs/training.md").read_text("utf-8")
    assert [c for c in CORPORA if f"`{c.folder}`" not in manual or c.repository not in manual] == []


def test_evaluation_prints_what_it_has_data_for(make, tmp_path):
    nothing = make("evaluate")
    assert (nothing.returncode, nothing.stderr) == (0, "")
    measured = [t for t in nothing.stdout.strip().split("\n\n") if "is absent |" not in t]
    assert [table.split(" | ")[0] for table in measured] == ["| Hard sentences"]  # they are ours

    put(tmp_path / "corpora/OpenCHJ-Genji/01.txt", write(parse(GOLD), "openchj"))
    rows = make("evaluate TABLES=genres").stdout.splitlines()
    at = next(i for i, row in enumerate(rows) if row.startswith("| Genji | "))
    assert rows[at].split(" | ")[1] == str(sum(len(s.tokens) for s in parse(GOLD)))
    assert rows[at - 1].startswith("| all of these: not measured")
    assert "OpenCHJ-Torahiro/openchj/*.csv is absent" in rows[at + 1]


def test_a_failed_build_leaves_nothing_that_stops_the_next(make, tmp_path):
    work, genji = tmp_path / "checkout/work", tmp_path / "corpora/OpenCHJ-Genji"
    table = write(parse(GOLD), "openchj")
    assert "OpenCHJ-Genji/*.txt, which is absent" in make("work/genji-train.conllu").stderr
    put(genji / "02.txt", "")
    assert "nothing to write" in make("work/genji-train.conllu").stderr
    put(genji / "02.txt", table)
    put(genji / "03.txt", table.replace("\tI\t", "\tX\t"))
    assert make("work/genji-train.conllu").returncode
    assert names(work) == []

    put(genji / "03.txt", table)
    assert make("work/genji-train.conllu").returncode == 0
    assert len(parse((work / "genji-train.conllu").read_text("utf-8"))) == 2 * len(parse(GOLD))


def test_the_cuda_check_says_when_there_is_no_gpu(make):
    result = make("check-cuda")
    assert (result.returncode, result.stdout) == (2, "")
    assert "Nothing was compared, since there is no GPU" in result.stderr


@pytest.fixture
def gpu(monkeypatch):
    """Torch on the CPU stands in for a GPU. Each function in the result changes its outputs."""
    faults, real = [], runtime.TorchRuntime

    class StandIn(real):
        def __init__(self, found, device, threads):
            assert device == "cuda"
            super().__init__(found, "cpu", threads)

        def __call__(self, batch):
            outputs = super().__call__(batch)
            for fault in faults:
                outputs = list(map(fault, outputs))
            return outputs

    monkeypatch.setattr(runtime, "_cuda_devices", lambda: 1)
    monkeypatch.setattr(runtime, "TorchRuntime", StandIn)
    return faults


def test_the_cuda_check_passes_a_sound_gpu_on_every_filter(gpu):
    results = list(cuda.filters("cuda", characters=1))
    commands = {result.name.replace(",", "").split()[0] for result in results}
    assert commands == {"hj-suw", "hj-luw", "hj-bunsetsu", "hj-depparse", "hj-reorder"}
    assert [result for result in results if not result.has_passed] == []


def test_the_cuda_check_fails_a_gpu_that_computes_wrongly(gpu):
    gpu.append(lambda scores: scores[:, ::-1].copy())
    assert [result for result in cuda.filters("cuda", characters=1) if result.has_passed] == []


def test_the_cuda_check_fails_a_gpu_that_does_not_learn(monkeypatch):
    def train(corpus, dev, folder, settings, real=model.train_model):
        if settings.device == "cuda":
            settings = replace(settings, device="cpu", epochs=1, learning_rate=0)
        real(corpus, dev, folder, settings)

    monkeypatch.setattr(model, "train_model", train)
    assert cuda.training("cuda", epochs=4).cells()[-1] == "FAILED"
