# The experiments of the papers; docs/experiments.md has the results.

MINILM := sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
GSD := $(CORPORA)/UD_Japanese-GSD-r2.9/ja_gsd-ud
TESTS := $(call data,heian-decided muromachi-decided) \
	$(CORPORA)/UD_Japanese-Modern/ja_modern-ud-test.conllu $(GSD)-test.conllu

.PHONY: crossval encoders pair-classifier
experiments: $(TESTS)
	hj-eval stats $(TESTS)
	hj-eval matrix $(patsubst %,--model %,heian muromachi meiji modern) --pos-depth 1 $(TESTS)
	hj-eval errors --model heian --plot docs/errors.png work/muromachi-decided.conllu

# For a lab's own corpus: make crossval CORPUS='chj/*.tsv' OPTIONS='--preset paper-chj'
CORPUS ?= work/meiji-train.conllu
OPTIONS ?= --epochs 3 $(SMALL)
crossval: $(VENV)/.dev $(CORPUS)
	hj-eval crossval $(CORPUS) --folder work/crossval $(OPTIONS)
	hj-eval crossval $(CORPUS) --folder work/crossval-by-work --by-work $(OPTIONS)

# Table 3 of Ozaki et al. Each variant makes one pass over the same 1,500 sentences.
encoders: $(patsubst %,work/encoder-%.scores,sum-embedding max-embedding head-embedding sum-context)
	grep -E '^(luw|bunsetsu)' $^

work/encoder-%.scores: $(call data,gsd-sample gsd-dev-sample)
	hj-train luw $< --dev work/gsd-dev-sample.conllu --encoder $(MINILM) --freeze-embeddings --epochs 1 \
		--pooling $(word 1,$(subst -, ,$*)) --pos $(word 2,$(subst -, ,$*)) -o work/encoder-$*
	hj-luw --model work/encoder-$* $(GSD)-test.conllu | hj-score $(GSD)-test.conllu -o $@

# A short run of the pair model of Sun et al.
pair-classifier: $(call data,gsd-short-sample gsd-dev-sample)
	hj-train reorder $< --dev work/gsd-dev-sample.conllu --encoder $(MINILM) --freeze-embeddings \
		--epochs 1 -o work/pair-classifier
	python -m bench.accuracy pairs
