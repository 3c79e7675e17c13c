# `make` builds build/llgrep. `make help` lists the other targets.

PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
# LLVM's own test files, for the tests that use them. Those tests skip where it is absent.
SHARED ?= ../shared

VERSION := $(shell sed -n 's/.*LLGREP_VERSION "\(.*\)"/\1/p' include/llgrep/base/version.h)
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wcast-qual -Wundef -Wvla \
	-Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings
# Expanded on use, since `make setup` may only just have installed PCRE2.
ALL_CPPFLAGS = -Iinclude -D_GNU_SOURCE \
	$(shell $(PKG_CONFIG) --cflags libpcre2-8 2>/dev/null) $(CPPFLAGS)
ALL_CFLAGS = -std=c11 -pthread $(WARNINGS) $(CFLAGS)
ALL_LIBS = $(shell $(PKG_CONFIG) --libs libpcre2-8 2>/dev/null) \
	$(if $(filter Darwin,$(shell uname)),-liconv) $(LDLIBS)

SOURCES := $(sort $(wildcard src/*/*.c src/*/*/*.c))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o)
LIBRARY_OBJECTS := $(filter-out %/main.o,$(OBJECTS))

.PHONY: all help setup prerequisites demo clean install uninstall dist deb
.DELETE_ON_ERROR:

all: $(BUILD)/llgrep ## build build/llgrep

help: ## list the targets
	@sed -n 's/^\([a-z0-9-]*\):.*## \(.*\)/\1|\2/p' Makefile tests/rules.mk | \
		awk -F '|' '{ printf "  %-14s %s\n", $$1, $$2 }'

setup: ## install the packages for the targets named with it (Debian and Ubuntu)
	@sh .ci/setup $(filter-out setup,$(MAKECMDGOALS))

prerequisites: $(filter setup,$(MAKECMDGOALS))
	@need() { echo "llgrep needs $$1. On Debian or Ubuntu, run: make setup" >&2; exit 1; }; \
	command -v $(firstword $(CC)) >/dev/null || need "a C compiler ($(CC) was not found)"; \
	command -v $(firstword $(PKG_CONFIG)) >/dev/null || need "pkg-config"; \
	$(PKG_CONFIG) --atleast-version=10.30 libpcre2-8 || need "PCRE2 10.30 or later (libpcre2-dev)"

$(BUILD)/llgrep: $(OBJECTS)
	@echo "  LINK $@"
	@$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(ALL_LIBS)

$(BUILD)/%.o: %.c | prerequisites
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

-include $(wildcard $(OBJECTS:.o=.d) $(BUILD)/tests/*/*.d)

demo: $(BUILD)/llgrep ## search the example tree
	@for query in %tmp1 'func(code:freeze code:select)' 'dead:*'; do \
		printf "\n$$ llgrep '%s' docs/example\n" "$$query"; \
		$(BUILD)/llgrep "$$query" docs/example || exit; \
	done

clean: ## remove what was built
	rm -rf $(BUILD)

# Installation

BINARY := $(DESTDIR)$(PREFIX)/bin/llgrep
MANUAL := $(DESTDIR)$(PREFIX)/share/man/man1/llgrep.1
BASH_COMPLETION := $(DESTDIR)$(PREFIX)/share/bash-completion/completions/llgrep
FISH_COMPLETION := $(DESTDIR)$(PREFIX)/share/fish/vendor_completions.d/llgrep.fish
ZSH_DIR ?= site-functions
ZSH_COMPLETION := $(DESTDIR)$(PREFIX)/share/zsh/$(ZSH_DIR)/_llgrep

# The tarball has the manual ready made, so that it installs without scdoc.
$(BUILD)/llgrep.1: docs/llgrep.1.scd | prerequisites
	@mkdir -p $(@D)
	@if command -v scdoc >/dev/null; then scdoc <$< >$@; \
	elif [ -f docs/llgrep.1 ]; then cp docs/llgrep.1 $@; \
	else echo "The manual needs scdoc. On Debian or Ubuntu, run: make setup" >&2; exit 1; fi

$(BUILD)/completions.%: $(BUILD)/llgrep
	$< --completions=$* >$@

# $(call put,MODE,FROM,TO)
put = mkdir -p "$$(dirname "$(3)")" && install -m $(1) $(2) "$(3)"

install: $(BUILD)/llgrep $(BUILD)/llgrep.1 $(addprefix $(BUILD)/completions.,bash zsh fish) ## install under PREFIX
	@$(call put,755,$(BUILD)/llgrep,$(BINARY))
	@$(call put,644,$(BUILD)/llgrep.1,$(MANUAL))
	@$(call put,644,$(BUILD)/completions.bash,$(BASH_COMPLETION))
	@$(call put,644,$(BUILD)/completions.zsh,$(ZSH_COMPLETION))
	@$(call put,644,$(BUILD)/completions.fish,$(FISH_COMPLETION))
	@echo "Installed $(BINARY), with its manual and completions."

uninstall: ## remove what install put there
	rm -f "$(BINARY)" "$(MANUAL)" "$(BASH_COMPLETION)" "$(ZSH_COMPLETION)" "$(FISH_COMPLETION)"

DIST := llgrep-$(VERSION)

dist: $(BUILD)/llgrep.1 ## make build/llgrep-VERSION.tar.gz
	rm -rf $(BUILD)/$(DIST) && mkdir -p $(BUILD)/$(DIST)
	cp -Rp Makefile README.md LICENSE src include tests docs .ci .clang-format .clang-tidy \
		.gitignore .pre-commit-hooks.yaml $(BUILD)/$(DIST)
	cp $(BUILD)/llgrep.1 $(BUILD)/$(DIST)/docs
	tar -C $(BUILD) -czf $(BUILD)/$(DIST).tar.gz $(DIST)
	rm -rf $(BUILD)/$(DIST)

deb: $(BUILD)/llgrep ## make build/llgrep_VERSION_ARCH.deb
	rm -rf $(BUILD)/deb
	umask 022 && $(MAKE) install DESTDIR=$(BUILD)/deb/debian/llgrep PREFIX=/usr ZSH_DIR=vendor-completions
	sh .ci/make-deb $(BUILD) $(VERSION)

include tests/rules.mk
