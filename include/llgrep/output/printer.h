/* The sink that prints rows in a format. */
#ifndef LLGREP_OUTPUT_PRINTER_H
#define LLGREP_OUTPUT_PRINTER_H

#include "llgrep/base/map.h"
#include "llgrep/output/style.h"

struct printer {
    struct sink sink; /* first, so that the two convert */
    struct style style;
    struct buf *capture; /* where the bytes go; NULL for standard output */
    bool started;        /* Some file has been printed. */
    bool file_started;   /* An earlier piece of the current file has had rows. */
    size_t file_rows;    /* how many of those rows match */
    size_t group_limit;  /* the last line that would continue their last group */
    bool omits_files; /* A ratchet holds files back, so getting none does not mean a count of 0. */
    size_t sarif_results;
    struct map names;
    struct buf scratch;
};

/* Finds the format that `--format` calls `name`. */
bool format_named(struct str name, enum format *format);

/* `asked` are the rows that the user asked for; a format drops those that it cannot show. */
void printer_open(struct printer *printer, const struct style *style, struct row_options asked,
                  struct buf *capture);

/* Prints what comes after the last file, and frees the printer. `searched` is whether the
 * search ran without errors. */
void printer_close(struct printer *printer, bool searched);

#endif
