# The experiments of the papers; docs/experiments.md has the results.

MINILM := sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
GSD := $(CORPORA)/UD_Japanese-GSD-r2.9/ja_gsd-ud
TESTS := $(call data,heian-decided muromachi-decided) \
	$(CORPORA)/UD_Japanese-Modern/ja_modern-ud-test.conllu $(GSD)-test.conllu

.PHONY: crossval teacher pair-classifier
experiments: $(TESTS)
	hj-eval stats $(TESTS)
	hj-eval matrix $(patsubst %,--model %,heian muromachi meiji modern) --pos-depth 1 $(TESTS)
	hj-eval errors --model heian --plot docs/errors.png work/muromachi-decided.conllu

# For a lab's own corpus: make crossval CORPUS='chj/*.tsv' OPTIONS='--preset paper-chj'
CORPUS ?= work/meiji-train.conllu
OPTIONS ?= --epochs 3 --hidden 64 --dropout 0.15 --min-count 4
crossval: $(VENV)/.dev $(CORPUS)
	hj-eval crossval $(CORPUS) --folder work/crossval $(OPTIONS)
	hj-eval crossval $(CORPUS) --folder work/crossval-by-work --by-work $(OPTIONS)

# The teacher and its students, on the measures of Table 3 of Ozaki et al.
teacher: work/teacher.done
	python -m bench.accuracy teacher

# The pair model of Sun et al., on short sentences.
pair-classifier: $(call data,short-trees gsd-dev-sample)
	hj-train reorder $< --dev work/gsd-dev-sample.conllu --encoder $(MINILM) --freeze-embeddings \
		--epochs 1 -o work/pair-classifier
	python -m bench.accuracy pairs
