/* One occurrence of a name, such as `%x`, `@"a b"`, the label `x:` or MIR's `%ir.x`. */
#ifndef LLGREP_LANG_NAME_H
#define LLGREP_LANG_NAME_H

#include "llgrep/base/buf.h"

#define SIGILS "%@$!#^&"

enum name_form {
    FORM_BARE,        /* The text is the name. */
    FORM_NUMBER,      /* The text is the name, and is a number. %0 is not %"0". */
    FORM_ESCAPED,     /* The text may have the escapes \\ and \HH. */
    FORM_YAML_SINGLE, /* The text stood between YAML's single quotes. */
    FORM_YAML_DOUBLE,
    FORM_SLOT_ID, /* The text is the `0` of `id: 0`, and the name is `stack.0` or the like. */
};

enum name_kind {
    NAME_IR,
    NAME_BLOCK_ADDRESS, /* The label in `blockaddress(@f, %x)`, which belongs to @f. */
    NAME_IR_LOCAL,      /* In MIR, a value or a block of the function's IR, as in `%ir.x`. */
    NAME_REGISTER,
    NAME_BLOCK,
    NAME_STACK,
    NAME_FIXED_STACK,
    NAME_CONSTANT,
    NAME_JUMP_TABLE,
    NAME_MLIR, /* An outline gives this kind to every name of MLIR. */
    NAME_KIND_COUNT,
};

struct name_kind_info {
    bool in_mir;      /* It may be written as a compound; see `name_compound`. */
    bool takes_tail;  /* A dot and more text may follow it. */
    const char *stem; /* What its names start with, such as `stack.`, or NULL. */
    const char *list; /* The YAML key under which `id:` defines its names, or NULL. */
};

extern const struct name_kind_info name_kinds[NAME_KIND_COUNT];

enum name_role {
    ROLE_USE,
    ROLE_DEFINITION,
    ROLE_EXEMPT, /* A definition that needs no use, such as an entry label. */
};

struct name {
    struct span span; /* The name as it is written, with its sigil and quotes. */
    struct span text; /* The same without those, and without a number's leading zeros. */
    enum name_form form;
    enum name_kind kind;
    enum name_role role; /* Only an outline knows this for certain. */
    char sigil;          /* It is set even if none is written. A label has `%`. */
    bool uses_comdat;    /* It is a global with a bare `comdat`, so `@f` uses `$f`. */
};

/* A file may have a name without having its text: `%"\31"` is `%"1"`. The functions from here to
 * `name_escape_may_spell` tell a search for literal text when that can happen. */

/* Whether `part` could be in a name that the file does not spell out, as `id: 0` defines
 * `stack.0`. */
bool name_may_be_unwritten(struct str part);

/* The longest piece of `part` that a file must hold as it is, unless a backslash spells it. */
struct str name_written_piece(struct str part);

enum {
    ESCAPES_NO_NAME_BYTE = -1,
    ESCAPES_ANY_BYTE = -2
};

/* The byte that the backslash at `offset` may spell, or one of the two values above. */
int name_escaped_byte(struct str file, size_t offset);

/* Whether the backslash at `offset` could start an escape for a byte of `part`, in either case. */
bool name_escape_may_spell(struct str part, struct str file, size_t offset);

/* Adds `text` with IR's escapes decoded. */
void name_unescape(struct buf *out, struct str text);

/* The name without its sigil. It lies in `file` or in `scratch`, which may be overwritten. */
struct str name_decode(struct str file, const struct name *name, struct buf *scratch);

/* For a MIR name, all that is written for it: `%ir.x`, `%x.sub0`, `%bb.1.entry`. */
struct span name_compound(struct str file, const struct name *name);

/* Gives the `%x` that ends `%bb.1.x`, `bb.1."x"` or `%stack.0.x`, if `name` is followed by one. */
bool name_tail(struct str file, const struct name *name, struct name *tail);

/* Adds a name that is not a number, without its sigil. It is quoted or escaped if it must be. */
void name_spell(struct buf *out, char sigil, struct str text);

/* Whether MLIR can write the name without quotes, which only a symbol may have. */
bool mlir_is_bare(char sigil, struct str text);

/* Adds a name of MLIR without its sigil. A symbol gets quotes if it needs them or `is_quoted` is
 * set. */
void mlir_spell(struct buf *out, char sigil, struct str text, bool is_quoted);

/* Adds the name as LLVM would print it, so that equal names come out equal. */
void name_print(struct buf *out, struct str file, const struct name *name);

#endif
