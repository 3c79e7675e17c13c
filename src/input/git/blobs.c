#include "llgrep/input/git/blobs.h"

#include "llgrep/base/mem.h"
#include "llgrep/os/descriptor.h"
#include "llgrep/os/platform.h"

#include <errno.h>

static const char git_failed[] =
    "git cat-file failed, so this file and later ones were not read; check the "
    "repository with git fsck";
static const char missing[] =
    "its contents are missing from the repository; fetch them with git fetch "
    "--refetch, or check it with git fsck";

bool blobs_open(struct blobs *blobs, size_t count) {
    for (; blobs->count < MIN(count, MOST_BLOB_READERS); blobs->count++) {
        struct blob_reader *reader = &blobs->readers[blobs->count];
        if (!git_start(&reader->git, GIT_WORDS("cat-file", "--batch")))
            return false;
        pthread_mutex_init(&reader->lock, NULL);
        platform_widen_pipe(reader->git.output);
        reader->answers = mem_check(fdopen(reader->git.output, "r"));
        reader->git.output = -1;
        setvbuf(reader->answers, reader->buffer, _IOFBF, sizeof reader->buffer);
    }
    return true;
}

static const char *give_up(struct blob_reader *reader) {
    if (reader->answers)
        fclose(reader->answers);
    reader->answers = NULL;
    return git_failed;
}

static bool skip(FILE *stream, size_t len) {
    char unused[4096];
    for (size_t got; len > 0 && (got = fread(unused, 1, MIN(len, sizeof unused), stream)) > 0;)
        len -= got;
    return len == 0;
}

static void ask(struct blob_reader *reader, const struct blob *wanted, size_t count) {
    struct buf lines = {0};
    for (size_t i = 0; i < count; i++) {
        assert(wanted[i].id.len < sizeof(struct object_id));
        buf_add(&lines, wanted[i].id);
        buf_add_char(&lines, '\n');
    }
    if (descriptor_write(reader->git.input, buf_str(&lines)) != 0)
        give_up(reader);
    buf_free(&lines);
}

/* answer = id " blob " size LF contents LF | id " missing" LF */
static const char *take_answer(struct blob_reader *reader, struct str id, struct file *file) {
    char line[2 * sizeof(struct object_id)];
    file->bytes = str_of("");
    if (!reader->answers || !fgets(line, sizeof line, reader->answers) ||
        strncmp(line, id.ptr, id.len) != 0)
        return give_up(reader);

    struct str header = str_from(str_of(line), id.len);
    size_t size;
    if (str_is(header, " missing\n"))
        return missing;
    if (!str_take(&header, " blob ") || !str_take_number(&header, &size) || !str_is(header, "\n"))
        return give_up(reader);
    int error = file_read_part(file, reader->answers, size);
    if (error == EPIPE || (error && !skip(reader->answers, size)) || getc(reader->answers) != '\n')
        return give_up(reader);
    return error ? file_explain(error) : NULL;
}

static struct blob_reader *lock_reader(struct blobs *blobs) {
    for (size_t i = 0; i < blobs->count; i++)
        if (pthread_mutex_trylock(&blobs->readers[i].lock) == 0)
            return &blobs->readers[i];
    struct blob_reader *reader = &blobs->readers[atomic_fetch_add(&blobs->turn, 1) % blobs->count];
    pthread_mutex_lock(&reader->lock);
    return reader;
}

void blobs_read_many(struct blobs *blobs, struct blob *wanted, size_t count) {
    assert(blobs->count > 0 && count <= MOST_BLOBS_AT_ONCE);
    struct blob_reader *reader = lock_reader(blobs);
    if (reader->answers)
        ask(reader, wanted, count);
    for (size_t i = 0; i < count; i++)
        wanted[i].failure = take_answer(reader, wanted[i].id, &wanted[i].file);
    pthread_mutex_unlock(&reader->lock);
}

const char *blobs_read(struct blobs *blobs, struct str id, struct file *file) {
    struct blob blob = {id, *file, NULL};
    blobs_read_many(blobs, &blob, 1);
    *file = blob.file;
    return blob.failure;
}

bool blobs_have_failed(const char *cause) {
    return cause == git_failed;
}

void blobs_close(struct blobs *blobs) {
    for (size_t i = 0; i < blobs->count; i++) {
        give_up(&blobs->readers[i]);
        process_finish(&blobs->readers[i].git);
        pthread_mutex_destroy(&blobs->readers[i].lock);
    }
    blobs->count = 0;
}
