SHELL := bash
.SHELLFLAGS := -o pipefail -c
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# A build that pip finds for the CPU where one is offered; any release from 2.4 works.
TORCH ?= torch==2.13.0
export CORPORA ?= corpora
export PATH := $(abspath $(BIN)):$(PATH)

.PHONY: corpora check-cuda
.PHONY: demo install test lint man historical-kana wheel encodings check-aozora evaluate experiments bench clean
.DELETE_ON_ERROR:

demo: $(VENV)/.runtime
	cat data-samples/genji.txt | hj-suw | hj-luw --model heian | hj-score data-samples/gold.conllu

install: $(VENV)/.runtime

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.runtime: setup.cfg | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.dev: $(VENV)/.runtime
	$(BIN)/pip install --quiet '$(TORCH)' --editable '.[dev]'
	touch $@

test: $(VENV)/.dev
	$(BIN)/pytest -q

lint: $(VENV)/.dev
	$(BIN)/ruff check . bin/launch
	$(BIN)/ruff format --check . bin/launch
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

man: $(VENV)/.runtime
	$(BIN)/python man/generate.py man

historical-kana: $(VENV)/.runtime
	$(BIN)/python -m recipes.historical

wheel: $(VENV)/.runtime
	rm -rf build dist
	$(BIN)/pip wheel --quiet --no-deps --wheel-dir dist .

clean:
	rm -rf build dist work

# With FROM=folder nothing is cloned. UPSTREAM may be a mirror.
UPSTREAM ?= https://github.com
corpora: $(VENV)/.runtime
	$(BIN)/python -m recipes.fetch '$(UPSTREAM)' $(if $(FROM),--from '$(FROM)')

include recipes/models.mk

encodings: $(VENV)/.runtime
	$(BIN)/python -m bench.encodings $(CORPORA)/Premodern $(CORPORA)/Wikinews

check-aozora: $(VENV)/.runtime
	$(BIN)/python -m bench.aozora $(CORPORA)/Aozora-selection

evaluate: $(VENV)/.dev
	$(BIN)/python -m bench.accuracy $(TABLES)

DEVICE ?= cuda
check-cuda: $(VENV)/.dev
	$(BIN)/python -m bench.cuda $(DEVICE)

work/ginza/bin/ginza:
	$(PYTHON) -m venv work/ginza
	work/ginza/bin/pip install --quiet 'ginza==5.3.*' ja-ginza

GINZA ?= work/ginza/bin/ginza
bench: $(VENV)/.runtime $(GINZA)
	$(BIN)/python -m bench.speed $(GINZA)

include bench/experiments.mk
