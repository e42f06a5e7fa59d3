# `make models` rebuilds every bundled model from the corpora in $(CORPORA); see docs/training.md.
# A stamp in work/ stands for each model, since a checkout has the models but none of their data.

M := hjtools/models
LICENCE := --licence 'CC BY-SA 4.0'
VECTORS := --vectors sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2

# $(call data,a b) is work/a.conllu work/b.conllu.
data = $(patsubst %,work/%.conllu,$(1))

.PHONY: models
models: $(patsubst %,work/%.done,suw confidence period unpunctuated \
	modern-luw heian-luw modern-depparse heian-depparse modern-reorder)

.PRECIOUS: work/%.conllu work/%.txt work/%.csv
work/%.conllu: | $(VENV)/.dev
	python -m recipes $@
work/%.txt: | $(VENV)/.dev
	python -m recipes $@
work/%.csv: | $(VENV)/.dev
	python -m recipes $@

# Data that an earlier model makes.
$(call data,meiji-train wikipedia-trees keyaki-trees): work/modern-luw.done
$(call data,unpunctuated-train unpunctuated-dev): work/suw.done
$(call data,modern-parsed modern-parsed-dev everyday-trees): work/modern-depparse.done
$(call data,short-trees): $(call data,modern-parsed)

GENRES := nara heian waka kamakura edo-literary edo-colloquial sorobun kundoku meiji prewar
SUW_CORPORA := $(call data,genji-train kyogen-train speeches-train stories $(GENRES:%=train-%) \
	oncoj-train manyo-train hachidaishu twins-train)
SUW_WORDS := $(wildcard annotations/*-words.csv) work/poets.csv work/ruby-words.csv work/kyoto-words.csv
SUW_TEXTS := work/classical.txt work/literary.txt work/colloquial.txt

# The one lexicon has the costs of Heian, which has most text, and the other periods' beside it.
work/suw.done: $(SUW_CORPORA) $(SUW_WORDS) $(SUW_TEXTS)
	hj-train suw $(SUW_CORPORA) $(SUW_WORDS:%=--words %) $(SUW_TEXTS:%=--raw %) --late --epochs 9 \
		$(LICENCE) -o $(M)/heian/suw
	touch $@

work/confidence.done: work/suw.done
	python -m recipes.suw.calibration
	touch $@

work/period.done: $(call data,oncoj-train hachidaishu)
	python -m recipes.periods
	touch $@

work/unpunctuated.done: $(call data,unpunctuated-train unpunctuated-dev)
	hj-train luw $< --dev work/unpunctuated-dev.conllu --epochs 6 --min-count 6 $(LICENCE) \
		-o $(M)/unpunctuated
	touch $@

# The modern chunker and parser learn from text that a teacher labels. For a teacher of your own:
# make models TEACHER=folder
TEACHER ?= work/teacher
# An exported layer gains two units, and runs fastest if it then has a multiple of 16.
STUDENT := work/gsd-train.conllu --dev work/gsd-dev.conllu --extra work/modern-labelled.conllu \
	--dropout 0.1 --batch-words 1200 $(VECTORS) $(LICENCE)

work/teacher.done: $(call data,gsd-train gsd-dev wikipedia keyaki)
	hj-train depparse $< --dev work/gsd-dev.conllu --encoder FacebookAI/xlm-roberta-base --epochs 6 \
		--extra work/wikipedia.conllu --extra work/keyaki.conllu --extra-words 70000 $(LICENCE) \
		-o work/teacher
	touch $@

work/modern-labelled.conllu: work/modern-text.conllu \
		$(if $(filter work/teacher,$(TEACHER)),work/teacher.done,$(TEACHER)/manifest.json)
	hj-train label $(TEACHER) $< -o $@

work/modern-luw.done: $(call data,gsd-train gsd-dev modern-labelled)
	hj-train luw $(STUDENT) --hidden 46 --epochs 5 --min-count 12 -o $(M)/modern/luw
	touch $@

work/modern-depparse.done: $(call data,gsd-train gsd-dev modern-labelled wikipedia)
	hj-train depparse $(STUDENT) --extra work/wikipedia.conllu --hidden 110 --epochs 6 \
		--min-count 10 -o $(M)/modern/depparse
	touch $@

# One chunker and one parser serve the old periods. They learn from trees, and from text that a
# teacher labels once it has been fine-tuned on those trees.
OLD_DEV := $(call data,old-trees-dev oncoj-trees-dev)
VERSE := $(call data,oncoj-trees-train manyo-trees)
OLD_EXTRA := $(VERSE) $(call data,oncoj-analysed old-labelled manuscripts gsd-as-meiji)
OLD_STUDENT := work/old-trees-train.conllu $(OLD_DEV:%=--dev %) $(OLD_EXTRA:%=--extra %) \
	--dropout 0.1 --batch-words 1200 $(VECTORS) $(LICENCE)

$(call data,old-text oncoj-analysed): work/suw.done work/period.done work/unpunctuated.done
work/old-trees-train.conllu: work/hachidaishu.conllu
work/old-text.conllu: work/old-trees-train.conllu
work/gsd-as-meiji.conllu: work/gsd-train.conllu
work/manuscripts.conllu: work/old-labelled.conllu

work/old-teacher.done: $(call data,old-trees-train gsd-as-meiji) $(VERSE) $(OLD_DEV) work/teacher.done
	hj-train depparse $< $(OLD_DEV:%=--dev %) $(VERSE:%=--extra %) --extra work/gsd-as-meiji.conllu \
		--init work/teacher --epochs 3 --extra-words 60000 $(LICENCE) -o work/old-teacher
	touch $@

work/old-labelled.conllu: work/old-text.conllu work/old-teacher.done
	hj-train label work/old-teacher $< -o $@

work/heian-luw.done: work/old-trees-train.conllu $(OLD_DEV) $(OLD_EXTRA) work/rule-chunks.conllu
	hj-train luw $(OLD_STUDENT) --extra work/rule-chunks.conllu --hidden 62 --epochs 4 \
		--min-count 8 -o $(M)/heian/luw
	touch $@

work/heian-depparse.done: work/old-trees-train.conllu $(OLD_DEV) $(OLD_EXTRA)
	hj-train depparse $(OLD_STUDENT) --hidden 110 --epochs 6 --min-count 6 -o $(M)/heian/depparse
	touch $@

# Full shuffles teach the most about order. The second run learns that writers misplace little.
REORDER := --dev work/modern-parsed-dev.conllu --batch-words 4800 --dropout 0.1
TREES := $(call data,modern-parsed gsd-train wikipedia-trees)
# It is small beside the rest, so it is read four times an epoch.
EVERYDAY := $(call data,everyday-trees everyday-trees everyday-trees everyday-trees)

work/reorder-draft.done: $(TREES) work/modern-parsed-dev.conllu
	hj-train reorder $(TREES) $(REORDER) --full-shuffles 1 --epochs 10 --min-count 45 $(VECTORS) \
		-o work/reorder-draft
	touch $@

work/modern-reorder.done: work/keyaki-trees.conllu $(EVERYDAY) work/reorder-draft.done
	hj-train reorder $(TREES) $< $(EVERYDAY) $(REORDER) --init work/reorder-draft \
		--full-shuffles 0.4 --epochs 2 --min-count 70 $(LICENCE) -o $(M)/modern/reorder
	touch $@
