#include "llgrep/lint/patterns.h"

#include "llgrep/lang/lit/posix_regex.h"

enum {
    MOST_BACK_REFERENCES = 9
};

/* Reads the pattern of one directive. */
struct reader {
    struct patterns *patterns;
    struct str text;
    const struct live_directive *directive;
    /* FileCheck makes one regex of the whole pattern. So far, that has at most this many groups. */
    size_t groups;
};

static void add_flaw(struct reader *reader, struct span span, const char *error) {
    VEC_PUSH(&reader->patterns->flaws, (struct flaw){reader->directive, span, error, false});
}

static void add_event(struct reader *reader, enum event_kind kind, struct span name,
                      bool is_numeric) {
    size_t index = map_intern(&reader->patterns->names, str_at(reader->text, name));
    reader->patterns->has_numbers |= is_numeric;
    VEC_PUSH(&reader->patterns->events,
             (struct event){reader->directive, name, 2 * index + is_numeric, .kind = kind});
}

/* The last part before `part` that defines `name` as the same `kind`, or NULL. */
static const struct part *defined_before(const struct reader *reader, const struct part *part,
                                         struct str name, enum part_kind kind) {
    while (part-- > reader->patterns->parts.items)
        if (part->kind == kind && str_equal(str_at(reader->text, part->name), name))
            return part;
    return NULL;
}

static void check_regex(struct reader *reader, const struct part *part) {
    struct str regex = str_at(reader->text, part->regex);
    const char *error = regex.len > 0 || part->kind == PART_REGEX
                            ? posix_regex_check(regex, &reader->groups)
                            : NULL;
    if (error)
        VEC_PUSH(&reader->patterns->flaws,
                 (struct flaw){reader->directive, part->span, error, .is_in_regex = true});
}

/* The number of the group that `definition` opens in FileCheck's regex. */
static size_t group_of(const struct reader *reader, const struct part *definition) {
    size_t groups = 1;
    for (const struct part *part = reader->patterns->parts.items; part < definition; part++) {
        struct str regex = str_at(reader->text, part->regex);
        groups += part->kind == PART_DEFINITION || part_defines_variable(part) ||
                  str_has_char(regex, '|');
        if (regex.len > 0)
            posix_regex_check(regex, &groups);
    }
    return groups;
}

static void read_use(struct reader *reader, const struct part *part) {
    add_event(reader, EVENT_USE, part->name, false);
    if (reader->groups <= MOST_BACK_REFERENCES)
        return;
    const struct part *definition =
        defined_before(reader, part, str_at(reader->text, part->name), PART_DEFINITION);
    if (definition && group_of(reader, definition) > MOST_BACK_REFERENCES)
        add_flaw(reader, part->span,
                 "only the first 9 variables and groups of a line can be used on that line");
}

static void read_numeric(struct reader *reader, const struct part *part) {
    for (struct span name = {0, 0}; part_next_operand(part, reader->text, &name);) {
        if (defined_before(reader, part, str_at(reader->text, name), PART_NUMERIC))
            add_flaw(reader, part->span, "a number cannot be used on the line that defines it");
        else
            add_event(reader, EVENT_USE, name, true);
    }
    if (part_defines_variable(part)) {
        add_event(reader, EVENT_DEFINITION, part->name, true);
        reader->groups++;
    }
}

static void read_part(struct reader *reader, const struct part *part) {
    if (part->error) {
        add_flaw(reader, part->span, part->error);
    } else if (reader->directive->kind == DIRECTIVE_LABEL && part->kind != PART_REGEX &&
               (part->kind != PART_NUMERIC || part->expression.start < part->expression.end)) {
        add_flaw(reader, part->span, "a label can neither define nor use a variable");
    }
    /* A broken definition still counts if it has a name, so that its uses are not reported too. */
    if (part->error && (part->kind != PART_DEFINITION || part->name.start == part->name.end))
        return;
    if (part->kind == PART_USE) {
        read_use(reader, part);
    } else if (part->kind == PART_NUMERIC) {
        read_numeric(reader, part);
    } else {
        if (part->kind == PART_DEFINITION)
            add_event(reader, EVENT_DEFINITION, part->name, false);
        reader->groups++;
        if (!part->error)
            check_regex(reader, part);
    }
}

void patterns_read(struct patterns *patterns, struct document *document) {
    const directive_vec *directives = document_directives(document);
    patterns->events.len = patterns->flaws.len = 0;
    patterns->has_numbers = false;
    map_clear(&patterns->names);
    for (size_t i = 0; i < directives->len; i++) {
        const struct live_directive *directive = &directives->items[i];
        struct reader reader = {patterns, document->text, .directive = directive};
        if (directive->kind == DIRECTIVE_LABEL)
            VEC_PUSH(&patterns->events, (struct event){directive, .kind = EVENT_LABEL});
        parts_parse(&patterns->parts, document->text, directive->pattern, directive->is_literal);
        for (size_t j = 0; j < patterns->parts.len; j++)
            if (patterns->parts.items[j].kind != PART_TEXT)
                read_part(&reader, &patterns->parts.items[j]);
    }
}

const struct part *event_part(const struct event *event, struct str text, part_vec *parts) {
    parts_parse(parts, text, event->directive->pattern, false);
    size_t started = VEC_COUNT_BELOW(parts, span.start, event->name.start);
    assert(started > 0);
    return &parts->items[started - 1];
}

void patterns_free(struct patterns *patterns) {
    free(patterns->events.items);
    free(patterns->flaws.items);
    free(patterns->suspects.items);
    free(patterns->parts.items);
    map_free(&patterns->names);
}
