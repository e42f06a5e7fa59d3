"""A GPU runs the weights on torch and a CPU runs the int8 graph. Users must see no difference."""

import re
from itertools import accumulate

import pytest
from helpers import ROOT

from hjtools import BunsetsuChunker, LuwChunker, Parser, Reorderer, SuwAnalyser, evaluate
from hjtools.nn import checkpoint, runtime

# Rounding may turn a near tie, so a few decisions in a hundred sentences differ.
AGREEMENT = 0.99

MODERN = """\
昨日の会議で部長が提案した新しい計画について、社員の多くは疑問を持っている。
駅前に先月できたパン屋は、朝早くから近所の人たちで混み合っている。
台風の影響で、午後に予定されていた市民講座は来週の土曜日に延期された。
祖母が若いころに書いた日記を、私は押し入れの奥で偶然見つけた。
研究チームは三年かけて集めた資料を整理し、その一部を図書館に寄贈した。
この薬を飲むと眠くなることがあるので、車の運転は控えてください。
山の上から見た町の明かりが、子どものころの記憶を呼び起こした。
県は来年度から、空き家を改修する人に費用の半額を補助する方針だ。
手紙を、友人に、長いあいだ迷ったすえに彼女は送った。
本を図書館で先生が去年の秋に勧めてくれた借りた。
試合に雨の中を遠くから来た観客は満足して帰った。
鍵を兄は家を出る前に机の上に置いた。
"""


def old_text():
    lines = (ROOT / "annotations/heian-suw-dev.txt").read_text("utf-8").splitlines()
    passages = [re.sub(r"\s", "", line) for line in lines if not line.startswith("#")]
    return "\n".join(passages[:40])


@pytest.fixture
def on_both(monkeypatch):
    """Call a function with each runtime. Torch runs on the CPU, as it would on a GPU."""

    def call(analyse):
        from_graph, loaded = list(analyse()), []

        def torch_runtime(model, threads):
            loaded.append(model)
            return runtime.TorchRuntime(model, "cpu", threads)

        monkeypatch.setattr(runtime, "OnnxRuntime", torch_runtime)
        from_weights = list(analyse())
        assert loaded
        return from_graph, from_weights

    return call


def own_models(task):
    return sorted(path.parent.name for path in checkpoint.BUNDLED.glob(f"*/{task}"))


@pytest.mark.parametrize(
    ("analyser", "model", "layers"),
    [
        *((LuwChunker, name, ["luw_pos", "bunsetsu"]) for name in own_models("luw")),
        (BunsetsuChunker, "modern", ["bunsetsu"]),
        *((Parser, name, ["luw_pos", "bunsetsu", "las"]) for name in own_models("depparse")),
    ],
)
def test_chunks_and_trees_agree(on_both, analyser, model, layers):
    words = list(SuwAnalyser(model)(MODERN if model == "modern" else old_text()))
    metrics = evaluate(*on_both(lambda: analyser(model, "cpu")(words))).metrics
    assert {layer for layer in layers if metrics[layer].f1 < AGREEMENT} == set()


def test_orders_agree(on_both, chunk):
    sentences = chunk(MODERN)
    from_graph, from_weights = on_both(lambda: Reorderer(device="cpu", min_gain=0)(sentences))
    assert [s.text for s in from_graph] != [s.text for s in sentences]
    assert sum(a.text != b.text for a, b in zip(from_graph, from_weights, strict=True)) <= 1


def test_sentence_boundaries_agree(on_both):
    text = re.sub(r"\W", "", old_text())
    from_graph, from_weights = (
        set(accumulate(len(sentence.text) for sentence in sentences))
        for sentences in on_both(lambda: SuwAnalyser("heian", device="cpu")(text))
    )
    assert len(from_graph) > 20
    assert len(from_graph ^ from_weights) <= 1
