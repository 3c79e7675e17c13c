/* Finds the whole thing that each match lies in. Matches come in order, so the code is read an area
 * at a time: a function's body, the text between two functions, or a part of an MLIR file. */
#include "llgrep/edit/delete/deleter.h"

#include "llgrep/base/lines.h"
#include "llgrep/lang/body.h"
#include "llgrep/lang/ir/opcodes.h"
#include "llgrep/lang/mlir/signs.h"

#define NOTHING_WHOLE                                                                              \
    "this is in no instruction, declaration, global, attribute group, directive or RUN command"
#define ONLY_A_PART "this is a parameter or a label; --replace can remove a part of something"

struct selector {
    struct deleter *deleter;
    struct document *document;
    struct str text;
    struct lexer lexer;
    struct token token; /* This is the last that the lexer gave. */
    struct span area;
    thing_vec statements; /* These are the things of the area, unless it is MLIR. */
    struct body body;
    struct mlir_module module;
    struct str last_refusal;
    size_t last_refused_line;
    const struct term *term; /* This is the term of the current match. */
};

static struct thing thing_of(enum thing_kind kind, struct span span) {
    return (struct thing){kind, span, .number = NO_INDEX};
}

/* Stands in for a thing where a match lies in none. Its span is empty. */
static struct thing refused(const char *why) {
    return (struct thing){.number = NO_INDEX, .stays = {why, str_of(""), NO_INDEX}};
}

static struct span span_of(const struct selector *selector, struct lexemes run) {
    struct str text = lexemes_text(run);
    size_t start = (size_t)(text.ptr - selector->text.ptr);
    return (struct span){start, start + text.len};
}

/* The comment from the marker before `start` to the end of its line. */
static struct thing comment_from(const struct selector *selector, size_t start) {
    struct str text = selector->text;
    size_t end = line_content(text, (struct span){start, line_after(text, start)}).end;
    while (start > 0 && char_in(text.ptr[start - 1], MARKER_BYTES " \t"))
        start--;
    struct span span = {str_skip(text, start, CHAR_BLANK), end};
    struct str comment = str_at(text, span);
    if (str_starts(comment, "/*") != str_ends(str_trim(comment), "*/"))
        return refused("its line opens or closes a comment of several lines");
    return thing_of(THING_COMMENT, span);
}

/* A line may have many matches that are refused for one reason. It is said once. */
static void refuse(struct selector *selector, size_t offset, const char *why) {
    struct proposal *proposal = selector->deleter->proposal;
    size_t line = proposal_line_at(proposal, offset);
    if (line != selector->last_refused_line || !str_is(selector->last_refusal, why))
        proposal_say(proposal, &proposal->refusals, offset, "not deleted: %s", why);
    selector->last_refused_line = line;
    selector->last_refusal = str_of(why);
}

static void add_thing(struct selector *selector, struct thing thing, size_t selected_at) {
    thing.selected_at = selected_at;
    thing.term = selector->term;
    assert(thing.span.end > 0 || thing.stays.what);
    if (thing.span.end > 0)
        VEC_PUSH(&selector->deleter->things, thing);
    else
        refuse(selector, selected_at, thing.stays.what);
}

/* Other lines may stand between those of one command, and they stay. */
static void select_command(struct selector *selector, const struct lit_segment *segment,
                           size_t offset) {
    const struct lit_script *script = document_script(selector->document);
    size_t index = (size_t)(segment - script->segments.items);
    size_t command = VEC_COUNT_BELOW(&script->commands, segments.start, index + 1) - 1;
    struct range segments = script->commands.items[command].segments;
    for (size_t i = segments.start; i < segments.end; i++) {
        struct thing thing = comment_from(selector, script->segments.items[i].keyword);
        thing.kind = THING_COMMAND;
        add_thing(selector, thing, offset);
    }
}

/* Selects the directives that hold some expected code, and those that go on with its last line. */
static void select_expected(struct selector *selector, struct span code) {
    const directive_vec *directives = document_directives(selector->document);
    size_t first = VEC_COUNT_BELOW(directives, line.end, code.start + 1);
    for (size_t i = first; i < directives->len; i++) {
        const struct live_directive *directive = &directives->items[i];
        if (i > first && directive->line.start >= code.end && directive->kind != DIRECTIVE_SAME)
            break;
        if (directive->prefix_index != directives->items[first].prefix_index)
            continue;
        struct thing thing = comment_from(selector, directive->prefix.start);
        thing.is_output = true;
        add_thing(selector, thing, code.start);
    }
}

static void read_instructions(struct selector *selector) {
    const instruction_vec *instructions = &selector->body.instructions;
    body_number_values(&selector->body);
    for (size_t i = 0; i < instructions->len; i++) {
        const struct instruction *instruction = &instructions->items[i];
        struct thing thing = thing_of(THING_INSTRUCTION, span_of(selector, instruction->all));
        const struct lexeme *result = instruction_result(instruction);
        struct str digits =
            result && result->numbered && result->name_kind == NAME_IR ? result->name : str_of("");
        if (!str_take_number(&digits, &thing.number))
            thing.number = NO_INDEX;
        if (instruction->info &&
            lexeme_is_among(instruction->opcode, "landingpad catchpad cleanuppad"))
            thing.stays = refused("a block that is unwound to must start with it").stays;
        if (instruction->info && instruction->info->traits & OPCODE_ENDS_BLOCK)
            thing.stays = refused("it ends its block").stays;
        if (str_peek(selector->text, str_skip(selector->text, thing.span.end, CHAR_BLANK)) == '{')
            thing.stays = refused("it opens a bundle").stays;
        VEC_PUSH(&selector->statements, thing);
    }
}

static bool opens_entity(struct lexemes run) {
    const struct lexeme *first = run.first;
    const struct lexeme *next = lexemes_peek(run, 1);
    if (first->kind == TOKEN_NAME)
        return first->sigil != '#' && next->punctuation == '=';
    return lexeme_is_among(
               first, "declare attributes source_filename deplibs uselistorder uselistorder_bb") ||
           (lexeme_is_among(first, "target module") && next->kind == TOKEN_WORD);
}

/* LLVM prints `; Function Attrs:` above a declaration. Any other comment there is the author's. */
static size_t with_attribute_comment(struct str text, size_t start) {
    size_t line = line_start(text, 0, start);
    if (line == 0 || !line_opens_at(text, start))
        return start;
    size_t above = str_skip(text, line_start(text, 0, line - 1), CHAR_BLANK);
    return str_starts(str_from(text, above), "; Function Attrs:") ? above : start;
}

static void read_entities(struct selector *selector) {
    struct lexemes rest = body_read_lexemes(&selector->body, selector->text, selector->area);
    while (rest.first < rest.end) {
        size_t len = 1;
        while (len < lexemes_count(rest) && !opens_entity(lexemes_from(rest, len)))
            len++;
        bool is_entity = opens_entity(rest);
        struct lexemes run = lexemes_take(&rest, len);
        struct span span = span_of(selector, run);
        if (lexeme_is(run.first, "declare"))
            span.start = with_attribute_comment(selector->text, span.start);
        if (is_entity)
            VEC_PUSH(&selector->statements, thing_of(THING_GLOBAL, span));
    }
}

/* A function is deleted with the comments right above it, other than those that lit reads. */
static struct thing function_thing(struct selector *selector, const struct function *function) {
    struct str text = selector->text;
    size_t start = function->code.start;
    for (size_t line = line_start(text, 0, start); line > function->extent.start;) {
        line = line_start(text, 0, line - 1);
        struct str above = str_trim(str_slice(text, line, line_after(text, line)));
        if (!str_starts(above, ";"))
            break;
        struct str comment = str_trim(str_from(above, 1));
        if (lit_segment_at(document_script(selector->document), line) ||
            lit_is_keyword(str_upto(comment, str_find_char(comment, 0, ':'))))
            break;
        start = (size_t)(above.ptr - text.ptr);
    }
    return thing_of(THING_FUNCTION, (struct span){start, function->code.end});
}

/* A section without any function may hold bare instructions. Reads it so, and says whether it does.
 */
static bool read_fragment(struct selector *selector) {
    struct body *body = &selector->body;
    body_read_span(body, selector->text, selector->area, LANGUAGE_IR);
    return body->instructions.len > 0 &&
           body->instructions.items[0].all.first == body->lexemes.items;
}

static void read_area(struct selector *selector, const struct section *section, size_t offset) {
    const function_vec *functions = &document_skeleton(selector->document)->functions;
    size_t started = VEC_COUNT_BELOW(functions, code.start, offset + 1);
    const struct function *last = started > 0 ? &functions->items[started - 1] : NULL;
    selector->statements.len = 0;
    selector->area = section->span;
    if (section->lexicon == LEXICON_BODY) {
        body_read_span(&selector->body, selector->text, section->span, LANGUAGE_MIR);
        read_instructions(selector);
    } else if (last && span_holds(last->code, offset)) {
        selector->area = last->code;
        body_read_function(&selector->body, selector->text, last);
        read_instructions(selector);
    } else {
        if (last)
            selector->area.start = MAX(selector->area.start, last->code.end);
        if (started < functions->len)
            selector->area.end = MIN(selector->area.end, functions->items[started].code.start);
        if (span_equal(selector->area, section->span) && read_fragment(selector))
            read_instructions(selector);
        else
            read_entities(selector);
    }
}

/* Whether the match defines a value or a block. */
static bool defines_local(const struct selector *selector, const struct match *match) {
    if (!match->name || !char_in(match->name->sigil, "%^"))
        return false;
    const struct outline *outline = document_outline(selector->document);
    return outline_has_name_at(outline, match->span.start) &&
           outline->names.items[outline_first_name_from(outline, match->span.start)].role !=
               ROLE_USE;
}

static struct thing find_in_llvm(struct selector *selector, const struct section *section,
                                 const struct match *match) {
    size_t offset = match->span.start;
    struct str text = selector->text;
    const struct function *function =
        outline_function_at(document_skeleton(selector->document), offset);
    if (function && function->language == LANGUAGE_IR && span_holds(function->code, offset) &&
        offset < function->body_start) {
        if (match->term->inst || (function->name && function->name->span.start == offset))
            return function_thing(selector, function);
        return refused(defines_local(selector, match)
                           ? ONLY_A_PART
                           : "only its name, or inst:, selects a whole function; to remove "
                             "just the match, use --replace=''");
    }
    if (!span_holds(selector->area, offset))
        read_area(selector, section, offset);
    size_t count = VEC_COUNT_BELOW(&selector->statements, span.start, offset + 1);
    const struct thing *found = count > 0 ? &selector->statements.items[count - 1] : NULL;
    if (found && span_holds(found->span, offset))
        return found->kind == THING_GLOBAL && offset > found->span.start &&
                       defines_local(selector, match)
                   ? refused(ONLY_A_PART)
                   : *found;
    /* A debug record is no instruction, but it is as whole as one. */
    struct span line = line_content(text, line_around(text, 0, offset));
    line.start = str_skip(text, line.start, CHAR_BLANK);
    if (str_starts(str_at(text, line), "#dbg_")) {
        struct lexemes run = body_read_lexemes(&selector->body, text, line);
        size_t len = lexemes_group_length(lexemes_from(run, 1));
        if (len > 0)
            return thing_of(THING_INSTRUCTION, span_of(selector, lexemes_take(&run, 1 + len)));
    }
    return refused(defines_local(selector, match) ? ONLY_A_PART : NOTHING_WHOLE);
}

/* The definition of an alias reaches to the next one, or to the next operation. */
static struct thing alias_around(const struct mlir_module *module, size_t token, struct range gap) {
    const struct mlir_token *tokens = module->tokens.items;
    struct range alias = {token, token + 1};
    while (alias.start > gap.start &&
           !(tokens[alias.start].opens_line && mlir_defines_alias(&tokens[alias.start])))
        alias.start--;
    while (alias.end < gap.end &&
           !(tokens[alias.end].opens_line &&
             (mlir_defines_alias(&tokens[alias.end]) ||
              (tokens[alias.end].kind == '{' && str_is(mlir_text_of(module, alias.end + 1), "-")))))
        alias.end++;
    return mlir_defines_alias(&tokens[alias.start])
               ? thing_of(THING_GLOBAL, mlir_span_of(module, alias))
               : refused(NOTHING_WHOLE);
}

/* The index of the last token that starts at `offset` or before. */
static size_t token_at(const struct mlir_module *module, size_t offset) {
    struct range rest = {1, module->tokens.len - MLIR_LOOKAHEAD};
    while (rest.start < rest.end) {
        size_t middle = rest.start + (rest.end - rest.start) / 2;
        if (module->tokens.items[middle].start <= offset)
            rest.start = middle + 1;
        else
            rest.end = middle;
    }
    return rest.start - 1;
}

static struct thing find_in_mlir(struct selector *selector, const struct section *section,
                                 const struct match *match) {
    struct mlir_module *module = &selector->module;
    if (!span_equal(selector->area, section->span))
        mlir_parse(module, selector->text, section->span);
    selector->area = section->span;
    size_t token = token_at(module, match->span.start);
    if (match->span.start >= module->tokens.items[token].end)
        return refused(NOTHING_WHOLE);
    size_t region = VEC_COUNT_BELOW(&module->regions, tokens.start, token + 1) - 1;
    while (module->regions.items[region].tokens.end <= token)
        region = module->regions.items[region].parent;

    size_t started = VEC_COUNT_BELOW(&module->operations, tokens.start, token + 1);
    size_t index = started > 0 ? started - 1 : NO_INDEX;
    while (index != NO_INDEX && module->operations.items[index].region > region)
        index = module->regions.items[module->operations.items[index].region].operation;
    const struct mlir_operation *operation =
        index == NO_INDEX ? NULL : &module->operations.items[index];
    if (operation && operation->region == region && token < operation->tokens.end)
        return token > operation->name && defines_local(selector, match)
                   ? refused(ONLY_A_PART)
                   : thing_of(THING_INSTRUCTION, mlir_span_of(module, operation->tokens));
    if (region != MLIR_TOP_REGION)
        return refused(defines_local(selector, match) ? ONLY_A_PART : NOTHING_WHOLE);
    return alias_around(module, token,
                        (struct range){operation ? operation->tokens.end : 1,
                                       started < module->operations.len
                                           ? module->operations.items[started].tokens.start
                                           : module->tokens.len - MLIR_LOOKAHEAD});
}

static bool is_in_comment(struct selector *selector, size_t offset) {
    if (selector->token.span.end <= offset &&
        !lexer_seek(&selector->lexer, offset, &selector->token))
        return false;
    return selector->token.kind == TOKEN_COMMENT && span_holds(selector->token.span, offset);
}

static void select_match(struct selector *selector, const struct match *match) {
    struct document *document = selector->document;
    struct str text = selector->text;
    size_t offset = match->span.start;
    struct span line = line_around(text, 0, offset);
    const struct lit_segment *segment = lit_segment_at(document_script(document), offset);
    const struct section *section = section_at(document_layout(document), offset);
    const struct matched_instruction *instruction =
        match->term->inst ? match->details->instruction : NULL;
    bool is_comment = is_in_comment(selector, offset);
    struct directive live;
    bool is_live = !segment && filecheck_live(document_prefixes(document), text, line, &live);

    if (segment && (is_comment || offset >= segment->keyword))
        select_command(selector, segment, offset);
    else if (instruction && instruction->is_checked)
        select_expected(selector, instruction->whole);
    else if (is_live && offset >= live.pattern && match->term->sees_checks)
        select_expected(selector, match->span);
    else if (is_live && offset >= live.prefix.start)
        add_thing(selector, comment_from(selector, live.prefix.start), offset);
    else if (is_live && (is_comment || match->term->field == FIELD_DEAD))
        add_thing(selector, refused("a live directive follows on its line"), offset);
    else if (is_comment && selector->token.span.start >= line.start)
        add_thing(selector, comment_from(selector, selector->token.span.start), offset);
    else if (match->term->field == FIELD_DEAD)
        add_thing(selector, comment_from(selector, offset), offset);
    else if (!is_comment && section->lexicon == LEXICON_MLIR)
        add_thing(selector, find_in_mlir(selector, section, match), offset);
    else if (!is_comment && (section->lexicon == LEXICON_IR || section->lexicon == LEXICON_BODY))
        add_thing(selector, find_in_llvm(selector, section, match), offset);
    else
        add_thing(selector, refused(NOTHING_WHOLE), offset);
}

static int compare_things(const void *left, const void *right) {
    const struct thing *a = left;
    const struct thing *b = right;
    if (a->span.start != b->span.start)
        return compare_sizes(a->span.start, b->span.start);
    return a->span.end != b->span.end ? compare_sizes(b->span.end, a->span.end)
                                      : compare_sizes(a->selected_at, b->selected_at);
}

/* A thing that lies in another is deleted or kept with that one. */
static void drop_nested(thing_vec *things) {
    VEC_SORT(things, compare_things);
    size_t count = things->len;
    things->len = 0;
    for (size_t i = 0; i < count; i++) {
        if (things->len == 0 || things->items[i].span.start >= VEC_LAST(things)->span.end)
            things->items[things->len++] = things->items[i];
        else
            VEC_LAST(things)->span.end = MAX(VEC_LAST(things)->span.end, things->items[i].span.end);
    }
}

void delete_select(struct deleter *deleter) {
    struct document *document = deleter->document;
    const match_vec *matches = deleter->proposal->file->matches;
    struct selector selector = {deleter, document, document->text,
                                .lexer = document_lexer(document)};
    for (size_t i = 0; i < matches->len; i++) {
        const struct match *match = &matches->items[i];
        selector.term = match->term;
        /* One long line may have a great many matches. */
        if (match->term && (deleter->things.len == 0 ||
                            !span_holds(VEC_LAST(&deleter->things)->span, match->span.start)))
            select_match(&selector, match);
    }
    drop_nested(&deleter->things);
    free(selector.statements.items);
    body_free(&selector.body);
    mlir_module_free(&selector.module);
}
