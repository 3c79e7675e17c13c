# Tests, checks and benchmarks. The Makefile includes this.

.PHONY: test test-unit test-cli test-slow test-stubs test-asan test-tsan test-llvm test-install test-arm64 \
	asan-build fuzz fuzzers lint lint-format lint-layers lint-tidy lint-scripts lint-gcc format bench bench-scale

# A make that uses every processor, unless -j has said how many, and keeps each job's output whole.
SIDE_BY_SIDE = $(MAKE) --no-print-directory $(if $(filter output-sync,$(.FEATURES)),--output-sync) \
	$(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))

PYTHON ?= python3
CORPORA = SHARED=$(abspath $(SHARED)) LLVM_CORPUS=$(abspath $(LLVM_CORPUS))
BATS = LLGREP=$(abspath $(BUILD)/llgrep) $(CORPORA) bats --print-output-on-failure

# The corpora are unpacked once, if they are there.
CORPUS_ARCHIVES := $(wildcard $(SHARED)/corpus/*.tar.xz)
CORPUS_HOME ?= $(BUILD)/corpus
LLVM_CORPUS := $(CORPUS_HOME)/llvm-12

$(CORPUS_HOME)/unpacked: $(CORPUS_ARCHIVES) | prerequisites
	@mkdir -p $(@D)
	@for archive in $(CORPUS_ARCHIVES); do tar -C $(@D) -xf $$archive && touch $@ || exit; done

test: prerequisites ## run the unit and command-line tests, but for the slow ones
	+@$(SIDE_BY_SIDE) test-unit test-cli

UNIT_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/unit/*.c))

# cmocka gives every test a parameter that few need.
$(UNIT_OBJECTS) $(UNIT_OBJECTS:$(BUILD)/%.o=tidy-%.c): WARNINGS += -Wno-unused-parameter

UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c))

$(BUILD)/test_base: $(BUILD)/tests/unit/find_property.o
$(UNIT_TESTS): $(BUILD)/%: $(BUILD)/tests/unit/%.o $(LIBRARY_OBJECTS)
	@$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(ALL_LIBS) $$($(PKG_CONFIG) --libs cmocka)

test-unit: $(UNIT_TESTS)
	@for test in $^; do $$test || exit; done

# llgrep, with calls that fail on request: see tests/faults/faults.c.
WRAPPED := openat read write fsync rename fchmod mkstemp malloc calloc realloc vasprintf __vasprintf_chk \
	pthread_create pcre2_jit_compile_8

$(BUILD)/llgrep-faulty: $(OBJECTS) $(BUILD)/tests/faults/faults.o
	@$(CC) $(ALL_CFLAGS) $(LDFLAGS) $(WRAPPED:%=-Wl,--wrap=%) -o $@ $^ $(ALL_LIBS)

BATS_FILES := $(wildcard tests/cli/*.bats tests/compat/*.bats)
BATS_NEEDS := $(BUILD)/llgrep $(BUILD)/llgrep-faulty $(CORPUS_HOME)/unpacked

test-cli: $(BATS_FILES:%=run-%)

$(BATS_FILES:%=run-%): run-%: $(BATS_NEEDS)
	@echo "$*" && $(BATS) --filter-tags '!slow' $*

test-slow: $(BATS_NEEDS) ## run the tests that read gigabytes, or the corpus many times
	@$(BATS) --filter-tags slow $(shell grep -l test_tags=slow $(BATS_FILES))

test-stubs: run-stub-0 run-stub-1 ## show that no command-line test passes on a program that does nothing

run-stub-%: $(CORPUS_HOME)/unpacked
	@$(CORPORA) sh tests/lint/stubs.sh $* $(BATS_FILES)

# A sanitizer's report must not look like "no match". Old runtimes cannot start in the wide address
# space of new kernels, so it is not randomised. A failed write ends the program without joining
# its threads, which is no leak.
SANITIZED = SANITIZED=yes ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99 TSAN_OPTIONS=halt_on_error=1:report_thread_leaks=0 \
	setarch -R $(SIDE_BY_SIDE) CORPUS_HOME=$(CORPUS_HOME)
# The fuzzers and test-asan share one build. The tests start llgrep thousands of times, and it starts
# a third sooner without PIE.
ASAN = $(SANITIZED) CC=clang BUILD=$(BUILD)/asan LDFLAGS=-no-pie \
	CFLAGS='-O1 -g1 -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all'
TSAN = $(SANITIZED) CC=gcc BUILD=$(BUILD)/tsan LDFLAGS='-no-pie -static-libtsan' \
	CFLAGS='-O1 -g1 -fsanitize=thread -DWITHOUT_CLOSE_RANGE'

asan-build: prerequisites
	+@$(ASAN) all

test-asan: asan-build $(CORPUS_HOME)/unpacked ## run the tests under ASan and UBSan
	+@$(ASAN) test-slow test-cli test-unit

# No unit test starts a thread.
test-tsan: $(CORPUS_HOME)/unpacked ## run the command-line tests under TSan
	+@$(TSAN) test-slow test-cli

SAMPLE ?= 1000

LLVM_CONFIG ?= llvm-config-22
LLVM_HEADERS = -isystem $(shell $(LLVM_CONFIG) --includedir)
LLVM_USERS := tests/llvm/same_instructions.c tests/bench/llvm_parse.c

$(LLVM_USERS:%.c=$(BUILD)/%.o) $(LLVM_USERS:%=tidy-%): CPPFLAGS += $(LLVM_HEADERS)

$(BUILD)/mlir-tree: $(BUILD)/tests/llvm/mlir_tree.o $(LIBRARY_OBJECTS)
	@$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(ALL_LIBS)

$(BUILD)/same-instructions: $(BUILD)/tests/llvm/same_instructions.o
$(BUILD)/llvm-parse: $(BUILD)/tests/bench/llvm_parse.o
$(BUILD)/same-instructions $(BUILD)/llvm-parse: $(LIBRARY_OBJECTS)
	@$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(ALL_LIBS) $$($(LLVM_CONFIG) --ldflags --libs)

test-llvm: $(BUILD)/llgrep $(BUILD)/same-instructions $(BUILD)/mlir-tree $(CORPUS_HOME)/unpacked ## compare with LLVM 22 (SAMPLE=files)
	@LLVM_CONFIG=$(LLVM_CONFIG) $(BATS) tests/llvm
	@LLVM_CONFIG=$(LLVM_CONFIG) $(PYTHON) tests/llvm/agree.py --sample=$(SAMPLE) $(BUILD)/llgrep \
		$(BUILD)/same-instructions $(BUILD)/mlir-tree $(or $(CORPUS),$(LLVM_CORPUS)) \
		$(SHARED)/corpus/instructions.tsv $(CORPUS_HOME)/mlir

test-install: $(BUILD)/llgrep $(BUILD)/completions.bash ## install in every way that there is, and run each
	@$(BATS) tests/install

test-arm64: prerequisites ## test the NEON search under qemu
	@mkdir -p $(BUILD)
	@aarch64-linux-gnu-gcc $(ALL_CPPFLAGS) -std=c11 $(WARNINGS) -Werror -fsyntax-only $(SOURCES)
	aarch64-linux-gnu-gcc $(ALL_CPPFLAGS) -std=c11 -O2 -static -o $(BUILD)/find-arm64 \
		tests/arm64/main.c tests/unit/find_property.c $(addprefix src/base/,buf.c chars.c find.c map.c mem.c needle_set.c simd/neon.c simd/scalar.c str.c)
	qemu-aarch64 $(BUILD)/find-arm64

FUZZ_TARGETS ?= $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_SECONDS ?= 5

fuzz: asan-build ## run each fuzzer for FUZZ_SECONDS
	+@$(ASAN) fuzzers

fuzzers: $(FUZZ_TARGETS:%=run-fuzzer-%)

run-fuzzer-%: $(BUILD)/fuzz_%
	@sh tests/fuzz/run.sh $< $(FUZZ_SECONDS)

.PRECIOUS: $(BUILD)/fuzz_% $(BUILD)/%.o
$(BUILD)/fuzz_%: $(BUILD)/tests/fuzz/fuzz_%.o $(BUILD)/tests/fuzz/fuzz.o $(LIBRARY_OBJECTS)
	@$(CC) $(ALL_CFLAGS) -fsanitize=fuzzer $(LDFLAGS) -o $@ $^ $(ALL_LIBS)

ALL_C := $(SOURCES) $(wildcard tests/*/*.c)
ALL_CODE := $(ALL_C) $(wildcard include/llgrep/*/*.h include/llgrep/*/*/*.h tests/*/*.h tests/llvm/*.cpp)
SCRIPTS := .ci/run .ci/setup .ci/make-deb $(wildcard tests/*/*.sh tests/*/*.bash tests/*/*.bats)

lint: lint-format lint-layers lint-scripts lint-gcc lint-tidy ## check format, layers, lint and warnings

format: ## format the C code
	clang-format -i $(ALL_CODE)

lint-format: prerequisites
	@clang-format --dry-run --Werror $(ALL_CODE)

lint-layers:
	@$(PYTHON) tests/lint/layers.py

lint-scripts: $(BUILD)/completions.bash
	@shellcheck -x $(SCRIPTS) $<
	@mypy --strict --cache-dir=$(BUILD)/mypy $(wildcard tests/*/*.py)

# Some of gcc's warnings come from its optimiser. All of clang's come from its parser, and so
# clang-tidy reports those.
lint-gcc: prerequisites
	+$(MAKE) CC=gcc BUILD=$(BUILD)/strict CFLAGS='-O2 -Werror'

# Nearly all of clang-tidy's time goes to the paths that its analyzer follows in each function. This
# is how many steps it takes at most, and is its own default.
TIDY_NODES ?= 225000

lint-tidy: $(ALL_C:%=tidy-%)

$(ALL_C:%=tidy-%): tidy-%: | prerequisites
	@clang-tidy --quiet $* -- $(ALL_CPPFLAGS) -std=c11 $(WARNINGS) -fno-caret-diagnostics \
		-Xclang -analyzer-config -Xclang max-nodes=$(TIDY_NODES)

$(BUILD)/bench-literal: $(BUILD)/tests/bench/literal.o $(LIBRARY_OBJECTS)
	@$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(ALL_LIBS)

bench: $(BUILD)/llgrep $(BUILD)/bench-literal $(BUILD)/llvm-parse ## time llgrep beside other greps (CORPUS=dir, or a generated tree)
	$(PYTHON) tests/bench/bench.py $^ --shared="$(SHARED)" $(BENCH_FLAGS) $(if $(CORPUS),--corpus="$(CORPUS)")

bench-scale: $(BUILD)/llgrep ## show that ten times the input takes ten times as long
	$(PYTHON) tests/bench/scale.py $(BUILD)/llgrep
