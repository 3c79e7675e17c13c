#include "llgrep/lang/lit/script.h"

#include "llgrep/base/find.h"
#include "llgrep/base/lines.h"

#include <pthread.h>

enum keyword {
    KEYWORD_RUN,
    KEYWORD_DEFINE,
    KEYWORD_END,
    KEYWORD_OTHER,
};

static const struct {
    const char *text;
    enum keyword keyword;
} keywords[] = {
    {"RUN:", KEYWORD_RUN},           {"DEFINE:", KEYWORD_DEFINE},       {"END.", KEYWORD_END},
    {"REDEFINE:", KEYWORD_DEFINE},   {"REQUIRES:", KEYWORD_OTHER},      {"XFAIL:", KEYWORD_OTHER},
    {"UNSUPPORTED:", KEYWORD_OTHER}, {"ALLOW_RETRIES:", KEYWORD_OTHER},
};

/* The first three rows of `keywords` shape the commands, and each has a needle. That of `DEFINE:`
 * also finds `REDEFINE:`. */
static struct needle needles[KEYWORD_OTHER];

static void prepare_needles(void) {
    for (size_t i = 0; i < COUNT_OF(needles); i++)
        needles[i] = needle_make(str_of(keywords[i].text), false, '\0');
}

bool lit_is_keyword(struct str word) {
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        struct str keyword = str_of(keywords[i].text);
        if (str_drop(&keyword, ":") && str_equal(keyword, word))
            return true;
    }
    return false;
}

/* The leftmost keyword on a line takes the rest of it. */
static enum keyword first_keyword(struct str text, struct lit_segment *segment) {
    for (size_t at = segment->line.start; at < segment->line.end; at++) {
        if (!char_is(text.ptr[at], CHAR_LETTER))
            continue;
        for (size_t i = 0; i < COUNT_OF(keywords); i++) {
            if (text.ptr[at] == keywords[i].text[0] &&
                str_starts(str_from(text, at), keywords[i].text)) {
                segment->keyword = at;
                segment->text.start = at + strlen(keywords[i].text);
                segment->text.end = str_skip_back(text, segment->line.end, CHAR_SPACE);
                return keywords[i].keyword;
            }
        }
    }
    return KEYWORD_OTHER;
}

static void add_run(struct lit_script *script, struct str text, struct lit_segment segment,
                    bool continues) {
    if (!continues) {
        segment.text.start =
            str_skip(str_upto(text, segment.text.end), segment.text.start, CHAR_BLANK);
        VEC_PUSH(&script->commands, (struct lit_command){.joined.start = script->joined.len,
                                                         .segments.start = script->segments.len});
    }
    segment.joined_from = script->joined.len;
    buf_add(&script->joined, str_at(text, segment.text));
    VEC_PUSH(&script->segments, segment);
    VEC_LAST(&script->commands)->joined.end = script->joined.len;
    VEC_LAST(&script->commands)->segments.end = script->segments.len;
}

static void expand_last_command(struct lit_script *script) {
    struct lit_command *command = VEC_LAST(&script->commands);
    command->references.start = script->substitutions.references.len;
    command->expanded =
        substitutions_expand(&script->substitutions, buf_str(&script->joined), command->joined);
    command->references.end = script->substitutions.references.len;
}

/* lit joins the lines of a definition with one blank. */
static void add_definition(struct lit_script *script, struct str line, bool goes_on) {
    buf_add(&script->definition, str_trim(line));
    buf_add_char(&script->definition, ' ');
    if (!goes_on) {
        substitutions_define(&script->substitutions, buf_str(&script->definition));
        script->definition.len = 0;
    }
}

/* The start of the next line from `from` on that has one of the needles, or the length if no RUN
 * line is left. For each needle, `found` has the offset from which to go on looking. */
static size_t next_keyword_line(struct str text, size_t from, size_t found[KEYWORD_OTHER]) {
    size_t first = text.len;
    for (size_t i = 0; i < KEYWORD_OTHER; i++) {
        found[i] = needle_find(&needles[i], text, MAX(found[i], from));
        first = MIN(first, found[i]);
        if (i == KEYWORD_RUN && first == text.len)
            return first;
        text.len = found[KEYWORD_RUN];
    }
    return line_start(text, from, first);
}

void lit_read(struct lit_script *script, struct str text, const define_vec *defines) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_needles);
    script->commands.len = script->segments.len = script->joined.len = script->definition.len = 0;
    substitutions_clear(&script->substitutions, defines);

    size_t found[KEYWORD_OTHER] = {0};
    enum keyword continued = KEYWORD_OTHER;
    struct lit_segment segment = {0};
    while ((segment.line.start = next_keyword_line(text, segment.line.end, found)) < text.len) {
        segment.line.end = line_after(text, segment.line.start);
        enum keyword keyword = first_keyword(text, &segment);
        if (keyword == KEYWORD_END && segment.text.start == segment.text.end)
            break;
        if (keyword != KEYWORD_RUN && keyword != KEYWORD_DEFINE)
            continue;
        bool goes_on = str_ends(str_at(text, segment.text), "\\");
        if (goes_on)
            segment.text.end--;
        if (keyword == KEYWORD_DEFINE)
            add_definition(script, str_at(text, segment.text), goes_on);
        else
            add_run(script, text, segment, continued == KEYWORD_RUN);
        if (keyword == KEYWORD_RUN && !goes_on)
            expand_last_command(script);
        continued = goes_on ? keyword : KEYWORD_OTHER;
    }
}

struct str lit_expanded(const struct lit_script *script, const struct lit_command *command) {
    return command->references.start < command->references.end
               ? str_at(buf_str(&script->substitutions.expanded), command->expanded)
               : str_at(buf_str(&script->joined), command->joined);
}

struct span lit_place(const struct lit_script *script, const struct lit_command *command,
                      struct span span) {
    assert(span.start <= span.end && span.end <= lit_expanded(script, command).len);
    size_t start = command->joined.start + span.start;
    size_t len = span.end - span.start;
    if (command->references.start < command->references.end) {
        const struct reference *references = script->substitutions.references.items;
        size_t expanded = command->expanded.start + span.start;
        size_t next =
            VEC_COUNT_BELOW(&script->substitutions.references, expanded.end, expanded + 1);
        next = MAX(next, command->references.start);
        if (next < command->references.end && references[next].expanded.start < expanded + len)
            return (struct span){0, 0};
        if (next > command->references.start)
            start =
                references[next - 1].written.end + (expanded - references[next - 1].expanded.end);
    }
    const struct lit_segment *segment =
        &script->segments.items[VEC_COUNT_BELOW(&script->segments, joined_from, start + 1) - 1];
    start = segment->text.start + (start - segment->joined_from);
    return start + len <= segment->text.end ? (struct span){start, start + len}
                                            : (struct span){0, 0};
}

struct span lit_keyword_of(const struct lit_script *script, size_t index) {
    assert(index < script->commands.len);
    size_t start = script->segments.items[script->commands.items[index].segments.start].keyword;
    return (struct span){start, start + strlen("RUN:")};
}

static int compare_with_segment(const void *key, const void *element) {
    size_t offset = *(const size_t *)key;
    const struct lit_segment *segment = element;
    return span_holds(segment->line, offset) ? 0 : compare_sizes(offset, segment->line.start);
}

const struct lit_segment *lit_segment_at(const struct lit_script *script, size_t offset) {
    /* Most of a test comes after its last RUN line. */
    if (script->segments.len == 0 || compare_with_segment(&offset, VEC_LAST(&script->segments)) > 0)
        return NULL;
    return bsearch(&offset, script->segments.items, script->segments.len,
                   sizeof *script->segments.items, compare_with_segment);
}

void lit_free(struct lit_script *script) {
    free(script->commands.items);
    free(script->segments.items);
    buf_free(&script->joined);
    buf_free(&script->definition);
    substitutions_free(&script->substitutions);
}
