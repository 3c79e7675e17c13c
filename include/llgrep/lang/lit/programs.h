/* What a word of a RUN line says about the program that it names. */
#ifndef LLGREP_LANG_LIT_PROGRAMS_H
#define LLGREP_LANG_LIT_PROGRAMS_H

#include "llgrep/base/str.h"

/* Whether `word` starts with a substitution that lit's configuration must define. */
bool lit_is_configured(struct str word);

/* A substitution need not start with `%`. Those that do not are written like XDSL_ROUNDTRIP. */
bool lit_is_bare_substitution(struct str word);

/* Whether `word` is FileCheck. `is_program` is whether it is the first word of its command. */
bool lit_names_filecheck(struct str word, bool is_program);

/* Whether `program` is a script or a substitution, which may run anything. */
bool lit_is_opaque(struct str program);

/* Whether `word` is the test's own path. */
bool lit_names_the_test(struct str word);

#endif
