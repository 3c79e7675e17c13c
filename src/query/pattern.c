#include "llgrep/query/pattern.h"

#include "llgrep/base/mem.h"

#define STACK_START ((size_t)32 * 1024)
#define STACK_LIMIT ((size_t)64 * 1024 * 1024)
/* PCRE2's usual default, stated so that the way it was built changes no result. */
#define MATCH_LIMIT 10000000

int pattern_compile(struct pattern *pattern, struct str regex, unsigned flags,
                    size_t *error_offset) {
    /* Subjects need not be valid UTF-8, and the JIT does not check them, so (*UTF) is refused. */
    uint32_t options = PCRE2_NEVER_UTF | PCRE2_NEVER_UCP | PCRE2_DOTALL;
    if (flags & PATTERN_CASELESS)
        options |= PCRE2_CASELESS;
    if (flags & PATTERN_WHOLE)
        options |= PCRE2_ANCHORED | PCRE2_ENDANCHORED;
    pcre2_compile_context *context = mem_check(pcre2_compile_context_create(NULL));
    pcre2_set_newline(context, PCRE2_NEWLINE_LF);
    int error;
    pattern->flags = flags;
    pattern->code =
        pcre2_compile((PCRE2_SPTR)regex.ptr, regex.len, options, &error, error_offset, context);
    pcre2_compile_context_free(context);
    if (!pattern->code)
        return error;

    /* Success is not enough: (*NO_JIT) succeeds without making any code. */
    size_t jit_size = 0;
    if (!(flags & PATTERN_ONCE) && pcre2_jit_compile(pattern->code, PCRE2_JIT_COMPLETE) == 0)
        pcre2_pattern_info(pattern->code, PCRE2_INFO_JITSIZE, &jit_size);
    pattern->jitted = jit_size > 0;
    return 0;
}

void pattern_exact(struct pattern *pattern, struct str subject, unsigned flags) {
    *pattern = (struct pattern){.is_exact = true, .flags = flags};
    buf_add(&pattern->exact, subject);
}

static struct str key_of(const struct pattern *pattern, struct str subject, struct buf *lowered) {
    if (!(pattern->flags & PATTERN_CASELESS))
        return subject;
    lowered->len = 0;
    char *key = buf_reserve(lowered, subject.len);
    for (size_t i = 0; i < subject.len; i++)
        key[i] = char_lower(subject.ptr[i]);
    return (struct str){key, subject.len};
}

void pattern_absorb(struct pattern *pattern, const struct pattern *other) {
    assert(pattern->is_exact && other->is_exact && !other->set);
    struct buf lowered = {0};
    if (!pattern->set) {
        pattern->set = mem_alloc(1, sizeof *pattern->set);
        map_put(pattern->set, key_of(pattern, buf_str(&pattern->exact), &lowered));
    }
    map_put(pattern->set, key_of(pattern, buf_str(&other->exact), &lowered));
    buf_free(&lowered);
}

static void start_engine(struct engine *engine) {
    engine->data =
        mem_check(pcre2_match_data_create(engine->keeps_groups ? MOST_GROUPS + 1 : 1, NULL));
    engine->context = mem_check(pcre2_match_context_create(NULL));
    pcre2_set_match_limit(engine->context, MATCH_LIMIT);
    /* The interpreter needs more memory than the JIT for the same match. This limit is in KiB. */
    pcre2_set_heap_limit(engine->context, 16 * STACK_LIMIT / 1024);
}

/* The JIT starts on 32 KiB of the thread's own stack, which is nearly always enough. */
static bool enlarge_stack(struct engine *engine) {
    if (engine->stack)
        return false;
    engine->stack = pcre2_jit_stack_create(STACK_START, STACK_LIMIT, NULL);
    pcre2_jit_stack_assign(engine->context, NULL, engine->stack);
    return engine->stack != NULL;
}

size_t pattern_group_count(const struct pattern *pattern) {
    uint32_t count = 0;
    if (pattern->code)
        pcre2_pattern_info(pattern->code, PCRE2_INFO_CAPTURECOUNT, &count);
    return MIN(count, MOST_GROUPS);
}

size_t pattern_group_named(const struct pattern *pattern, const char *name) {
    int number =
        pattern->code ? pcre2_substring_number_from_name(pattern->code, (PCRE2_SPTR)name) : 0;
    return number > 0 ? (size_t)number : 0;
}

/* `result` is what PCRE2 returned: the number of pairs that it has set, or 0 if it set all. */
static void keep_groups(const struct pattern *pattern, struct engine *engine, struct str subject,
                        int result) {
    const PCRE2_SIZE *found = pcre2_get_ovector_pointer(engine->data);
    engine->groups.len = 0;
    for (size_t i = 1; i <= pattern_group_count(pattern); i++) {
        bool is_set = (result == 0 || i < (size_t)result) && found[2 * i] != PCRE2_UNSET;
        VEC_PUSH(&engine->groups,
                 is_set ? str_slice(subject, found[2 * i], found[2 * i + 1]) : str_of(""));
    }
}

bool pattern_find(const struct pattern *pattern, struct engine *engine, struct str subject,
                  size_t offset, struct span *match) {
    assert(pattern->code && offset <= subject.len);
    if (engine->error)
        return false;
    if (!engine->data)
        start_engine(engine);
    uint32_t options = pattern->flags & PATTERN_NOT_EMPTY ? PCRE2_NOTEMPTY : 0;
    int result;
    do {
        result = (pattern->jitted ? pcre2_jit_match : pcre2_match)(
            pattern->code, (PCRE2_SPTR)subject.ptr, subject.len, offset, options, engine->data,
            engine->context);
    } while (result == PCRE2_ERROR_JIT_STACKLIMIT && enlarge_stack(engine));

    /* A result of zero is a match too. It only has more groups than are kept. */
    if (result < 0) {
        engine->error = result == PCRE2_ERROR_NOMATCH ? 0 : result;
        return false;
    }
    if (engine->keeps_groups)
        keep_groups(pattern, engine, subject, result);

    /* With \K in a lookaround, older versions can report a match that lies outside the search. */
    const PCRE2_SIZE *found = pcre2_get_ovector_pointer(engine->data);
    match->end = MAX(found[1], offset);
    match->start = MIN(MAX(found[0], offset), match->end);
    return true;
}

bool pattern_matches(const struct pattern *pattern, struct engine *engine, struct str subject) {
    engine->groups.len = 0;
    if (pattern->set)
        return map_get(pattern->set, key_of(pattern, subject, &engine->lowered)) != NULL;
    if (pattern->is_exact)
        return pattern->flags & PATTERN_CASELESS
                   ? str_equal_caseless(subject, buf_str(&pattern->exact))
                   : str_equal(subject, buf_str(&pattern->exact));
    struct span match;
    return !pattern->code || pattern_find(pattern, engine, subject, 0, &match);
}

void pattern_explain(struct buf *out, int error) {
    PCRE2_UCHAR message[256] = {0};
    pcre2_get_error_message(error, message, sizeof message);
    buf_add_string(out, (const char *)message);
}

void pattern_describe_library(struct buf *out) {
    char version[64] = {0};
    pcre2_config(PCRE2_CONFIG_VERSION, version);
    struct pattern trial = {0};
    size_t error_offset;
    pattern_compile(&trial, str_of("a"), 0, &error_offset);
    buf_printf(out, "PCRE2 %.*s %s JIT", (int)strcspn(version, " "), version,
               trial.jitted ? "with" : "without");
    pattern_free(&trial);
}

void pattern_free(struct pattern *pattern) {
    pcre2_code_free(pattern->code);
    buf_free(&pattern->exact);
    if (pattern->set)
        map_free(pattern->set);
    free(pattern->set);
}

void engine_free(struct engine *engine) {
    pcre2_match_data_free(engine->data);
    pcre2_match_context_free(engine->context);
    pcre2_jit_stack_free(engine->stack);
    free(engine->groups.items);
    buf_free(&engine->lowered);
}
