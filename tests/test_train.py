import json
import random
import shutil

import numpy as np
import pytest
import torch
from helpers import GENJI, GOLD, MODERN, SAMPLES, conllu, failure, forms, parse, run, shell
from safetensors.torch import load_file

from hjtools import DataError, LuwChunker, Parser, Reorderer, SuwAnalyser, evaluate
from hjtools.analysers.reorder.rewrite import rewrite
from hjtools.core.layers import spans
from hjtools.nn import checkpoint, runtime
from hjtools.nn.weights import read_weights
from hjtools.train.nn.examples import Examples
from hjtools.train.nn.initial import new_network
from hjtools.train.nn.labeller import with_rivals
from hjtools.train.nn.model import train_model
from hjtools.train.nn.settings import Settings, resolve

CORPUS = parse(GOLD)
TINY = {"layers": 1, "hidden": 24, "min_count": 1, "dropout": 0.0, "learning_rate": 0.02}


def f1(system, name):
    return evaluate(system, CORPUS).metrics[name].f1


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    """A BERT of a few thousand weights, with the paper's kind of tokenizer."""
    import transformers

    folder = tmp_path_factory.mktemp("encoder")
    pieces = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        *(p for c in sorted(set(GOLD)) if c.strip() for p in (c, f"##{c}")),
    ]
    (folder / "vocab.txt").write_text("\n".join(pieces), "utf-8")
    transformers.BertJapaneseTokenizer(
        str(folder / "vocab.txt"), word_tokenizer_type="mecab"
    ).save_pretrained(folder)
    sizes = {
        "hidden_size": 32,
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
        "intermediate_size": 32,
    }
    torch.manual_seed(0)
    # So few positions that every sentence needs several windows.
    config = transformers.BertConfig(vocab_size=len(pieces), max_position_embeddings=36, **sizes)
    transformers.BertModel(config).save_pretrained(folder)
    return folder


def test_a_trained_dictionary_knows_its_corpus_and_other_forms_of_its_words(tmp_path):
    assert (
        shell(
            f"hj-train suw {SAMPLES}/gold.conllu --no-unidic --epochs 8 -o own", cwd=tmp_path
        ).returncode
        == 0
    )
    analyse = SuwAnalyser(tmp_path / "own")
    assert f1(analyse(GENJI), "suw_lemma") > 0.9
    word = next(analyse("そねまず")).words[0]
    assert (word.lemma, word.get("CForm")) == ("嫉む", "未然形-一般")


def test_a_trained_parser_learns_its_corpus(tmp_path):
    options = "--layers 1 --hidden 32 --min-count 1 --dropout 0 --learning-rate 0.02 --epochs 3"
    (tmp_path / "train").write_text(GOLD * 300, "utf-8")
    result = shell(
        f"hj-train depparse train --dev {SAMPLES}/gold.conllu {options} -o own", cwd=tmp_path
    )
    assert result.stderr.count("dev label") == 3
    assert f1(parse(run("hj-suw | hj-depparse --model own", GENJI, cwd=tmp_path)), "las") > 0.8


def test_fine_tuning_learns_a_correction_and_keeps_the_rest(tmp_path, analyse):
    [sentence] = LuwChunker()(analyse("思ひ出でたまひけり。"))
    sentence.words[2] = sentence.words[2].with_misc({"LUWBILabel": "B"})
    train_model(
        [sentence] * 200 + CORPUS,
        [sentence],
        tmp_path,
        resolve("luw", None, True, epochs=30, learning_rate=3e-3),
        init=checkpoint.find("heian", "luw"),
    )
    [tuned] = LuwChunker(tmp_path)(analyse("思ひ出でたまひけり。"))
    assert [luw.form for luw in tuned.luws][:2] == ["思ひ出で", "たまひ"]
    assert f1(LuwChunker(tmp_path)(CORPUS), "bunsetsu") > 0.9


def test_fine_tuning_learns_labels_that_its_model_lacks(tmp_path):
    lacking = checkpoint.find("modern", "depparse")
    assert "obl:arg" not in lacking.manifest["config"]["relations"]
    relabelled = GOLD.replace("\tcase\t", "\tobl:arg\t").replace(
        "LUWPOS=名詞-普通名詞-一般", "LUWPOS=体言"
    )
    (tmp_path / "train").write_text(relabelled * 40, "utf-8")
    shell("hj-train depparse train --init modern --batch-words 200 --epochs 5 -o own", cwd=tmp_path)
    tuned = list(Parser(tmp_path / "own")(SuwAnalyser()(GENJI)))
    assert (tuned[0].luws[2].pos, tuned[0].words[1].deprel) == ("体言", "obl:arg")


def test_new_labels_leave_the_models_choices_as_they_were():
    found = checkpoint.find("modern", "depparse")
    corpus = parse(GOLD.replace("\tcase\t", "\taaa\t").replace("LUWPOS=代名詞", "LUWPOS=aaa"))
    old = runtime.TorchRuntime(found, "cpu", 1).network
    new = new_network(corpus, Settings("depparse", min_count=99), found).eval()
    features = torch.from_numpy(old.featuriser(CORPUS[0].words))[None]
    (old_labels, _, old_factors), (labels, _, factors) = old(features), new(features)
    old_count, count = len(old.config.luw_pos), len(new.config.luw_pos)
    assert count > old_count
    assert [divmod(label, count) for label in labels[0].argmax(-1).tolist()] == [
        divmod(label, old_count) for label in old_labels[0].argmax(-1).tolist()
    ]
    assert torch.allclose(factors[..., : old_factors.shape[-1]], old_factors, atol=1e-4)


def test_a_killed_run_resumes_to_the_same_weights(tmp_path):
    settings, messages = Settings("luw", epochs=3, **{**TINY, "dropout": 0.2}), []

    def die_in_epoch_3(message):
        if message.startswith("epoch 3"):
            raise KeyboardInterrupt

    train_model(CORPUS, CORPUS, tmp_path / "whole", settings)
    with pytest.raises(KeyboardInterrupt):
        train_model(CORPUS, CORPUS, tmp_path / "killed", settings, log=die_in_epoch_3)
    assert forms(LuwChunker(tmp_path / "killed")(CORPUS)) == forms(CORPUS)
    train_model(CORPUS, CORPUS, tmp_path / "killed", settings, log=messages.append)
    assert messages[1] == "resuming after epoch 2"
    assert (
        checkpoint.find(tmp_path / "killed", "luw").manifest
        == checkpoint.find(tmp_path / "whole", "luw").manifest
    )
    assert sorted(path.name for path in tmp_path.iterdir()) == ["killed", "whole"]


@pytest.mark.parametrize(
    ("pooling", "pos"),
    [("sum", "embedding"), ("max", "embedding"), ("head", "embedding"), ("sum", "context")],
)
def test_the_papers_variants_learn_and_are_self_contained(tmp_path, encoder, pooling, pos):
    copy = shutil.copytree(encoder, tmp_path / "encoder")
    train_model(
        CORPUS * 10,
        CORPUS,
        tmp_path / "own",
        resolve(
            "luw",
            None,
            False,
            encoder=str(copy),
            pooling=pooling,
            pos_input=pos,
            epochs=3 if pos == "embedding" else 8,
            learning_rate=3e-3,
            batch_sentences=1,
        ),
    )
    shutil.rmtree(copy)
    assert f1(LuwChunker(tmp_path / "own")(CORPUS), "luw") > 0.97  # a word an LUW would get 0.82


@pytest.fixture(scope="module")
def running_text_encoder(encoder, tmp_path_factory):
    """A BERT of four layers, with subwords that cross the sample's word boundaries."""
    import tokenizers
    import transformers

    folder = tmp_path_factory.mktemp("running")
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "れの御", "にか、", *sorted(set(GENJI))]
    model = tokenizers.models.Unigram([(piece, -1.0) for piece in pieces], unk_id=1)
    marks = {f"{name}_token": f"[{name.upper()}]" for name in ("pad", "unk", "cls", "sep")}
    transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizers.Tokenizer(model), **marks
    ).save_pretrained(folder)
    config = transformers.AutoConfig.from_pretrained(encoder, num_hidden_layers=4)
    transformers.BertModel(config).save_pretrained(folder)
    return folder


def test_a_word_takes_the_subwords_of_its_first_and_last_character(running_text_encoder):
    settings = resolve("depparse", None, False, encoder=str(running_text_encoder))
    stacked = new_network(CORPUS, settings, None).encoder
    features = torch.from_numpy(stacked.encode(CORPUS[0].words[:7]))[None]
    # Each subword's state is its own number.
    stacked.narrow = torch.nn.Identity()
    stacked.pretrained.long_states = lambda rows: torch.cat(rows)[:, None]
    edges = stacked.embed(features)[-1][0].tolist()
    assert list(map(stacked.pretrained.tokenizer.convert_ids_to_tokens, edges)) == [
        ["い", "れの御"],  # いづれ
        ["れの御", "れの御"],
        ["れの御", "れの御"],
        ["時", "時"],
        *[["にか、", "にか、"]] * 3,
    ]


def test_a_teacher_learns_above_its_frozen_layers(tmp_path, running_text_encoder):
    (tmp_path / "train").write_text(GOLD * 30, "utf-8")
    options = "--hidden 32 --min-count 1 --dropout 0 --learning-rate 4e-4 --batch-words 40"
    shell(
        f"hj-train depparse train --encoder {running_text_encoder} {options} --epochs 3 -o own",
        cwd=tmp_path,
    )
    assert f1(Parser(tmp_path / "own")(CORPUS), "las") > 0.8
    before = load_file(running_text_encoder / "model.safetensors")
    after = read_weights(checkpoint.find(tmp_path / "own", "depparse"))
    assert not any(".layer.3." in name for name in after)
    assert [
        torch.equal(before[name].half(), after[f"encoder.pretrained.model.{name}"].half())
        for name in ("embeddings.word_embeddings.weight", "encoder.layer.2.output.dense.weight")
    ] == [True, False]


def test_a_teachers_labels_are_its_parses_in_order_with_its_doubts(tmp_path):
    words = run("hj-suw --model modern", GENJI + MODERN)
    labelled = parse(run("hj-train label modern", words))
    parsed = parse(run("hj-depparse", words))
    assert [(s.tree, s.luws) for s in labelled] == [(s.tree, s.luws) for s in parsed]
    assert any(token.note("RivalHead") for token in labelled[0].tokens)


def test_a_rival_head_gets_its_share_at_a_temperature_of_2():
    [sentence] = parse(conllu("赤い 形容詞 2 acl", "花 名詞 3 nmod", "びら 名詞 0 root"))
    arcs = np.log([[1e-9, 0.9, 0.1], [1e-9, 1e-9, 1], [1e-9, 0.6, 0.4]])
    notes = [token.note("RivalHead") for token in with_rivals(sentence, arcs).tokens]
    assert notes == ["3:0.25", "", ""]  # the square roots of 0.9 and 0.1 are as 3 to 1


def test_a_student_learns_the_share_of_a_rival_head(tmp_path):
    luw = "LUWBILabel=B|LUWPOS=名詞"
    rows = (
        f"赤い 形容詞 2 acl {luw}|RivalHead=3:0.3",
        f"花 名詞 3 nmod {luw}",
        f"色 名詞 0 root {luw}",
    )
    corpus = parse(conllu(*rows))
    train_model(
        corpus * 3000, corpus, tmp_path, Settings("depparse", epochs=4, batch_words=200, **TINY)
    )
    model = runtime.Model(checkpoint.find(tmp_path, "depparse"), "cpu", 1)
    _, arcs, _ = next(model.run([model.encode(corpus[0].tokens)]))
    assert np.exp(arcs[0]) == pytest.approx([0, 0.7, 0.3], abs=0.05)
    with pytest.raises(DataError, match="RivalHead=9"):
        train_model(
            parse(conllu(*rows).replace("=3:", "=9:")), corpus, tmp_path, Settings("depparse")
        )


def test_each_epoch_has_the_whole_corpus_and_a_new_draw_of_the_extra():
    settings = Settings("luw", extra_words=50, **TINY)
    extra = parse("".join(conllu(*["花 名詞"] * length) for length in [1, 2, 3] * 100))
    examples = Examples(CORPUS, new_network(CORPUS, settings, None), settings, extra)
    epochs = [
        sorted(len(row) for batch in examples.batches(random.Random(seed)) for row in batch)
        for seed in (0, 1)
    ]
    assert epochs[0] != epochs[1]
    for lengths in epochs:
        assert lengths[-3:] == sorted(len(sentence.words) for sentence in CORPUS)
        assert 25 < sum(lengths[:-3]) < 100


def test_an_encoder_serves_the_parser_and_the_pair_classifier(tmp_path, encoder, analyse):
    for task in ("depparse", "reorder"):
        train_model(
            CORPUS,
            CORPUS,
            tmp_path / task,
            resolve(task, None, False, encoder=str(encoder), epochs=1),
        )
    assert all(sentence.heads for sentence in Parser(tmp_path)(analyse(GENJI)))
    reordered = list(Reorderer(tmp_path, decoder="topological", min_gain=0)(CORPUS))
    assert sorted(forms(reordered)) == sorted(forms(CORPUS))
    saved = json.loads((tmp_path / "reorder/encoder/tokenizer_config.json").read_bytes())
    assert saved["mecab_kwargs"] == {"mecab_dic": "ipadic"}


def test_the_pair_classifier_learns_an_order(tmp_path, encoder, depparse):
    [sentence] = depparse("我は際に中を見た。")
    settings = resolve("reorder", None, False, encoder=str(encoder), epochs=4, learning_rate=2e-3)
    train_model([sentence] * 400, [sentence] * 20, tmp_path, settings)
    reorder = Reorderer(tmp_path, decoder="topological", min_gain=0)
    assert [s.text for s in reorder([rewrite(sentence, [2, 1, 0, 3], [-1] * 4)])] == [sentence.text]


def test_a_trained_reorderer_restores_its_corpus(tmp_path):

    train_model(CORPUS[2:] * 400, CORPUS[2:], tmp_path, Settings("reorder", epochs=4, **TINY))
    swapped = rewrite(CORPUS[2], [5, 0, 1, 2, 3, 4, 6], [-1] * 7)
    assert [s.text for s in Reorderer(tmp_path, min_gain=0)([swapped])] == [CORPUS[2].text]


@pytest.mark.parametrize("start", ["hjtools/models/modern", "tests/checkpoints/reorder-0.1.0"])
def test_a_reorderer_goes_on_from_a_checkpoint_of_either_kind(tmp_path, start):
    init = checkpoint.find(SAMPLES.parent / start, "reorder")
    train_model(CORPUS, CORPUS, tmp_path, Settings("reorder", epochs=1, **TINY), init=init)
    config = runtime.read_config(checkpoint.find(tmp_path, "reorder"))
    assert config.reads_bunsetsu
    assert config.hidden == (144 if "modern" in start else TINY["hidden"])


def test_the_preset_is_table_2_unless_overridden():
    settings = resolve("luw", "paper-chj", False, epochs=2, dropout=None)
    assert (
        settings.learning_rate,
        settings.batch_sentences,
        settings.dropout,
        settings.epochs,
    ) == (5e-6, 24, 0.5, 2)


@pytest.mark.parametrize("task", ["luw", "depparse", "reorder"])
@pytest.mark.parametrize("length", [1, 2, 5, 12, 30])
def test_int8_scores_are_the_same_in_any_batch(task, length):
    model = runtime.Model(checkpoint.find("modern", task), "cpu", 1)
    tokens = [word for sentence in CORPUS for word in sentence.tokens]
    singly = spans(range(len(tokens)), len(tokens))
    words = model.encode_bunsetsu(tokens, singly) if task == "reorder" else model.encode(tokens)
    batch = np.array([words[at : at + length] for at in range(0, 35, 2)])
    together = model.runtime(batch)
    for i in range(len(batch)):
        assert all(
            np.array_equal(a[0], b[i])
            for a, b in zip(model.runtime(batch[i : i + 1]), together, strict=True)
        )


def test_auto_takes_cuda_when_there_is_one(monkeypatch):
    monkeypatch.setattr(runtime, "_cuda_devices", lambda: 2)
    monkeypatch.setattr(runtime, "_cuda_computes", lambda: True)
    assert [runtime.choose_device(name) for name in ("auto", "cpu", "cuda:1")] == [
        "cuda",
        "cpu",
        "cuda:1",
    ]


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("int8.onnx", lambda data: data[:999], "missing or damaged"),
        ("manifest.json", lambda data: data[:99], "manifest is damaged"),
        (
            "manifest.json",
            lambda data: data.replace(b'_version": 1', b'_version": 9'),
            "newer hjtools",
        ),
    ],
)
def test_a_bad_checkpoint_is_a_clear_error(tmp_path, name, damage, message):
    folder = shutil.copytree(checkpoint.find("heian", "luw").folder, tmp_path / "own")
    (folder / name).write_bytes(damage((folder / name).read_bytes()))
    with pytest.raises(DataError, match=message):
        LuwChunker(folder, "cpu")


def test_training_refuses_a_folder_with_other_files_and_a_corpus_without_the_layer(tmp_path):
    (tmp_path / "thesis.txt").write_text(conllu("花 名詞-普通名詞-一般"), "utf-8")
    assert "other files" in failure("hj-train luw thesis.txt -o .", status=2, cwd=tmp_path)
    assert "no LUW layer" in failure("hj-train luw thesis.txt -o new", cwd=tmp_path)
