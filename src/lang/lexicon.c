#include "llgrep/lang/lexicon.h"

#include "llgrep/lang/ir/tokens.h"
#include "llgrep/lang/log/layout.h"
#include "llgrep/lang/mir/tokens.h"
#include "llgrep/lang/other/tokens.h"

const struct lexicon_info lexicons[] = {
    [LEXICON_IR] = {ir_lex, LANGUAGE_IR},
    [LEXICON_IR_LINES] = {ir_lex, LANGUAGE_IR},
    [LEXICON_MLIR] = {other_lex, LANGUAGE_MLIR},
    [LEXICON_OTHER] = {other_lex, LANGUAGE_OTHER},
    [LEXICON_SEPARATOR] = {ir_lex_line_comment, LANGUAGE_OTHER},
    [LEXICON_BANNER] = {log_lex_banner, LANGUAGE_OTHER},
    [LEXICON_BODY] = {mir_lex_body, LANGUAGE_MIR},
    [LEXICON_YAML] = {mir_lex_yaml, LANGUAGE_MIR},
    [LEXICON_FUNCTION_NAME] = {mir_lex_yaml, LANGUAGE_MIR},
    [LEXICON_SLOTS] = {mir_lex_yaml, LANGUAGE_MIR},
};
