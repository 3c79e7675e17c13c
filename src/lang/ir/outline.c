/* Outlines IR in one pass over its tokens. Line breaks and indentation prove nothing in IR, so
 * they decide only which function a comment goes with. */
#include "llgrep/lang/ir/outline.h"

#include "llgrep/base/find.h"
#include "llgrep/base/lines.h"
#include "llgrep/lang/lexer.h"

#include <pthread.h>

enum keyword {
    KEYWORD_DEFINE,
    KEYWORD_DECLARE,
    KEYWORD_BLOCKADDRESS,
    KEYWORD_COMDAT,
    KEYWORD_NONE,
};

/* The only words that matter in a body or between functions. */
static const struct {
    const char *word;
    size_t sign; /* the offset of two letters that few other words have side by side */
} keywords[KEYWORD_NONE] = {
    [KEYWORD_DEFINE] = {"define", 2},
    [KEYWORD_DECLARE] = {"declare", 2},
    [KEYWORD_BLOCKADDRESS] = {"blockaddress", 4},
    [KEYWORD_COMDAT] = {"comdat", 2},
};

enum place {
    PLACE_MODULE,
    PLACE_RETURN_TYPE, /* after `define` or `declare`, before the function's name */
    PLACE_PARAMETERS,
    PLACE_ATTRIBUTES,    /* after the parameters */
    PLACE_OPERAND_TYPE,  /* after `prefix`, `prologue` or `personality` */
    PLACE_OPERAND_VALUE, /* after the start of that operand's type */
    PLACE_BODY,
};

/* A token, as far as structure goes. */
struct seen {
    enum token_kind kind;
    char punctuation; /* or NUL */
    size_t end;
};

struct pass {
    struct outline *outline;
    struct str text;
    const struct section *section;
    size_t first_function; /* the index of the section's first */
    enum place place;
    bool declaring;       /* the header is that of a `declare` */
    bool just_closed;     /* a function has ended, and no code has come since */
    size_t brackets;      /* open ones: of all kinds in a header, round and square in a body */
    size_t braces;        /* open ones in a body */
    size_t parameter;     /* how many tokens the current parameter has had */
    size_t global;        /* the index of the last global defined, or NO_INDEX */
    size_t comdat_end;    /* the end of the last `comdat` that may stand alone */
    size_t address_label; /* the index that the label of an open blockaddress gets, or NO_INDEX */
    struct seen last;     /* the code token before the current one */
    size_t next_keyword;  /* This is what `find_keyword` last gave. */
};

/* The start of the line after `from`, or `limit` if that comes first. */
static size_t next_line(const struct pass *pass, size_t from, size_t limit) {
    return line_after(str_upto(pass->text, limit), from);
}

static bool in_function(const struct pass *pass) {
    return pass->place != PLACE_MODULE && !pass->declaring;
}

static void close_function(struct pass *pass, size_t end) {
    if (in_function(pass)) {
        struct function *function = VEC_LAST(&pass->outline->functions);
        function->code.end = function->extent.end = end;
        pass->just_closed = true;
    }
    pass->place = PLACE_MODULE;
}

/* Gives the function just closed its comments. The next code starts at `next`. */
static void settle_trailer(struct pass *pass, size_t next) {
    struct function *function = VEC_LAST(&pass->outline->functions);
    pass->just_closed = false;
    function->extent.end = function_trailer_end(pass->text, function->code.end, next);
}

static void open_header(struct pass *pass, size_t start, bool declaring) {
    close_function(pass, pass->last.end);
    if (pass->just_closed)
        settle_trailer(pass, start);
    pass->place = PLACE_RETURN_TYPE;
    pass->declaring = declaring;
    pass->brackets = 0;
    if (declaring) {
        VEC_PUSH(&pass->outline->declarations, start);
        return;
    }

    size_t lead = pass->last.end;
    if (lead > pass->section->span.start)
        lead = next_line(pass, lead, start);
    function_vec *functions = &pass->outline->functions;
    if (functions->len > pass->first_function)
        lead = MAX(lead, VEC_LAST(functions)->extent.end);
    VEC_PUSH(functions, (struct function){.code.start = start,
                                          .extent.start = lead,
                                          .language = LANGUAGE_IR,
                                          .module = pass->section->module});
}

static void count_brackets(struct pass *pass, char c) {
    if (c == '(' || c == '[' || c == '{' || c == '<')
        pass->brackets++;
    else if ((c == ')' || c == ']' || c == '}' || c == '>') && pass->brackets > 0)
        pass->brackets--;
}

/* A name defines a parameter if it ends one and is not all of it: a lone `%T` is a type. */
static void follow_parameters(struct pass *pass, char c) {
    bool separates = pass->brackets == 1 && (c == ',' || c == ')');
    if (separates && pass->parameter > 1 && pass->last.kind == TOKEN_NAME) {
        struct outline_name *name = VEC_LAST(&pass->outline->names);
        if (name->sigil == '%')
            name->role = pass->declaring ? ROLE_EXEMPT : ROLE_DEFINITION;
    }
    pass->parameter = separates || pass->brackets == 0 ? 0 : pass->parameter + 1;
    count_brackets(pass, c);
    if (pass->brackets == 0)
        pass->place = pass->declaring ? PLACE_MODULE : PLACE_ATTRIBUTES;
}

/* Looks for the brace that opens the body, past those of metadata and of constant operands. */
static void follow_attributes(struct pass *pass, struct str token, char c) {
    if (pass->brackets > 0) {
        /* Nothing in brackets matters. */
    } else if (pass->place == PLACE_OPERAND_TYPE) {
        pass->place = PLACE_OPERAND_VALUE;
    } else if (pass->place == PLACE_OPERAND_VALUE) {
        if (c != '*' && c != '(' && !str_is(token, "addrspace"))
            pass->place = PLACE_ATTRIBUTES;
    } else if (c == '{' && pass->last.punctuation != '!') {
        pass->place = PLACE_BODY;
        pass->braces = 1;
        VEC_LAST(&pass->outline->functions)->body_start = (size_t)(token.ptr - pass->text.ptr) + 1;
        return;
    } else if (str_is(token, "prefix") || str_is(token, "prologue") ||
               str_is(token, "personality")) {
        pass->place = PLACE_OPERAND_TYPE;
    }
    count_brackets(pass, c);
}

static void follow_body(struct pass *pass, const struct token *token, char c) {
    if (c == '(' || c == '[') {
        pass->brackets++;
    } else if ((c == ')' || c == ']') && pass->brackets > 0) {
        pass->brackets--;
    } else if (c == '{') {
        pass->braces++;
    } else if (c == '}') {
        if (--pass->braces == 0) {
            VEC_LAST(&pass->outline->functions)->is_closed = true;
            close_function(pass, token->span.end);
        }
    } else if (token->kind == TOKEN_LABEL && pass->brackets == 0) {
        bool is_entry = pass->last.end == VEC_LAST(&pass->outline->functions)->body_start;
        outline_add_name(pass->outline, &token->name)->role =
            is_entry ? ROLE_EXEMPT : ROLE_DEFINITION;
    }
}

static void define_last_name(struct pass *pass) {
    struct outline_name *name = VEC_LAST(&pass->outline->names);
    name->role = ROLE_DEFINITION;
    if (name->sigil == '@')
        pass->global = pass->outline->names.len - 1;
}

static void take_name(struct pass *pass, const struct token *token) {
    struct outline *outline = pass->outline;
    bool is_address = outline->names.len == pass->address_label && token->name.sigil == '%';
    if (outline->names.len >= pass->address_label)
        pass->address_label = NO_INDEX;
    outline_add_name(outline, &token->name);
    if (is_address)
        VEC_LAST(&outline->names)->kind = NAME_BLOCK_ADDRESS;
}

static enum keyword keyword_of(struct str word) {
#pragma GCC unroll 4
    for (enum keyword keyword = 0; keyword < KEYWORD_NONE; keyword++)
        if (str_is(word, keywords[keyword].word))
            return keyword;
    return KEYWORD_NONE;
}

/* Returns false if the word opens a header, and so is no part of what came before. */
static bool take_word(struct pass *pass, const struct token *token) {
    enum keyword keyword = keyword_of(str_at(pass->text, token->span));
    if (keyword == KEYWORD_DEFINE || keyword == KEYWORD_DECLARE) {
        open_header(pass, token->span.start, keyword == KEYWORD_DECLARE);
        return false;
    }
    if (keyword == KEYWORD_BLOCKADDRESS)
        pass->address_label = pass->outline->names.len + 1;
    else if (keyword == KEYWORD_COMDAT && pass->last.punctuation != '=')
        pass->comdat_end = token->span.end;
    return true;
}

/* `comdat` without `($name)` after it means the comdat that is named like the global. */
static void settle_comdat(struct pass *pass, char next) {
    if (pass->global != NO_INDEX && next != '(')
        pass->outline->names.items[pass->global].uses_comdat = true;
    pass->comdat_end = 0;
}

static void take(struct pass *pass, const struct token *token, char c) {
    if (pass->just_closed)
        settle_trailer(pass, token->span.start);
    if (pass->comdat_end)
        settle_comdat(pass, c);
    if (token->kind == TOKEN_NAME)
        take_name(pass, token);
    else if (c == '=' && pass->last.kind == TOKEN_NAME)
        define_last_name(pass);
    else if (token->kind == TOKEN_WORD && !take_word(pass, token))
        return;

    switch (pass->place) {
    case PLACE_MODULE:
        break;
    case PLACE_RETURN_TYPE:
        if (token->kind == TOKEN_NAME && token->name.sigil == '@') {
            define_last_name(pass);
            pass->place = PLACE_PARAMETERS;
        }
        break;
    case PLACE_PARAMETERS:
        follow_parameters(pass, c);
        break;
    case PLACE_ATTRIBUTES:
    case PLACE_OPERAND_TYPE:
    case PLACE_OPERAND_VALUE:
        follow_attributes(pass, str_at(pass->text, token->span), c);
        break;
    case PLACE_BODY:
        follow_body(pass, token, c);
        break;
    }
}

/* The comments that end the section go with its last function. */
static void finish(struct pass *pass) {
    size_t end = pass->section->span.end;
    pass->outline->ends_open = pass->place != PLACE_MODULE;
    if (pass->comdat_end)
        settle_comdat(pass, '\0');
    close_function(pass, pass->last.end);
    if (pass->outline->functions.len == pass->first_function)
        return;
    struct function *last = VEC_LAST(&pass->outline->functions);
    if (pass->just_closed)
        last->extent.end = end;
    else
        last->epilogue = (struct span){next_line(pass, pass->last.end, end), end};
}

/* The next byte that may be part of a name, a label, a bracket, a string, a comment or a keyword.
 * Near the end it is any byte. */
static inline size_t next_stop(struct str text, size_t offset) {
    for (; offset + LANES < text.len; offset += LANES) {
        lanes bytes = lanes_at(text.ptr + offset);
        lanes next = lanes_at(text.ptr + offset + 1);
        lane_mask stops = (bytes == '/') | (bytes == '@') | (bytes == ';') |
                          lanes_between(bytes, '!', ')') | (bytes == ':') | (bytes == '=') |
                          lanes_between(bytes | 0x20, '{', '~');
#pragma GCC unroll 4
        for (enum keyword keyword = 0; keyword < KEYWORD_NONE; keyword++) {
            const char *sign = keywords[keyword].word + keywords[keyword].sign;
            stops |= (bytes == (uint8_t)sign[0]) & (next == (uint8_t)sign[1]);
        }
        if (lanes_first(stops) < LANES)
            return offset + lanes_first(stops);
    }
    return offset;
}

/* Notes the tokens from `start` to `end`, of which only the last one's end matters. */
static inline void pass_over(struct pass *pass, size_t start, size_t end) {
    while (end > start && char_is(pass->text.ptr[end - 1], CHAR_SPACE))
        end--;
    if (end > start)
        pass->last = (struct seen){TOKEN_WORD, pass->text.ptr[end - 1] == '=' ? '=' : '\0', end};
}

/* The word before `stop` may be a label or a name, or go on. Returns its start. */
static inline size_t stop_before_word(struct pass *pass, size_t start, size_t stop) {
    while (stop > start && (char_is(pass->text.ptr[stop - 1], CHAR_NAME) ||
                            char_in(pass->text.ptr[stop - 1], "+%!^#\\")))
        stop--;
    pass_over(pass, start, stop);
    return stop;
}

/* Takes a name that has no quotes, escapes or leading zeros. Returns its end, or 0 if it is none.
 */
static inline size_t take_plain_name(struct pass *pass, struct str text, size_t start) {
    struct span name = {start + 1, skip_name(text, start + 1)};
    char first = str_peek(text, name.start);
    bool is_number = char_is(first, CHAR_DIGIT);
    if (name.start == name.end || str_peek(text, name.end) == '\\' ||
        pass->address_label != NO_INDEX ||
        (is_number && (str_skip(text, name.start, CHAR_DIGIT) < name.end ||
                       (first == '0' && name.end > name.start + 1))))
        return 0;
    outline_add_name(pass->outline, &(struct name){{start, name.end},
                                                   name,
                                                   is_number ? FORM_NUMBER : FORM_BARE,
                                                   .sigil = text.ptr[start]});
    pass->last = (struct seen){TOKEN_NAME, '\0', name.end};
    return name.end;
}

/* Most comments stand in blocks, on lines of their own. */
static size_t skip_comments(struct str text, size_t offset) {
    for (size_t next; str_peek(text, next = str_skip(text, offset, CHAR_SPACE)) == ';';)
        offset = line_find_break(text, next);
    return offset;
}

/* Outside a header, most of IR is words and commas that say nothing about its structure, with plain
 * names, brackets and comments between. This runs over those, and returns where the lexer must go
 * on. */
static size_t run_over_plain_code(struct pass *pass, struct str text, size_t offset) {
    bool in_body = pass->place == PLACE_BODY;
    for (;;) {
        size_t stop = next_stop(text, offset);
        char c = str_peek(text, stop);
        size_t end = c == '%' || c == '!' || c == '@' ? take_plain_name(pass, text, stop) : 0;
        if (end > 0) {
            offset = end;
        } else if (c == ';') {
            pass_over(pass, offset, stop);
            offset = skip_comments(text, stop);
        } else if (c == '=' || c == '(' || c == ')' || c == '[' || c == ']' ||
                   (!in_body && (c == ':' || c == '{' || c == '}' ||
                                 (c == '!' && str_peek(text, stop + 1) == '{')))) {
            pass_over(pass, offset, stop);
            if (c == '=' && pass->last.kind == TOKEN_NAME)
                define_last_name(pass);
            else if (c != '=')
                count_brackets(pass, c);
            offset = stop + 1;
            pass->last = (struct seen){TOKEN_PUNCTUATION, c, offset};
        } else {
            return stop_before_word(pass, offset, stop);
        }
    }
}

static struct quads keyword_quads;

static void prepare_quads(void) {
    keyword_quads = quads_make(IR_KEYWORD_QUADS);
}

/* A place in the first word from `offset` on that may be a keyword, or the length. */
static size_t find_keyword(struct str text, size_t offset) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_quads);
    return quads_find(simd_kernels(), &keyword_quads, text, offset);
}

/* The next byte that may matter to a coarse outline. Strings do not, and so the metadata of a
 * module goes by in one step. */
static size_t next_coarse_stop(struct pass *pass, struct str text, size_t offset) {
    static const struct stops in_module = {"@#;$$"};
    static const struct stops in_function = {"@#;{}"};
    if (pass->next_keyword < offset)
        pass->next_keyword = find_keyword(text, offset);
    return skip_plain_code(simd_kernels(), text, (struct span){offset, pass->next_keyword},
                           pass->place == PLACE_MODULE ? &in_module : &in_function);
}

/* This does the same as `run_over_plain_code` for a coarse outline, in which locals, labels,
 * metadata and debug records do not matter. */
static size_t run_over_locals(struct pass *pass, struct str text, size_t offset) {
    for (;;) {
        size_t stop = next_coarse_stop(pass, text, offset);
        char c = str_peek(text, stop);
        if (c == ';') {
            pass_over(pass, offset, stop);
            offset = skip_comments(text, stop);
        } else {
            return stop_before_word(pass, offset, stop);
        }
    }
}

/* Runs up to the bracket that closes the parameters. */
static size_t run_over_parameters(struct pass *pass, struct str text, size_t offset) {
    size_t stop = stop_before_word(pass, offset, next_coarse_stop(pass, text, offset));
    for (size_t at = offset; at < stop; at++) {
        char c = text.ptr[at];
        if (char_is(c, CHAR_NAME | CHAR_SPACE))
            continue;
        if (pass->brackets == 1 && char_in(c, ")]>"))
            return at;
        if (c == '"')
            at = str_find_char(text, at + 1, '"');
        count_brackets(pass, c);
    }
    return stop;
}

/* Returns where the lexer must go on. Nothing is skipped right after `comdat` or the end of a
 * function, nor after a name that the next token may define. */
static size_t run_on(struct pass *pass, const struct lexer *lexer, enum outline_detail detail) {
    if (detail == OUTLINE_COARSE && pass->place == PLACE_PARAMETERS && pass->brackets > 0 &&
        !pass->comdat_end && pass->last.kind != TOKEN_NAME)
        return run_over_parameters(pass, lexer->text, lexer->pos);
    bool is_plain =
        pass->place == PLACE_BODY || (pass->place == PLACE_MODULE && !pass->just_closed);
    if (!is_plain || pass->comdat_end || detail == OUTLINE_PLAIN)
        return lexer->pos;
    if (detail == OUTLINE_FULL)
        return run_over_plain_code(pass, lexer->text, lexer->pos);
    return pass->last.kind == TOKEN_NAME ? lexer->pos
                                         : run_over_locals(pass, lexer->text, lexer->pos);
}

/* The dump of a loop starts in the middle of a body. */
static void open_loop(struct pass *pass, const struct section *banner) {
    VEC_PUSH(&pass->outline->functions,
             (struct function){banner->span, banner->span, .body_start = banner->span.end,
                               .module = banner->module, .language = LANGUAGE_IR, .is_loop = true,
                               .owner = banner->owner});
    pass->place = PLACE_BODY;
    pass->braces = 1;
}

void ir_outline(struct outline *outline, struct str text, const struct section *section,
                enum outline_detail detail) {
    assert(section->lexicon == LEXICON_IR);
    struct pass pass = {
        .outline = outline,
        .text = text,
        .section = section,
        .first_function = outline->functions.len,
        .global = NO_INDEX,
        .address_label = NO_INDEX,
        .last = {TOKEN_COMMENT, '\0', section->span.start},
    };
    if (section->is_loop)
        open_loop(&pass, section - 1);
    struct lexer lexer = lexer_start(text, section, 1);
    for (struct token token; lexer_next(&lexer, &token);) {
        if (token.kind == TOKEN_COMMENT) {
            lexer.pos = detail == OUTLINE_PLAIN ? lexer.pos : skip_comments(lexer.text, lexer.pos);
            continue;
        }
        char c = (char)(token.kind == TOKEN_PUNCTUATION ? text.ptr[token.span.start] : '\0');
        take(&pass, &token, c);
        pass.last = (struct seen){token.kind, c, token.span.end};
        lexer.pos = run_on(&pass, &lexer, detail);
    }
    finish(&pass);
}
