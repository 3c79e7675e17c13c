/* Has LLVM parse each file of a NUL-separated list, on all processors. That is the least that a
 * search which is built on LLVM must do. Prints how many files LLVM accepts. */
#include "llgrep/input/source.h"
#include "llgrep/os/platform.h"

#include <llvm-c/Core.h>
#include <llvm-c/ErrorHandling.h>
#include <llvm-c/IRReader.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdatomic.h>
#include <stdio.h>

static string_vec paths;
static atomic_size_t next, accepted;

static _Thread_local jmp_buf recovery;

/* For a few tests of bad IR, LLVM would end the program. What it has allocated then leaks. */
static void abandon_file(const char *reason) {
    (void)reason;
    longjmp(recovery, 1);
}

static void parse(const char *path) {
    if (setjmp(recovery))
        return;
    LLVMMemoryBufferRef buffer;
    LLVMModuleRef module;
    char *error = NULL;
    if (LLVMCreateMemoryBufferWithContentsOfFile(path, &buffer, &error) == 0) {
        LLVMContextRef context = LLVMContextCreate();
        if (LLVMParseIRInContext2(context, buffer, &module, &error) == 0)
            accepted++;
        LLVMContextDispose(context);
        LLVMDisposeMemoryBuffer(buffer);
    }
    LLVMDisposeMessage(error);
}

static void *work(void *unused) {
    for (size_t i; (i = next++) < paths.len;)
        parse(paths.items[i]);
    return unused;
}

int main(int argc, char **argv) {
    struct file list = {0};
    if (argc != 2 || file_read_path(&list, argv[1]) != 0)
        return 2;
    for (struct str path; str_take_field(&list.bytes, '\0', &path);)
        VEC_PUSH(&paths, str_copy(path));

    LLVMInstallFatalErrorHandler(abandon_file);
    size_t count = platform_processors();
    pthread_t *threads = mem_alloc(count, sizeof *threads);
    for (size_t i = 0; i < count; i++)
        if (pthread_create(&threads[i], NULL, work, NULL) != 0)
            exit(2);
    for (size_t i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    free(threads);
    printf("%zu\n", (size_t)accepted);
    return 0;
}
