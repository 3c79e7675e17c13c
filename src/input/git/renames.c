#include "llgrep/input/git/select.h"

#include "llgrep/base/lines.h"
#include "llgrep/base/map.h"
#include "llgrep/base/similar.h"
#include "llgrep/input/decode.h"

#include <fcntl.h>

/* Each line is added twice: as it is, and without its local names. A commit that moves a test often
 * renames its values too. */
static void add_line(struct bags *bags, struct str line, struct buf *scratch) {
    scratch->len = 0;
    for (size_t i = 0; i < line.len;
         i = line.ptr[i] == '%' ? str_skip(line, i + 1, CHAR_NAME) : i + 1)
        buf_add_char(scratch, line.ptr[i]);
    VEC_PUSH(&bags->hashes, str_hash(line));
    VEC_PUSH(&bags->hashes, ~str_hash(buf_str(scratch)));
}

static void add_file(struct bags *bags, struct blobs *blobs, struct str id, const char *location) {
    struct file file = {0};
    struct decoded decoded = {0};
    struct buf scratch = {0};
    bool was_read = id.len > 0 ? !blobs_read(blobs, id, &file)
                               : file_read_entry(&file, AT_FDCWD, location) == 0;
    if (was_read && decode_source(&decoded, file.bytes) == 0)
        for (struct str line; line_take(&decoded.text, &line);)
            if (str_trim(line).len > 1)
                add_line(bags, str_trim(line), &scratch);
    bags_close(bags);
    buf_free(&scratch);
    decoded_free(&decoded);
    file_free(&file);
}

void renames_find(version_vec *versions, const version_vec *deleted, size_t base,
                  struct blobs *blobs) {
    VEC(struct past *) added = {0};
    struct bags olds = {0};
    struct bags news = {0};
    for (size_t i = 0; deleted->len > 0 && i < versions->len; i++) {
        struct version *version = &versions->items[i];
        if (!version->pasts[base].path) {
            VEC_PUSH(&added, &version->pasts[base]);
            add_file(&news, blobs, version->id, version->path);
        }
    }
    for (size_t i = 0; added.len > 0 && i < deleted->len; i++) {
        const struct past *past = &deleted->items[i].pasts[base];
        if (past->path)
            add_file(&olds, blobs, past->id, NULL);
        else
            bags_close(&olds); /* This base lacks the file. An empty bag gets no partner. */
    }

    size_t *partners = bags_pair(&olds, &news);
    for (size_t i = 0; i < added.len; i++)
        if (partners[i] != NO_INDEX)
            *added.items[i] = deleted->items[partners[i]].pasts[base];
    free(partners);
    free(added.items);
    bags_free(&olds);
    bags_free(&news);
}
