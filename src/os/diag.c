#include "llgrep/os/diag.h"

#include "llgrep/base/quote.h"
#include "llgrep/os/console.h"

enum tone {
    TONE_ERROR,
    TONE_NOTE,
    TONE_HINT,
    TONE_DETAIL,
};

static const char *current_place;

PRINTF_LIKE(2, 0) static void print_message(enum tone tone, const char *format, va_list args) {
    struct buf message = {0};
    buf_add_string(&message, tone == TONE_DETAIL ? "  " : "llgrep: ");
    if (current_place && tone != TONE_DETAIL)
        buf_printf(&message, "%s: ", current_place);
    if (tone == TONE_NOTE || tone == TONE_HINT)
        buf_add_string(&message, tone == TONE_NOTE ? "note: " : "hint: ");
    buf_vprintf(&message, format, args);

    struct buf line = {0};
    quote_controls(&line, buf_str(&message));
    buf_add_char(&line, '\n');
    console_write_error(buf_str(&line));
    buf_free(&line);
    buf_free(&message);
}

bool diag_error(const char *format, ...) {
    va_list args;
    va_start(args, format);
    print_message(TONE_ERROR, format, args);
    va_end(args);
    return false;
}

void diag_note(const char *format, ...) {
    va_list args;
    va_start(args, format);
    print_message(TONE_NOTE, format, args);
    va_end(args);
}

void diag_hint(const char *format, ...) {
    va_list args;
    va_start(args, format);
    print_message(TONE_HINT, format, args);
    va_end(args);
}

void diag_detail(const char *format, ...) {
    va_list args;
    va_start(args, format);
    print_message(TONE_DETAIL, format, args);
    va_end(args);
}

void diag_set_place(const char *place) {
    current_place = place;
}
