#include "llgrep/output/printer.h"

#include "llgrep/base/find.h"
#include "llgrep/os/console.h"
#include "llgrep/output/formats.h"
#include "llgrep/output/github.h"
#include "llgrep/output/text.h"

static const struct {
    const char *name; /* This is NULL if --format cannot ask for it. */
    format_function *render;
    bool shows_context; /* It can show the lines around a row. */
    bool shows_matches; /* It shows each match of a row, even without colour. */
} formats[] = {
    [FORMAT_LISTING] = {"listing", format_listing, true, false},
    [FORMAT_GREP] = {"grep", format_grep, true, false},
    [FORMAT_VIMGREP] = {"vimgrep", format_vimgrep, false, true},
    [FORMAT_JSON] = {"json", format_json, true, true},
    [FORMAT_GITHUB] = {"github", format_github, false, true},
    [FORMAT_DIAGNOSTIC] = {"diagnostic", format_diagnostic, false, true},
    [FORMAT_SARIF] = {"sarif", format_sarif, false, true},
    [FORMAT_NAMES] = {"names", format_names, false, true},
    [FORMAT_PATHS] = {NULL, format_paths, false, false},
    [FORMAT_COUNTS] = {NULL, format_counts, false, false},
    [FORMAT_NOTHING] = {NULL, NULL, false, false},
};

bool format_named(struct str name, enum format *format) {
    for (enum format each = 0; each < COUNT_OF(formats); each++) {
        if (formats[each].name && str_is(name, formats[each].name)) {
            *format = each;
            return true;
        }
    }
    return false;
}

static void put(const struct printer *printer, struct str bytes) {
    if (printer->capture)
        buf_add(printer->capture, bytes);
    else
        console_write(bytes);
}

static bool is_about_whole_files(enum format format) {
    return format == FORMAT_PATHS || format == FORMAT_COUNTS;
}

static void render(const struct sink *sink, const struct file_rows *file, struct buf *out) {
    const struct style *style = &((const struct printer *)sink)->style;
    if (sink->wants.transitions && formats[style->format].shows_context)
        format_transitions(out, style, file);
    else if (formats[style->format].render &&
             !(file->is_piece && is_about_whole_files(style->format)))
        formats[style->format].render(out, style, file);
}

static void add_file_gap(struct buf *out, const struct style *style) {
    if (style->format == FORMAT_LISTING && style->filenames)
        format_listing_gap(out, style);
    else if (style->format == FORMAT_SARIF)
        buf_add_char(out, ',');
    else if (style->grouped)
        buf_add_string(out, GROUP_GAP);
}

static void start_file(struct printer *printer) {
    const struct style *style = &printer->style;
    if (printer->started)
        add_file_gap(&printer->scratch, style);
    else if (style->format == FORMAT_LISTING)
        format_listing_header(&printer->scratch, style);
    else if (style->format == FORMAT_SARIF)
        sarif_open(&printer->scratch, style);
    printer->started = true;
}

/* A large file comes in pieces, which were rendered apart. This adds what must stand before a
 * piece's rows so that the output is that of the whole file. */
static void join_piece(struct printer *printer, const struct file_result *piece) {
    const struct style *style = &printer->style;
    printer->file_rows += piece->matching_rows;
    if (is_about_whole_files(style->format) && piece->is_last_piece && printer->file_rows > 0) {
        start_file(printer);
        formats[style->format].render(
            &printer->scratch, style,
            &(struct file_rows){piece->path, .matching_rows = printer->file_rows});
    } else if (piece->rendered.len > 0 && !printer->file_started) {
        start_file(printer);
        format_file_heading(&printer->scratch, style, piece->path);
    } else if (piece->rendered.len > 0 && style->grouped &&
               piece->numbers.start > printer->group_limit) {
        buf_add_string(&printer->scratch, GROUP_GAP);
    }
    if (piece->rendered.len > 0) {
        printer->file_started = true;
        printer->group_limit = piece->numbers.end;
    }
    if (piece->is_last_piece) {
        printer->file_started = false;
        printer->file_rows = 0;
    }
}

static void accept_file(struct sink *sink, const struct file_result *result) {
    struct printer *printer = (struct printer *)sink;
    if (printer->style.format == FORMAT_NAMES) {
        names_count(&printer->names, result->rendered);
        return;
    }
    if (printer->style.format == FORMAT_SARIF)
        printer->sarif_results += count_newlines(simd_kernels(), result->rendered);
    printer->scratch.len = 0;
    if (result->is_piece)
        join_piece(printer, result);
    else
        start_file(printer);
    put(printer, buf_str(&printer->scratch));
    put(printer, result->rendered);
}

void printer_open(struct printer *printer, const struct style *style, struct row_options asked,
                  struct buf *capture) {
    enum format format = style->format;
    if (!formats[format].shows_context || asked.transitions)
        asked = (struct row_options){.most = asked.most, .transitions = asked.transitions};
    asked.function_names = format == FORMAT_JSON || format == FORMAT_SARIF;
    asked.count_only =
        (is_about_whole_files(format) || format == FORMAT_NOTHING) && !asked.transitions;
    asked.related_rows = format == FORMAT_LISTING;
    asked.first_match_only = !formats[format].shows_matches && !style->colour && !style->width &&
                             !asked.function_rows && !asked.whole_functions;
    *printer = (struct printer){
        .sink = {.wants = asked,
                 .wants_one_file = format == FORMAT_NOTHING,
                 .render = render,
                 .accept = accept_file,
                 .takes_pieces = format != FORMAT_SARIF},
        .style = *style,
        .capture = capture,
    };
    printer->style.grouped =
        format != FORMAT_JSON && (asked.before > 0 || asked.after > 0 || asked.whole_functions);
}

void printer_close(struct printer *printer, bool searched) {
    const struct style *style = &printer->style;
    printer->scratch.len = 0;
    if (style->format == FORMAT_SARIF && !printer->started)
        sarif_open(&printer->scratch, style);
    if (style->format == FORMAT_SARIF)
        sarif_close(&printer->scratch, style, printer->sarif_results, searched);
    else if (style->format == FORMAT_NAMES)
        names_print(&printer->scratch, style, &printer->names);
    else if (style->format == FORMAT_COUNTS && !style->filenames && !printer->started && searched &&
             !printer->omits_files)
        buf_add_string(&printer->scratch, "0\n");
    put(printer, buf_str(&printer->scratch));
    map_free(&printer->names);
    buf_free(&printer->scratch);
}
