/* A file gives the same output in pieces of a few bytes as it does whole. The first line is the
 * query. */
#include "fuzz.h"

#include "llgrep/base/lines.h"
#include "llgrep/output/printer.h"
#include "llgrep/query/parse.h"
#include "llgrep/search/search.h"

#include <sys/mman.h>
#include <unistd.h>

/* The size of the input chooses the options. */
static bool search_into(struct buf *out, const struct plan *plan, const struct inputs *inputs,
                        size_t size, size_t piece_size) {
    static const enum format formats[] = {FORMAT_LISTING, FORMAT_JSON, FORMAT_COUNTS};
    static const char *const hosts[] = {"ll", "ll", "ll", "ll", "mir"};
    struct row_options rows = {.most = size % 7 == 0 ? 2 : SIZE_MAX,
                               .before = size % 4 == 0 ? 2 : 0,
                               .after = size % 8 < 2 ? 1 : 0,
                               .function_rows = size % 11 < 3};
    if (plan->root->kind == QUERY_FUNC && size % 2 == 0)
        rows = (struct row_options){.most = SIZE_MAX, .transitions = true};
    struct printer printer;
    printer_open(&printer,
                 &(struct style){formats[size % COUNT_OF(formats)], str_of("q"), .filenames = true},
                 rows, out);
    struct search search = {plan, inputs,     host_named(str_of(hosts[size % COUNT_OF(hosts)])),
                            NULL, piece_size, 1};
    struct totals totals = search_run(&search, &printer.sink);
    bool ok = totals.errors == 0;
    printer_close(&printer, ok);
    if (rows.most == SIZE_MAX)
        buf_printf(out, "%zu %s", totals.unparsed, buf_string(&totals.first_unparsed));
    totals_free(&totals);
    return ok;
}

static void compare(const struct plan *plan, struct str text, size_t size) {
    int fd = memfd_create("input", 0);
    REQUIRE(write(fd, text.ptr, text.len) == (ssize_t)text.len);
    struct buf path = {0};
    buf_printf(&path, "/dev/fd/%d", fd);
    static const struct filter no_filter;
    struct inputs inputs = {.filter = &no_filter};
    roots_add(&inputs.roots, ROOT_OPERAND, buf_string(&path), NULL);

    struct buf whole = {0};
    struct buf pieces = {0};
    if (search_into(&whole, plan, &inputs, size, 0) &&
        search_into(&pieces, plan, &inputs, size, 1 + size % 13))
        REQUIRE(str_equal(buf_str(&whole), buf_str(&pieces)));
    buf_free(&whole);
    buf_free(&pieces);
    inputs_free(&inputs);
    close(fd);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct str text = fuzz_text(data, size);
    struct str source;
    if (!line_take(&text, &source) || str_has_char(source, '\0'))
        return 0;
    struct problem problem = {0};
    struct buf hint = {0};
    struct plan plan = {0};
    struct query *query = query_parse(source, &problem, &hint);
    if (query && plan_compile(&plan, query, &(struct term_options){0}, &problem))
        compare(&plan, text, size);
    plan_free(&plan);
    query_free(query);
    buf_free(&hint);
    buf_free(&problem.message);
    return 0;
}
