/* What the files behind `prefixes_read` share. That function divides a RUN line into words and
 * separators, and the reader works out what each command of the line does. */
#ifndef LLGREP_LANG_LIT_RUN_READER_H
#define LLGREP_LANG_LIT_RUN_READER_H

#include "llgrep/lang/lit/prefixes.h"

/* What the next word is, after an option such as `--check-prefix` that has no `=`. */
enum awaited {
    AWAITS_NOTHING,
    AWAITS_CHECK_PREFIXES,
    AWAITS_COMMENT_PREFIXES,
    AWAITS_VARIABLE,
    AWAITS_IMPLICIT_NOT,
    AWAITS_OTHER_VALUE, /* the value of another option, or the file of a redirection */
};

/* What is known so far of one command of a pipeline or a list. */
struct shell_command {
    struct span joint;    /* the separators before the command, as a span of the line */
    struct span previous; /* the word before the current one, as a span of the line */
    bool follows_pipe;

    bool has_program; /* `not`, `env` and `A=b` may come before the program. */
    bool is_filecheck, starts_with_filecheck;
    bool may_be_filecheck; /* Its program starts with `%`. */
    bool is_bare;          /* Its program is a substitution without a `%`. */
    bool is_opaque;        /* Its program is a script or a substitution, and may run FileCheck. */
    size_t program;        /* The index of such a program in `prefixes->opaque`. */
    bool is_text_tool, is_cat;

    bool reads_test;      /* It has %s, or `cat %s` feeds it. */
    bool has_file;        /* It reads the test, or has a word that starts with %t or %S/. */
    bool has_input;       /* It has `<` or --input-file. */
    bool has_environment; /* It sets FILECHECK_OPTS. */
    bool has_check_prefixes, has_comment_prefixes, has_check_file, has_implicit_check;
    enum awaited awaited;
    struct checker checker;
};

struct run_reader {
    struct prefixes *prefixes;
    const struct lit_script *script;
    const struct lit_command *source; /* This is NULL for a command of compiletest. */
    struct str file_name;
    struct str line; /* the RUN line that is being read, or one variant of it */
    bool is_variant;
    struct span word;     /* the current word with its quotes, as a span of `line` */
    struct str unquoted;  /* the same word without its quotes */
    struct checker blank; /* Each checker of this RUN line starts as a copy of this. */
    struct shell_command command;
};

/* Takes the current word. */
void reader_take_word(struct run_reader *reader);

/* `separator` is the byte of the line that ends the command. It is empty at the line's end. */
void reader_finish_command(struct run_reader *reader, struct span separator);

/* Turns a span of the line into a span of the file. The result is empty if the file does not have
 * those bytes in one place. */
struct span reader_locate(const struct run_reader *reader, struct span span);

/* The same for a slice of the unquoted word. */
struct span reader_locate_word(const struct run_reader *reader, struct str slice);

/* The next three are in filecheck_options.c. This one takes `word` as the value of the option
 * before it, and returns false if no option awaits a value. */
bool options_take_awaited(struct run_reader *reader, struct str word);

/* Takes an option, a redirection or a file of a command that may be FileCheck. */
void options_take_argument(struct run_reader *reader, struct str word);

/* Takes the value of FILECHECK_OPTS, whose words FileCheck reads as options too. */
void options_take_environment(struct run_reader *reader, struct str options);

/* The next two are in strays.c. This one looks at a word that names FileCheck, and is not the first
 * of its command. That is no fault if the program starts it, as `xargs` and `llvm-reduce` do. */
void strays_check_argument(struct run_reader *reader, struct str word);

/* Looks at a finished command, to see whether it is a FileCheck that nothing feeds. */
void strays_check_feed(struct run_reader *reader);

#endif
