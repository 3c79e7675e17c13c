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
PCRE2_LIBS = $(shell $(PKG_CONFIG) --libs libpcre2-8 2>/dev/null)
ALL_LIBS = $(PCRE2_LIBS) $(if $(filter Darwin,$(shell uname)),-liconv) $(LDLIBS)

SOURCES := $(sort $(wildcard src/*/*.c src/*/*/*.c))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o)
LIBRARY_OBJECTS := $(filter-out %/main.o,$(OBJECTS))

.PHONY: all help setup prerequisites demo picture clean install uninstall dist deb portable \
	lint-action cross-macos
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

$(BUILD)/llgrep $(BUILD)/llgrep-portable: $(OBJECTS)
	@echo "  LINK $@"
	@$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(ALL_LIBS)

$(BUILD)/%.o: %.c | prerequisites
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

-include $(wildcard $(OBJECTS:.o=.d) $(BUILD)/tests/*/*.d)

# The linter finds something there, and so exits with 1.
demo: $(BUILD)/llgrep ## search, lint and edit the example tree
	@cd docs/example && PATH="$(abspath $(BUILD)):$$PATH" && \
	show() { printf '\n$$ %s\n' "$$1"; eval "$$1"; [ $$? -eq $${2:-0} ]; } && \
	show "llgrep %tmp1 opt/select.ll" && \
	show "llgrep 'inst:\"select (freeze _), %a, %a\"' opt" && \
	show "llgrep 'inst:\"arith.addf (arith.mulf), _ IN scf.for\"' mlir" && \
	show "llgrep --transitions inst:select passes.log" && \
	show "llgrep --lint=all opt" 1 && \
	show "llgrep --replace=poison ir:undef opt"
	@printf '\nThose commands ran in docs/example. docs/guide.md explains them.\n'

picture: $(BUILD)/llgrep ## draw docs/picture.svg from a real run
	PATH="$(abspath $(BUILD)):$$PATH" $(PYTHON) tests/cli/picture.py >$(BUILD)/picture.svg
	mv $(BUILD)/picture.svg docs/picture.svg

clean: ## remove what was built
	rm -rf $(BUILD)

# Installation

PROGRAM := $(BUILD)/llgrep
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

SHARE := $(BUILD)/llgrep.1 $(addprefix $(BUILD)/completions.,bash zsh fish)

install: $(PROGRAM) $(SHARE) ## install under PREFIX
	@$(call put,755,$(PROGRAM),$(BINARY))
	@$(call put,644,$(BUILD)/llgrep.1,$(MANUAL))
	@$(call put,644,$(BUILD)/completions.bash,$(BASH_COMPLETION))
	@$(call put,644,$(BUILD)/completions.zsh,$(ZSH_COMPLETION))
	@$(call put,644,$(BUILD)/completions.fish,$(FISH_COMPLETION))
	@echo "Installed $(BINARY), with its manual and completions."

uninstall: ## remove what install put there
	rm -f "$(BINARY)" "$(MANUAL)" "$(BASH_COMPLETION)" "$(ZSH_COMPLETION)" "$(FISH_COMPLETION)"

# Packages

DIST := llgrep-$(VERSION)

dist: $(BUILD)/llgrep.1 ## make build/llgrep-VERSION.tar.gz
	rm -rf $(BUILD)/$(DIST) && mkdir -p $(BUILD)/$(DIST)
	cp -Rp Makefile README.md LICENSE src include tests docs .ci .github .clang-format .clang-tidy \
		.gitignore .pre-commit-hooks.yaml $(BUILD)/$(DIST)
	cp $(BUILD)/llgrep.1 $(BUILD)/$(DIST)/docs
	tar -C $(BUILD) -czf $(BUILD)/$(DIST).tar.gz $(DIST)
	rm -rf $(BUILD)/$(DIST)

deb: $(PROGRAM) $(SHARE) ## make build/llgrep_VERSION_ARCH.deb
	rm -rf $(BUILD)/deb
	umask 022 && $(MAKE) install DESTDIR=$(BUILD)/deb/debian/llgrep PREFIX=/usr ZSH_DIR=vendor-completions
	sh .ci/make-deb $(BUILD) $(VERSION)

PORTABLE = $(DIST)-$(shell uname -s | tr A-Z a-z)-$(shell uname -m)
PORTABLE_ROOT = $(BUILD)/portable/$(PORTABLE)
PCRE2_ARCHIVE ?= $(shell $(PKG_CONFIG) --variable=libdir libpcre2-8)/libpcre2-8.a
# A program that contains PCRE2 may be passed on only with PCRE2's licence.
PCRE2_LICENSE ?= /usr/share/doc/libpcre2-dev/copyright

# $(call file_in,VARIABLE) is the file that the variable names, and stops make if there is none.
file_in = $(or $(wildcard $($(1))),$(error There is no $($(1)). Give that file's path in $(1)))

$(BUILD)/llgrep-portable: PCRE2_LIBS = $(call file_in,PCRE2_ARCHIVE)

portable: $(BUILD)/llgrep-portable $(SHARE) ## make build/llgrep-VERSION-SYSTEM-ARCH.tar.gz, which needs only libc
	rm -rf $(BUILD)/portable
	umask 022 && $(MAKE) install PROGRAM=$< DESTDIR=$(PORTABLE_ROOT) PREFIX= && \
		$(call put,644,LICENSE,$(PORTABLE_ROOT)/share/doc/llgrep/LICENSE) && \
		$(call put,644,$(call file_in,PCRE2_LICENSE),$(PORTABLE_ROOT)/share/doc/llgrep/LICENSE.pcre2)
	strip $(PORTABLE_ROOT)/bin/llgrep
	tar -C $(BUILD)/portable --owner=0 --group=0 -czf $(BUILD)/$(PORTABLE).tar.gz $(PORTABLE)
	rm -rf $(BUILD)/portable

# Checks for systems that the tests cannot run on

# `make setup` puts these two under build/tools, unless they are on PATH.
ACTIONLINT ?= $(or $(wildcard build/tools/actionlint/bin/actionlint),actionlint)
ZIG ?= $(or $(wildcard build/tools/zig/bin/zig),zig)

# actionlint checks how a workflow uses an action, but not the action's steps. This filter makes a
# workflow of those.
ACTION := .github/actions/llgrep
ACTION_AS_WORKFLOW := {on: {workflow_call: {inputs: (.inputs | map_values({type: "string"}))}}, \
	jobs: {action: {"runs-on": "ubuntu-latest", steps: .runs.steps}}}

lint-action: prerequisites ## check the GitHub action and its workflow with actionlint
	@mkdir -p $(BUILD)
	@yq -y '$(ACTION_AS_WORKFLOW)' $(ACTION)/action.yml >$(BUILD)/action-steps.yml
	@$(ACTIONLINT) .github/workflows/*.yml $(BUILD)/action-steps.yml
	@shellcheck $(ACTION)/step.sh

MACOS := $(BUILD)/macos
MACOS_OBJECTS := $(SOURCES:%.c=$(MACOS)/%.o)

cross-macos: $(MACOS_OBJECTS) ## compile every source file for arm64 macOS with zig, without a warning
	@echo "$(words $^) files compile for arm64 macOS."

# PCRE2's header is copied, because the headers of this system's libc lie beside it.
$(MACOS)/pcre2.h: | prerequisites
	@mkdir -p $(@D)
	@cp "$$($(PKG_CONFIG) --variable=includedir libpcre2-8)/pcre2.h" $@

# clang's warnings come from its parser, so optimising would find no more of them.
$(MACOS_OBJECTS): $(MACOS)/%.o: %.c $(wildcard include/llgrep/*/*.h include/llgrep/*/*/*.h) $(MACOS)/pcre2.h
	@mkdir -p $(@D)
	@ZIG_GLOBAL_CACHE_DIR=$(MACOS)/cache ZIG_LOCAL_CACHE_DIR=$(MACOS)/cache $(ZIG) cc -target aarch64-macos \
		-Iinclude -I$(MACOS) -D_GNU_SOURCE -std=c11 $(WARNINGS) -Werror -O0 -g0 -fno-sanitize=undefined -c -o $@ $<

include tests/rules.mk
