/* One occurrence of a name, such as `%x`, `@"a b"`, the label `x:` or MIR's `%ir.x`. */
#ifndef LLGREP_LANG_NAME_H
#define LLGREP_LANG_NAME_H

#include "llgrep/base/buf.h"

#define SIGILS "%@$!#^&"

enum name_form {
    FORM_BARE,        /* the text is the name */
    FORM_NUMBER,      /* the same, and it is a number: %0 is not %"0" */
    FORM_ESCAPED,     /* the text may hold \\ and \HH */
    FORM_YAML_SINGLE, /* the text stood between YAML's single quotes */
    FORM_YAML_DOUBLE,
    FORM_SLOT_ID, /* the text is the `0` of `id: 0`, and the name is `stack.0` or the like */
};

enum name_kind {
    NAME_IR,
    NAME_BLOCK_ADDRESS, /* the label in `blockaddress(@f, %x)`, which belongs to @f */
    NAME_IR_LOCAL,      /* a value or block of the IR function that a machine function comes from */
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
    bool in_mir;      /* it may be written as a compound: see name_compound */
    bool takes_tail;  /* a dot and more may follow it */
    const char *stem; /* what its names start with, such as `stack.`; or NULL */
    const char *list; /* the YAML key under which `id:` defines its names; or NULL */
};

extern const struct name_kind_info name_kinds[NAME_KIND_COUNT];

enum name_role {
    ROLE_USE,
    ROLE_DEFINITION,
    ROLE_EXEMPT, /* a definition that needs no use: an entry label, a `declare` parameter */
};

struct name {
    struct span span; /* as written, with sigil and quotes */
    struct span text; /* without them, and without a number's leading zeros */
    enum name_form form;
    enum name_kind kind;
    enum name_role role; /* complete only in an outline */
    char sigil;          /* also where none is written: % for a label */
    bool uses_comdat;    /* a global with a bare `comdat`, which uses the $name of its own name */
};

/* A name is not always written as it reads. These three tell a search for literal text how far it
 * can trust what it does not find. */

/* Whether `part` could be part of a name of FORM_SLOT_ID and yet not be in the file. */
bool name_may_be_unwritten(struct str part);

/* The longest piece of `part` that a file must hold as it is, unless a backslash spells it. */
struct str name_written_piece(struct str part);

enum {
    ESCAPES_NO_NAME_BYTE = -1,
    ESCAPES_ANY_BYTE = -2
};

/* The byte that the backslash at `offset` may spell, or one of those. */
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

/* Adds a name that is no number, without its sigil, quoted or escaped if it must be. */
void name_spell(struct buf *out, char sigil, struct str text);

/* Whether MLIR can write the name without quotes, which only a symbol may have. */
bool mlir_is_bare(char sigil, struct str text);

/* Adds a name of MLIR without its sigil. A symbol gets quotes if it needs them, or `is_quoted`. */
void mlir_spell(struct buf *out, char sigil, struct str text, bool is_quoted);

/* Adds the name as LLVM would print it, so that equal names come out equal. */
void name_print(struct buf *out, struct str file, const struct name *name);

#endif
