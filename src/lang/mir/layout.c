#include "llgrep/lang/mir/layout.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/mir/yaml.h"

enum {
    TAB_WIDTH = 8
};

struct line {
    struct span span;
    size_t indent;   /* It is counted in columns. */
    struct str text; /* This has no white space at either end. */
};

struct scan {
    struct layout *layout;
    struct str text;
    size_t content_end; /* The end of the last line that is neither blank nor a YAML comment. */
    size_t lead;        /* The start of the comments before the next function. */
    bool in_function;
    bool named;        /* The open function has had its `name:`. */
    size_t key_indent; /* The indentation of the open function's keys. */
};

static struct line line_at(struct str text, size_t start) {
    struct line line = {.span = {start, line_after(text, start)}};
    size_t first = start;
    for (; first < text.len && char_is(text.ptr[first], CHAR_BLANK); first++)
        line.indent += text.ptr[first] == '\t' ? TAB_WIDTH : 1;
    line.text = str_trim(str_slice(text, first, line.span.end));
    return line;
}

/* Starts a section in another lexicon at `offset`. */
static void switch_to(struct scan *scan, size_t offset, enum lexicon lexicon,
                      enum name_kind slots) {
    struct section *last = VEC_LAST(&scan->layout->sections);
    if (last->lexicon == lexicon && last->slots == slots)
        return;
    struct section next = {{offset, scan->text.len}, lexicon, slots, .module = last->module};
    last->span.end = offset;
    VEC_PUSH(&scan->layout->sections, next);
}

/* Takes the block scalar that starts at `start`, under a key at `parent_indent`. Returns its end:
 * the first line that is indented less than its content. */
static size_t take_block(struct scan *scan, size_t start, size_t parent_indent,
                         enum lexicon lexicon) {
    switch_to(scan, start, lexicon, NAME_IR);
    size_t content_indent = 0;
    while (start < scan->text.len) {
        /* Most lines go on with the block, and need no closer look. */
        size_t first = start;
        while (str_peek(scan->text, first) == ' ')
            first++;
        if (content_indent > 0 && first - start >= content_indent &&
            !char_is(str_peek(scan->text, first), CHAR_SPACE)) {
            scan->content_end = start = line_after(scan->text, first);
            continue;
        }
        struct line line = line_at(scan->text, start);
        if (line.text.len > 0) {
            /* Instructions that are indented unevenly are not valid YAML, but they still count. */
            bool comment = line.text.ptr[0] == '#';
            if (line.indent <= parent_indent || (comment && line.indent < content_indent))
                break;
            content_indent = content_indent ? content_indent : line.indent;
            scan->content_end = line.span.end;
        }
        start = line.span.end;
    }
    switch_to(scan, start, LEXICON_YAML, NAME_IR);
    return start;
}

static void close_function(struct scan *scan) {
    if (scan->in_function) {
        struct function *function = VEC_LAST(&scan->layout->machine_functions);
        function->code.end = function->extent.end = scan->lead = scan->content_end;
    }
    scan->in_function = false;
}

static void open_function(struct scan *scan, const struct line *line) {
    close_function(scan);
    struct function function = {
        .code.start = line->span.start,
        .extent.start = scan->lead,
        .module = VEC_LAST(&scan->layout->sections)->module,
        .language = LANGUAGE_MIR,
    };
    VEC_PUSH(&scan->layout->machine_functions, function);
    scan->in_function = true;
    scan->named = false;
    scan->key_indent = line->indent;
}

/* Whether `line` is `word` and then white space or nothing. If so, gives what follows. */
static bool opens_with(const struct line *line, const char *word, struct str *rest) {
    *rest = line->text;
    if (!str_take(rest, word) || !char_is(str_peek(*rest, 0), CHAR_SPACE))
        return false;
    *rest = str_trim(*rest);
    return true;
}

/* The key that a line opens with, and its value. The key is empty if there is none. */
static struct str key_of(const struct line *line, struct str *value) {
    size_t start = char_in(line->text.ptr[0], "'\"");
    size_t end = str_skip(line->text, start, CHAR_WORD);
    size_t value_start = yaml_value_start(line->text, end);
    *value = str_from(line->text, value_start);
    return str_slice(line->text, start, value_start ? end : start);
}

static enum name_kind slots_of(struct str key) {
    for (enum name_kind kind = 0; kind < NAME_KIND_COUNT; kind++)
        if (name_kinds[kind].list && str_is(key, name_kinds[kind].list))
            return kind;
    return NAME_IR;
}

/* Takes a line of a machine function, and the block that it may open. Returns their end. */
static size_t take_content(struct scan *scan, const struct line *line) {
    struct str value;
    struct str key = key_of(line, &value);
    bool is_key =
        !scan->in_function || (line->indent <= scan->key_indent && *line->text.ptr != '-');
    bool is_name = is_key && str_is(key, "name");
    if (!scan->in_function || (is_name && scan->named))
        open_function(scan, line);
    scan->content_end = line->span.end;

    if (is_name) {
        scan->named = true;
        switch_to(scan, line->span.start, LEXICON_FUNCTION_NAME, NAME_IR);
        switch_to(scan, line->span.end, LEXICON_YAML, NAME_IR);
    } else if (is_key) {
        enum name_kind slots = slots_of(key);
        switch_to(scan, line->span.start, slots == NAME_IR ? LEXICON_YAML : LEXICON_SLOTS, slots);
        if (str_is(key, "body") && char_in(str_peek(value, 0), "|>"))
            return take_block(scan, line->span.end, line->indent, LEXICON_BODY);
    }
    return line->span.end;
}

/* Takes the line at `start`, and the block that it may open. Returns their end. */
static size_t take_line(struct scan *scan, size_t start) {
    struct line line = line_at(scan->text, start);
    if (line.text.len == 0 || char_in(line.text.ptr[0], "#;"))
        return line.span.end;

    struct str rest;
    bool ends = line.indent == 0 && opens_with(&line, "...", &rest);
    bool begins = line.indent == 0 && !ends && opens_with(&line, "---", &rest);
    if (!ends && !begins)
        return take_content(scan, &line);

    if (ends)
        scan->content_end = line.span.end;
    close_function(scan);
    switch_to(scan, start, LEXICON_YAML, NAME_IR);
    if (ends || !char_in(str_peek(rest, 0), "|>"))
        return line.span.end;
    scan->lead = take_block(scan, line.span.end, 0, LEXICON_IR);
    return scan->lead;
}

/* After its comments, MIR opens with a marker or a directive of YAML, or with a key of a function.
 * A fragment of IR may open with a label, which looks like a key, but it has no `name:` or `body:
 * |`. */
bool mir_recognise(struct str text) {
    bool first = true;
    for (size_t start = 0; start < text.len;) {
        struct line line = line_at(text, start);
        start = line.span.end;
        if (line.text.len == 0 || char_in(line.text.ptr[0], ";#"))
            continue;
        struct str value;
        struct str key = key_of(&line, &value);
        if (str_is(key, "body") && char_in(str_peek(value, 0), "|>"))
            return true;
        if (!first)
            continue;
        if (str_is(key, "name") || str_starts(line.text, "---") ||
            str_starts(line.text, "%YAML ") || opens_with(&line, "...", &value))
            return true;
        if (key.len == 0)
            return false;
        first = false;
    }
    return false;
}

void mir_lay_out(struct layout *layout, struct str text, size_t start, size_t module) {
    struct scan scan = {.layout = layout, .text = text, .content_end = start, .lead = start};
    size_t functions_before = layout->machine_functions.len;
    VEC_PUSH(&layout->sections,
             (struct section){{start, text.len}, LEXICON_YAML, NAME_IR, .module = module});
    while (start < text.len)
        start = take_line(&scan, start);
    close_function(&scan);
    /* The comments that end the module go with its last function. */
    if (layout->machine_functions.len > functions_before) {
        struct function *last = VEC_LAST(&layout->machine_functions);
        if (last->extent.end == scan.lead)
            last->extent.end = text.len;
    }
}
