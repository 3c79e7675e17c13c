#include "llgrep/query/mistakes.h"

#include "llgrep/base/utf8.h"

/* These are the function attributes of LLVM 22 that are keywords, and some that it has dropped. */
#define FUNCTION_ATTRIBUTES                                                                        \
    "align alignstack allockind allocsize alwaysinline argmemonly builtin cold convergent "        \
    "coro_elide_safe coro_only_destroy_when_complete disable_sanitizer_instrumentation "           \
    "fn_ret_thunk_extern hot hybrid_patchable inaccessiblemem_or_argmemonly inaccessiblememonly "  \
    "inlinehint jumptable memory minsize mustprogress naked nobuiltin nocallback nocf_check "      \
    "nocreateundeforpoison nodivergencesource noduplicate nofree noimplicitfloat noinline "        \
    "nomerge "                                                                                     \
    "nonlazybind noprofile norecurse noredzone noreturn nosanitize_bounds nosanitize_coverage "    \
    "nosync nounwind null_pointer_is_valid optdebug optforfuzzing optnone optsize preallocated "   \
    "presplitcoroutine readnone readonly returns_twice safestack sanitize_address "                \
    "sanitize_alloc_token sanitize_hwaddress sanitize_memory sanitize_memtag "                     \
    "sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking sanitize_thread "   \
    "sanitize_type shadowcallstack skipprofile speculatable speculative_load_hardening ssp "       \
    "sspreq "                                                                                      \
    "sspstrong strictfp uwtable vscale_range willreturn writeonly"

bool is_slip_for(struct str typed, struct str meant) {
    return str_distance(typed, meant) <= (MAX(typed.len, meant.len) > 4 ? 2 : 1);
}

struct str nearest_word(struct str typed, const char *list) {
    struct str rest = str_of(list);
    struct str nearest = str_of("");
    for (struct str word; str_take_field(&rest, ' ', &word);)
        if (nearest.len == 0 || str_distance(typed, word) < str_distance(typed, nearest))
            nearest = word;
    return nearest;
}

static bool is_typographic_quote(uint32_t code) {
    return (code >= 0x2018 && code <= 0x201f) || code == 0xab || code == 0xbb;
}

/* A blank that is not the space, or a character that shows nothing. */
static bool is_invisible(uint32_t code) {
    return code == 0xa0 || code == 0xad || (code >= 0x2000 && code <= 0x200f) || code == 0x202f ||
           code == 0x2060 || code == 0x3000 || code == 0xfeff;
}

bool starts_with_typographic_quote(struct str text) {
    return text.len > 0 && utf8_at(text, 0).valid && is_typographic_quote(utf8_at(text, 0).code);
}

/* The offset of the character after the one at `offset`, or past the string that opens there. */
static size_t step_over(struct str text, size_t offset) {
    if (text.ptr[offset] == '"')
        return MIN(str_find_char(text, offset + 1, '"') + 1, text.len);
    return offset + utf8_at(text, offset).len;
}

/* Rejects what pasting from a document or a web page brings along. */
static bool check_pasted(const struct compiler *compiler, struct str text) {
    for (size_t i = 0; i < text.len; i = step_over(text, i)) {
        struct utf8_char c = utf8_at(text, i);
        if (c.valid && is_typographic_quote(c.code))
            return compiler_fail(
                compiler, text.ptr + i,
                "this is a typographic quote, which no code has; write a plain \"");
        if (c.valid && is_invisible(c.code))
            return compiler_fail(compiler, text.ptr + i,
                                 "this is the invisible character U+%04X; delete it, or write a "
                                 "space",
                                 (unsigned)c.code);
    }
    return true;
}

/* Whether the byte at `offset` shows that the value is more than one name, as the comma of `@a,@b`
 * does. A C++ name without its quotes, such as `%class.std::pair<a,b>` or `@f@4`, is still one
 * name. */
static bool ends_name(struct str text, size_t offset, size_t open_brackets) {
    char c = text.ptr[offset];
    bool is_last = offset + 1 == text.len;
    if (open_brackets > 0)
        return false;
    if (char_in(c, ",;'`") || (c == '%' && offset > 0))
        return true;
    if (c == '(')
        return str_ends(text, ")") && !str_contains(text, "::");
    if (char_in(c, "=+&/") && offset > 0 && char_in(str_peek(text, offset + 1), "%@"))
        return true;
    return is_last && char_in(c, "=:") && !str_contains(text, "::");
}

bool check_name_value(const struct compiler *compiler, struct str text) {
    if (str_starts(text, "#dbg_"))
        return compiler_fail(compiler, text.ptr + 1,
                             "only a number follows # in a name of IR; for a keyword, use code:");
    if (text.ptr[0] == '%' ? str_has_char(text, '#') : str_contains(text, "::@"))
        compiler_advise(compiler, "in MLIR, that is two names; ask for one, or use code: for both");
    if (compiler->value->kind != VALUE_PLAIN)
        return true;
    size_t open_brackets = 0;
    for (size_t i = 0; i < text.len; i = step_over(text, i)) {
        if (ends_name(text, i, open_brackets))
            return compiler_fail(compiler, text.ptr + i,
                                 "a name cannot go on with '%c'. For several names, write @a OR "
                                 "@b; for one that IR quotes, write it as IR does: @\"a%cb\"",
                                 text.ptr[i], text.ptr[i]);
        if (char_in(text.ptr[i], "<({"))
            open_brackets++;
        else if (char_in(text.ptr[i], ">)}") && open_brackets > 0)
            open_brackets--;
    }
    return check_pasted(compiler, text);
}

bool check_token_value(const struct compiler *compiler, struct str text) {
    if (!check_pasted(compiler, text))
        return false;
    for (size_t i = 0; i < text.len; i = step_over(text, i))
        if ((unsigned char)text.ptr[i] >= 0x80)
            return compiler_fail(compiler, text.ptr + i,
                                 "code has only ASCII outside its strings; to find this "
                                 "character, use full:");
    /* Only YAML has single quotes, and there they hold a name. */
    if (text.ptr[0] == '\'' && str_ends(text, "'") && char_is(str_peek(text, 1), CHAR_LETTER) &&
        !compiler->may_see_yaml)
        return compiler_fail(compiler, text.ptr,
                             "IR has no single quotes; a phrase stands between double quotes");
    return true;
}

/* `attr:` cannot find a parameter's attribute or a keyword, so these get a hint. */
static void advise_on_attribute(const struct compiler *compiler, struct str name) {
    if (str_is_among(
            name, "allocalign allocptr byref byval captures dead_on_return dead_on_unwind "
                  "dereferenceable dereferenceable_or_null elementtype immarg inalloca initializes "
                  "inreg nest noalias nocapture noext nofpclass nonnull noundef range returned "
                  "signext sret swiftasync swifterror swiftself writable zeroext"))
        compiler_advise(compiler,
                        "%.*s is an attribute of a parameter or a result, and attr: sees only "
                        "those of functions; use ir:%.*s",
                        STR_ARG(name), STR_ARG(name));
    else if (str_is_among(name,
                          "private internal external weak weak_odr linkonce linkonce_odr "
                          "available_externally extern_weak hidden protected dllimport dllexport "
                          "dso_local unnamed_addr local_unnamed_addr section comdat gc personality "
                          "ccc fastcc coldcc tailcc swiftcc amdgpu_kernel ptx_kernel spir_kernel "
                          "spir_func tail musttail notail"))
        compiler_advise(compiler, "%.*s is a keyword and not an attribute; use ir:%.*s",
                        STR_ARG(name), STR_ARG(name));
}

/* A newer LLVM may have an attribute that llgrep does not know, so a near miss is no error. */
static void advise_on_slip(const struct compiler *compiler, struct str name) {
    if (!str_all(name, CHAR_WORD) || str_is_among_caseless(name, FUNCTION_ATTRIBUTES))
        return;
    struct str nearest = nearest_word(name, FUNCTION_ATTRIBUTES);
    if (is_slip_for(name, nearest))
        compiler_advise(compiler, "llgrep knows no attribute '%.*s'; did you mean '%.*s'?",
                        STR_ARG(name), STR_ARG(nearest));
}

bool check_attribute_value(const struct compiler *compiler, struct str text) {
    if (text.ptr[0] == '#')
        return compiler_fail(compiler, text.ptr,
                             "attr: takes an attribute; for a group, use refs:");
    /* A comma or a blank may stand in an argument or a value, and so only after the name. */
    size_t name_end = str_skip(text, 0, CHAR_NAME);
    size_t next = str_skip(text, name_end, CHAR_BLANK);
    if (str_peek(text, next) == ',' ||
        (next > name_end && char_is(str_peek(text, next), CHAR_LETTER)))
        return compiler_fail(compiler, text.ptr + next,
                             "attr: takes one attribute; for two, write line(attr:a attr:b)");
    advise_on_attribute(compiler, str_upto(text, name_end));
    if (name_end == text.len || text.ptr[name_end] == '(')
        advise_on_slip(compiler, str_upto(text, name_end));
    return check_token_value(compiler, text);
}

bool check_prefix_value(const struct compiler *compiler, struct str text) {
    bool plain = compiler->value->kind == VALUE_PLAIN;
    for (size_t i = 0; i < text.len; i++)
        if (!char_is(text.ptr[i], CHAR_PREFIX) && !(plain && char_in(text.ptr[i], "*?")))
            return compiler_fail(compiler, text.ptr + i,
                                 "a prefix has only letters, digits, - and _, and is written "
                                 "without its colon. For several, write dead:A OR dead:B");
    return true;
}
