/* The keys and scalars of YAML, as far as they lie on one line. */
#ifndef LLGREP_LANG_MIR_YAML_H
#define LLGREP_LANG_MIR_YAML_H

#include "llgrep/base/buf.h"

/* If a key ends at `key_end`, this returns where its value starts. Otherwise it returns 0. */
size_t yaml_value_start(struct str text, size_t key_end);

/* The text of the scalar that starts at `start`, without any quotes. `in_flow` is whether it
 * stands between braces, where a comma or a bracket ends it. */
struct span yaml_scalar(struct str text, size_t start, bool in_flow);

/* These add what the text between single or double quotes stands for. */
void yaml_decode_single(struct buf *out, struct str text);
void yaml_decode_double(struct buf *out, struct str text);

#endif
