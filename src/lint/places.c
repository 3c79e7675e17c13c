#include "llgrep/lint/places.h"

#include "llgrep/lang/expected/regex_shape.h"

/* A pattern is flattened into a line, in which one byte stands for each regex and each variable. */
#define THIS "\1"  /* the variable that is being placed */
#define OTHER "\2" /* any other variable, or a regex for a value */
#define ANY "\3"   /* any other regex */

/* In MLIR, the parentheses after these words hold operands, and not a region's arguments. */
#define OPERAND_LISTS "ins outs"

/* The last part of the name of an operation that is isolated from the values around it. */
#define ISOLATED "define func module entity process component machine circuit function kernel"

/* Instructions of several targets that write no register. */
#define READERS                                                                                    \
    "cmp cmn tst teq fcmp cbz cbnz tbz tbnz br blr bx blx jr str strb strh stur stp sw sd sh sb "  \
    "stw std stb sth mtctr beq bne beqz bnez cmpb cmpw cmpl cmpq testb testw testl testq pushl "   \
    "pushq"

#define ARITHMETIC "add sub mul and or xor shl lshr ashr icmp fcmp zext sext trunc fadd fsub fmul"

/* In IR, a type follows these words, or the parenthesis after them. */
#define BEFORE_TYPES "alloca load getelementptr inbounds nuw x constant global"
#define AROUND_TYPES "sret byval byref inalloca preallocated elementtype inbounds getelementptr"

/* The flattened line, before and after the variable that is being placed. */
struct line {
    struct str before, after;
};

static struct line flatten(struct linter *linter, const struct part *own) {
    struct buf *line = &linter->scratch;
    size_t at = 0;
    line->len = 0;
    for (const struct part *part = linter->parts.items; part <= VEC_LAST(&linter->parts); part++) {
        if (part->kind == PART_TEXT) {
            buf_add(line, str_at(linter->text, part->span));
            continue;
        }
        bool follows_sigil = str_ends(buf_str(line), "%");
        bool is_value = follows_sigil || str_starts(str_at(linter->text, part->regex), "%");
        line->len -= follows_sigil ? 1 : 0;
        at = part == own ? line->len : at;
        buf_add_string(line, part == own                            ? THIS
                             : part->kind != PART_REGEX || is_value ? OTHER
                                                                    : ANY);
    }
    return (struct line){str_upto(buf_str(line), at), str_from(buf_str(line), at + 1)};
}

bool opens_function(struct str pattern) {
    pattern = str_trim(pattern);
    while (str_take(&pattern, "{{.*}}") || str_take(&pattern, "{{^}}") || str_take(&pattern, "\""))
        pattern = str_trim(pattern);
    size_t end = str_skip(pattern, 0, CHAR_NAME);
    struct str word = str_slice(pattern, str_skip_back(pattern, end, CHAR_WORD), end);
    char next = str_peek(pattern, end);
    if (str_is(word, "name"))
        return next == ':';
    if (str_is_among(word, ISOLATED))
        return next != ':';
    /* What is left is a line such as `@f(` or `void @f(`. */
    struct str before = str_upto(pattern, str_find_char(pattern, 0, '@'));
    return before.len < pattern.len && char_is(str_peek(pattern, before.len + 1), CHAR_NAME) &&
           (before.len == 0 ||
            (str_has_char(str_from(pattern, before.len), '(') && !str_has_char(before, '=') &&
             !str_has_char(before, '.') && !str_contains(before, "call") &&
             !str_contains(before, "invoke") && !str_contains(before, "declare")));
}

/* The first word of `before` that can name an operation. It is empty if there is none. */
static struct str find_opcode(struct str before) {
    for (size_t at = 0, end; at < before.len; at = MAX(end, at + 1)) {
        end = str_skip(before, at, CHAR_NAME);
        struct str word = str_slice(before, at, end);
        if (word.len > 1 && char_is(word.ptr[0], CHAR_LETTER) && str_peek(before, end) != ':' &&
            (at == 0 || !char_in(before.ptr[at - 1], "%^@!#:$" OTHER)) &&
            !str_is_among(word, "undef dead early-clobber renamable"))
            return word;
    }
    return str_of("");
}

/* The word that `text` ends with, blanks aside. */
static struct str last_word(struct str text) {
    size_t end = str_skip_back(text, text.len, CHAR_BLANK);
    return str_slice(text, str_skip_back(text, end, CHAR_NAME), end);
}

/* The offset of the innermost bracket that is open at the end of `before`, or its length. */
static size_t find_open_bracket(struct str before) {
    for (size_t at = before.len, depth = 0; at-- > 0;) {
        depth += char_in(before.ptr[at], ")]") ? 1 : 0;
        if (char_in(before.ptr[at], "([") && depth-- == 0)
            return at;
    }
    return before.len;
}

/* Whether a header gives the variable its value: `%i = 0`, `(%i, %j) in`, `%x as %y`, `%a: i32`. */
static bool is_bound(struct line line) {
    struct str after = line.after;
    while (after.len > 0 && char_in(after.ptr[0], OTHER ", )"))
        after = str_from(after, 1);
    return str_starts(line.after, ":") || str_starts(after, "=") || str_starts(after, "in ") ||
           str_starts(after, "from ") || str_ends(line.before, " as ") ||
           str_ends(line.before, "-> ");
}

/* Without an opcode before it, a variable is a result if `=` follows. It is a parameter if it has a
 * type after a colon, or is in the list of a block. */
static enum place_role role_without_opcode(struct line line) {
    if (!str_has_char(line.before, '=') && !str_has_char(line.before, '(') &&
        str_contains(line.after, "= "))
        return PLACE_RESULT;
    return str_has_char(line.before, '^') || str_starts(line.after, ":") ? PLACE_PARAMETER
                                                                         : PLACE_UNKNOWN;
}

static enum place_role role_of_value(struct line line, const struct place *place,
                                     enum directive_kind kind) {
    if (place->opcode.len == 0)
        return role_without_opcode(line);
    if (opens_function(line.before) || str_starts(line.before, "^") || is_bound(line))
        return PLACE_PARAMETER;
    size_t bracket = find_open_bracket(line.before);
    bool is_listed = str_peek(line.before, bracket) == '(';
    if (is_listed && str_is_among(last_word(str_upto(line.before, bracket)), OPERAND_LISTS))
        return PLACE_OPERAND;
    /* A branch may name a block before its definition, and the header of an unknown operation may
     * define the values that it lists. */
    if (kind == DIRECTIVE_SAME || str_starts(line.before, "(") || str_ends(line.before, "label ") ||
        (is_listed && place->opens_region && line.before.ptr[MAX(bracket, 1) - 1] != '"'))
        return PLACE_UNKNOWN;
    return PLACE_OPERAND;
}

/* The result is the first operand, except in AT&T's syntax (`movl %eax, %ebx`), where it is the
 * last. Some instructions have two results. So a register is surely an operand only in an address,
 * or after one of the READERS. */
static enum place_role role_of_register(struct line line, const struct place *place) {
    if (place->opcode.len == 0 || place->opcode.ptr != line.before.ptr)
        return PLACE_UNKNOWN;
    if (str_is_among(place->opcode, READERS) || find_open_bracket(line.before) < line.before.len)
        return str_ends(line.before, "[") && !str_has_char(line.before, ',') ? PLACE_UNKNOWN
                                                                             : PLACE_OPERAND;
    bool is_first = !str_has_char(line.before, ',');
    bool is_last = !str_has_char(line.after, ',');
    bool ends_with_result = (place->follows_sigil || place->holds_sigil) &&
                            char_in(place->opcode.ptr[place->opcode.len - 1], "lq");
    if (ends_with_result ? is_last && !is_first
                         : is_first && !is_last && !str_starts(place->opcode, "st"))
        return PLACE_RESULT;
    return PLACE_UNKNOWN;
}

/* Whether the variable is written as `[[R:x[0-9]+]]`, `x[[R:[0-9]+]]` or `$[[R:[0-9]+]]` is. */
static bool is_numbered_register(struct str before, struct str regex) {
    size_t letters = str_skip(regex, 0, CHAR_LETTER);
    struct str lead = str_from(before, str_skip_back(before, before.len, CHAR_NAME));
    if (!str_starts(str_from(regex, letters), "[0-9]") || letters + lead.len != 1)
        return false;
    return char_in(str_peek(letters > 0 ? regex : lead, 0), "$rwxdsqvzpfa");
}

/* Whether the line is one such as `[[A:.*]] = arith.addi`, where the regex takes the `%` too. */
static bool is_bare_result(struct line line, struct str regex) {
    struct str after = line.after;
    if (line.before.len > 0 || !str_take(&after, " = ") ||
        !(str_starts(regex, ".") || str_starts(regex, "[^")))
        return false;
    str_take(&after, "\"");
    struct str word = str_upto(after, str_skip(after, 0, CHAR_NAME));
    return str_has_char(word, '.') ||
           str_is_among(word, "call load alloca getelementptr bitcast phi select");
}

/* In MLIR, some of the same words come before a value with indexes: `load %m[%i]`. */
static bool stands_for_type(struct line line) {
    struct str before = str_trim(line.before);
    struct str after = str_trim(line.after);
    bool is_enclosed = str_drop(&before, "(");
    struct str word = last_word(before);
    if (str_is(word, "nuw") && !str_contains(before, "getelementptr"))
        return false;
    return str_starts(after, "= type") || str_contains(before, "= type") ||
           str_starts(line.after, "*") ||
           (str_is_among(word, is_enclosed ? AROUND_TYPES : BEFORE_TYPES) &&
            !str_starts(after, "["));
}

/* How many items a list has that ends at ` -> `, at a closing bracket or with the text. */
static size_t count_items(struct str list) {
    size_t count = 1;
    for (size_t at = 0, depth = 0; at < list.len && !str_starts(str_from(list, at), "->"); at++) {
        if (char_in(list.ptr[at], ")]>}") && depth-- == 0)
            break;
        depth += char_in(list.ptr[at], "([<{") ? 1 : 0;
        count += depth == 0 && list.ptr[at] == ',' ? 1 : 0;
    }
    return count;
}

/* A `.*` also matches `#1`, `:2`, a type, and further operands. There are signs of that in
 * `%[[A:.*]]:2 =`, `^bb1(%[[A:.*]])`, `%[[A:.*]]{{.*}}` and `return %[[A:.*]] : i32, i32`. */
static bool may_cover_more(struct line line) {
    size_t bracket = find_open_bracket(line.before);
    bool is_branch = str_has_char(line.before, '^') && !str_starts(line.before, "^") &&
                     bracket < line.before.len;
    if (str_starts(line.after, ANY) ||
        (str_starts(line.after, ":") && char_is(str_peek(line.after, 1), CHAR_DIGIT)) ||
        (is_branch && !str_has_char(line.after, ':')))
        return true;
    struct str types = str_from(line.after, str_find(line.after, 0, " : "));
    size_t values = 1;
    for (const char *at = line.before.ptr; at < types.ptr; at++)
        values += *at == ',' ? 1 : 0;
    return (str_take(&types, " : (") || str_take(&types, " : ")) && count_items(types) > values &&
           !str_contains(line.before, " = ");
}

struct place place_of_variable(struct linter *linter, const struct event *event,
                               const struct checker *checker) {
    assert(event->kind != EVENT_LABEL && !event_is_numeric(event));
    const struct part *part = event_part(event, linter->text, &linter->parts);
    struct line line = flatten(linter, part);
    struct place place = {.span = part->span,
                          .regex = str_at(linter->text, part->regex),
                          .follows_sigil = linter->text.ptr[part->span.start - 1] == '%',
                          .opcode = find_opcode(line.before),
                          .may_cover_more = may_cover_more(line),
                          .opens_region = str_ends(line.after, "{")};
    bool is_bare = !place.follows_sigil && is_bare_result(line, place.regex);
    place.holds_sigil = is_bare || (!place.follows_sigil && str_starts(place.regex, "%"));
    /* At the start of a pattern, `.*` takes the indentation too. */
    place.may_cover_more |= is_bare && regex_may_take(place.regex, ' ');
    bool has_sigil = place.follows_sigil || place.holds_sigil;
    if (checker->input == LANGUAGE_OTHER) {
        place.kind = has_sigil || is_numbered_register(line.before, place.regex) ? PLACE_REGISTER
                                                                                 : PLACE_OTHER;
        place.role = role_of_register(line, &place);
    } else {
        place.is_type = stands_for_type(line);
        place.kind = has_sigil && !place.is_type ? PLACE_VALUE : PLACE_OTHER;
        place.role = role_of_value(line, &place, event->directive->kind);
    }
    place.is_pointer = str_ends(line.before, " ptr ") || str_ends(line.before, "* ") ||
                       (str_ends(line.before, ") ") && str_contains(line.before, "ptr addrspace"));
    place.is_number =
        place.role == PLACE_RESULT && str_is_among(find_opcode(line.after), ARITHMETIC);
    place.opcode = linter_keep(linter, place.opcode);
    return place;
}
