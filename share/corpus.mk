# Analyse every text in a folder. Set what differs from these defaults, and include this file:
#
#     TEXTS = texts
#     include /path/to/share/hjtools/corpus.mk
#
# `make -j` analyses the texts that changed, or all of them if the commands have. An interrupted
# run leaves no partial analysis.

TEXTS ?= texts
ANALYSES ?= analyses
HJ_SUW ?= hj-suw
HJ_ANALYSE ?= hj-depparse

hj_quote = '$(subst ','\'',$1)'

ifneq ($(words $(TEXTS) $(ANALYSES)),2)
$(error TEXTS and ANALYSES must each be one folder, with no space in its path)
endif
ifeq ($(wildcard $(TEXTS)/.),)
$(error there is no folder $(TEXTS))
endif

# An empty folder that is named after the commands, and is as old as their last change.
HJ_STAMP := $(ANALYSES)/.commands-$(firstword $(shell \
    printf %s $(call hj_quote,$(HJ_SUW) | $(HJ_ANALYSE)) | cksum))

# Neither Make nor a shell sees a file's name as it is: each byte that either could misread is
# written as @ and two hex digits, which bash's $'\xHH' turns back into data.
hj_encode = od -An -v -tu1 | LC_ALL=C awk '{ for (i = 1; i <= NF; i++) { \
    c = sprintf("%c", $$i + 0); \
    if ($$i == 0) printf " "; \
    else if ($$i > 127 || c ~ "[A-Za-z0-9._/+-]") printf "%s", c; \
    else printf "@%02x", $$i } }'
hj_decode = $$'$(subst @,\x,$1)'
hj_find = $(sort $(patsubst ./%,%,$(shell cd $(call hj_quote,$(TEXTS)) && \
    find -L . ! -type d ! -name '._*' \( -iname '*.txt' -o -iname '*.xml' \) $1 | $(hj_encode))))

# Make cannot compare the dates of files that it cannot name, so for those a shell does.
hj_print_stale = -exec bash -c 'for text in "$${@:3}"; do made=$$1/$$text.conllu; \
    if [[ $$text -nt $$made || ! -e $$2 || $$2 -nt $$made ]]; then printf "%s\0" "$$text"; fi; \
    done' bash $(call hj_quote,$(abspath $(ANALYSES))) $(call hj_quote,$(abspath $(HJ_STAMP))) {} +

HJ_ANALYSES := $(foreach name,$(call hj_find,-print0), \
    $(if $(findstring @,$(name)),,$(ANALYSES)/$(name).conllu))
HJ_ENCODED := $(foreach name,$(call hj_find,$(hj_print_stale)), \
    $(if $(findstring @,$(name)),hj-encoded/$(name)))

.PHONY: analyses $(HJ_ENCODED)
analyses: $(HJ_ANALYSES) $(HJ_ENCODED)

$(HJ_STAMP):
	@rm -rf $(call hj_quote,$(ANALYSES))/.commands-*
	@mkdir -p $(call hj_quote,$@)

# The file's path starts each sentence id. UD allows no slash or space there, so a slash becomes a
# colon, and a colon or space stays distinct as in a URL. pipefail catches a stage that is killed
# outright, and the last step keeps such a run's output from counting as made.
hj_id = $(subst /,:,$(subst @20,%20,$(subst @3a,%3A,$(subst @25,%25,$1)))):
define hj_analyse
@made=$(call hj_quote,$(ANALYSES)/)$(call hj_decode,$*) && mkdir -p "$${made%/*}"
made=$(call hj_quote,$(ANALYSES)/)$(call hj_decode,$*.conllu) && \
    $(HJ_SUW) --id-prefix $(call hj_decode,$(call hj_id,$*)) \
        $(call hj_quote,$(TEXTS)/)$(call hj_decode,$*) | \
    $(HJ_ANALYSE) -o "$$made.new" && mv "$$made.new" "$$made"
endef

$(ANALYSES)/%.conllu hj-encoded/%: SHELL := bash
$(ANALYSES)/%.conllu hj-encoded/%: .SHELLFLAGS := -o pipefail -c

$(ANALYSES)/%.conllu: $(TEXTS)/% $(HJ_STAMP)
	$(hj_analyse)

$(HJ_ENCODED): hj-encoded/%: $(HJ_STAMP)
	$(hj_analyse)
