# Analyse every text in a folder. Set what differs from these defaults, and include this file:
#
#     TEXTS = texts
#     include /path/to/share/hjtools/corpus.mk
#
# `make -j` analyses the texts that changed. An interrupted run leaves no partial analysis.

TEXTS ?= texts
ANALYSES ?= analyses
HJ_SUW ?= hj-suw
HJ_ANALYSE ?= hj-depparse

# Make cannot name a file with a space, so such a file would be passed over in silence.
ifneq ($(shell find '$(TEXTS)' -name '* *' \( -type d -o -name '*.txt' -o -name '*.xml' \)),)
$(error a name under $(TEXTS) has a space: rename it)
endif

HJ_TEXTS := $(sort $(shell find '$(TEXTS)' -name '*.txt' -o -name '*.xml'))
HJ_ANALYSES := $(patsubst $(TEXTS)/%,$(ANALYSES)/%.conllu,$(HJ_TEXTS))

.PHONY: analyses
analyses: $(HJ_ANALYSES)

# The file's path starts each sentence id; UD allows no slash there. pipefail catches a stage
# that is killed outright, and the last step keeps such a run's output from counting as made.
$(ANALYSES)/%.conllu: SHELL := bash
$(ANALYSES)/%.conllu: .SHELLFLAGS := -o pipefail -c
$(ANALYSES)/%.conllu: $(TEXTS)/%
	@mkdir -p '$(@D)'
	$(HJ_SUW) --id-prefix '$(subst /,:,$*):' '$<' | $(HJ_ANALYSE) -o '$@.new' && mv '$@.new' '$@'
