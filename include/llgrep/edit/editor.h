/* The sink that turns matches into edits, and those into a diff or into changed files. */
#ifndef LLGREP_EDIT_EDITOR_H
#define LLGREP_EDIT_EDITOR_H

#include "llgrep/base/map.h"
#include "llgrep/base/status.h"
#include "llgrep/edit/proposal.h"
#include "llgrep/output/style.h"
#include "llgrep/query/plan.h"

enum edit_kind {
    EDIT_NONE,
    EDIT_REPLACE,
    EDIT_RENAME,
    EDIT_DELETE,
    EDIT_FIX,
};

struct edit_options {
    enum edit_kind kind;
    const char *template; /* of --replace or --rename */
    bool write;
    bool with_checks;
};

/* The edits of one file. They outlive its text, so this has all that is needed to write it. */
struct edited_file {
    char *path; /* the path as it is printed */
    char *name; /* the path as a diff has it, by which the file can also be opened */
    size_t size;
    uint64_t hash; /* With --write, this and the size are those of the bytes that were searched. */
    struct proposal proposal;
};

struct editor {
    struct sink sink; /* This comes first, so that a pointer to it is one to the editor. */
    struct edit_options options;
    struct style style;
    char *here;                      /* the current directory, absolute */
    struct map seen;                 /* the files so far, by their names in a diff */
    VEC(struct edited_file) pending; /* the files to write once the search is over */
    size_t edits, files;
    bool failed;      /* Something was refused, or could not be written. */
    bool has_outside; /* A file lies outside the current directory. */
};

/* Fails, and says why, if the plan does not suit the edit. Otherwise `sink` is ready. A style with
 * FORMAT_NOTHING prints neither a diff nor a summary. */
bool editor_open(struct editor *editor, const struct edit_options *options, const struct plan *plan,
                 const struct style *style, size_t most_rows);

/* Writes the files, if that was asked for, and frees the editor. */
enum status editor_close(struct editor *editor);

#endif
