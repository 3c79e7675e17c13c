/* The sink that prints rows in a format. */
#ifndef LLGREP_OUTPUT_PRINTER_H
#define LLGREP_OUTPUT_PRINTER_H

#include "llgrep/base/map.h"
#include "llgrep/output/style.h"

struct printer {
    struct sink sink; /* This comes first, so that a sink is its printer. */
    struct style style;
    struct buf *capture; /* The output goes here, or to standard output if this is NULL. */
    bool started;        /* Some file has been printed. */
    /* These three describe the earlier pieces of a file that is searched in pieces. */
    bool file_started;  /* They have had rows. */
    size_t file_rows;   /* This many of those rows match. */
    size_t group_limit; /* A row up to this line continues their last group. */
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
