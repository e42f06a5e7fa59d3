"""hj-eval: folds, tables and plots."""

from helpers import GENJI, GOLD, conllu, forms, parse, run, shell, write

from hjtools.experiments import folds, tables

CORPUS = parse(GOLD)


def works(count, size):
    return parse(
        "".join(
            f"# sample = {w}_{i}\n" + conllu(f"{w}:{i}") for w in range(count) for i in range(size)
        )
    )


def test_the_papers_folds_are_90_5_5_with_disjoint_tests():
    found = list(folds.random_folds(works(4, 25), 5, seed=0))
    assert {tuple(map(len, fold)) for fold in found} == {(90, 5, 5)}
    assert all(len(set(forms(fold.train + fold.dev + fold.test))) == 100 for fold in found)
    assert len({form for fold in found for form in forms(fold.test)}) == 25


def test_folds_by_work_never_train_on_the_tested_work():
    found = list(folds.folds_by_work(works(7, 5), 3, seed=0))
    assert sum(len(fold.test) for fold in found) == 35
    for fold in found:
        assert not set(map(folds.work_of, fold.test)) & set(
            map(folds.work_of, fold.train + fold.dev)
        )


def test_errors_by_pos_and_final_particle():
    system = parse(GOLD)
    system[0].words[2] = (
        system[0].words[2].with_misc({"BunsetuBILabel": "I"})
    )  # joins いづれの and 御時にか、
    rows = tables.error_table(tables.bunsetsu_errors(system, CORPUS))
    found = {tuple(row[:2]): row[3] for row in rows}
    assert [
        found[key]
        for key in [
            ("all", ""),
            ("holds", "助詞"),
            ("holds", "代名詞"),
            ("ends in", "係助詞"),
            ("holds", "動詞"),
        ]
    ] == ["2", "2", "1", "1", "0"]


def test_the_evaluation_commands(tmp_path):
    (tmp_path / "gold").write_text(write(CORPUS * 7), "utf-8")
    assert run("hj-eval stats --tsv gold", cwd=tmp_path).split("\n")[1].split("\t")[:6] == [
        "gold",
        "21",
        *(str(7 * n) for n in (len(GENJI) - 1, 67, 58, 28)),
    ]
    heian, modern = run(
        "hj-eval matrix --model heian --model modern gold", cwd=tmp_path
    ).splitlines()[1:]
    assert float(heian.split()[-1]) > float(modern.split()[-1])
    run("hj-eval errors --plot errors.svg gold", cwd=tmp_path, MPLCONFIGDIR=str(tmp_path))
    assert "<svg" in (tmp_path / "errors.svg").read_text("utf-8")
    table = shell(
        "hj-eval crossval gold --folder folds --folds 2 --init heian --epochs 1", cwd=tmp_path
    ).stdout
    assert [line.split()[0] for line in table.splitlines()] == ["fold", "1", "2", "mean"]
