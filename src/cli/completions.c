#include "llgrep/cli/completions.h"

#include "llgrep/base/quote.h"
#include "llgrep/cli/flags.h"
#include "llgrep/cli/help.h"
#include "llgrep/query/field.h"

/* Adds `-x`, `--name` or both, with `separator` between them. */
static void add_spellings(struct buf *out, const struct flag *flag, const char *separator) {
    if (flag->letter)
        buf_printf(out, "-%c%s", flag->letter, flag->name ? separator : "");
    if (flag->name)
        buf_printf(out, "--%s", flag->name);
}

/* Adds the spellings of the listed flags that are `wanted`, with `separator` between them. */
static void add_flags(struct buf *out, bool (*wanted)(const struct flag *), const char *separator) {
    size_t start = out->len;
    for (size_t i = 0; i < flag_count; i++) {
        if (flag_is_listed(&flags[i]) && wanted(&flags[i])) {
            buf_add_string(out, out->len > start ? separator : "");
            add_spellings(out, &flags[i], separator);
        }
    }
}

static bool gives_query(const struct flag *flag) {
    return (flag->traits & TRAIT_QUERY) != 0;
}

static bool takes_other_value(const struct flag *flag) {
    return flag_takes_next_word(flag) && !gives_query(flag);
}

static void add_bash_values(struct buf *out, const struct flag *flag) {
    buf_add_string(out, "    ");
    add_spellings(out, flag, " | ");
    if (flag->choices)
        buf_printf(out, ") _llgrep_offer -W '%s' ;;\n", flag->choices);
    else if (flag->id == FLAG_QUERY)
        buf_add_string(out, ") _llgrep_fields ;;\n");
    else
        buf_add_string(out, flag->traits & TRAIT_PATH ? ") _llgrep_files ;;\n" : ") ;;\n");
}

static void add_bash(struct buf *out) {
    buf_add_string(out, "# bash completion for llgrep\n"
                        "_llgrep_offer() {\n"
                        "    local word\n"
                        "    while IFS= read -r word; do COMPREPLY+=(\"$word\"); done < <(compgen "
                        "\"$@\" -- \"$cur\")\n"
                        "}\n"
                        "_llgrep_files() { compopt -o filenames 2>/dev/null; _llgrep_offer -f; }\n"
                        "_llgrep_fields() { compopt -o nospace 2>/dev/null; _llgrep_offer -W '");
    help_field_names(out);
    buf_add_string(
        out, "'; }\n"
             "_llgrep() {\n"
             "    local cur=${COMP_WORDS[COMP_CWORD]} prev=${COMP_WORDS[COMP_CWORD - 1]} i query=\n"
             "    COMPREPLY=()\n"
             "    [[ $prev == = ]] && prev=${COMP_WORDS[COMP_CWORD - 2]}\n"
             "    [[ $cur == = ]] && cur=\n"
             "    for ((i = 1; i < COMP_CWORD; i++)); do\n"
             "        case ${COMP_WORDS[i]} in\n"
             "        ");
    add_flags(out, gives_query, " | ");
    buf_add_string(out, ") query=given ;;\n        ");
    add_flags(out, takes_other_value, " | ");
    buf_add_string(out, " | =) [[ ${COMP_WORDS[i + 1]} == = ]] || ((++i)) ;;\n"
                        "        -*) ;;\n"
                        "        *) query=given ;;\n"
                        "        esac\n"
                        "    done\n"
                        "    case $prev in\n");
    for (size_t i = 0; i < flag_count; i++)
        if (flag_is_listed(&flags[i]) && flag_takes_next_word(&flags[i]))
            add_bash_values(out, &flags[i]);
    buf_add_string(out,
                   "    *)\n        if [[ $cur == -* ]]; then\n            _llgrep_offer -W '");
    add_flags(out, flag_is_listed, " ");
    buf_add_string(out, "'\n"
                        "        elif [[ $query ]]; then\n"
                        "            _llgrep_files\n"
                        "        else\n"
                        "            _llgrep_fields\n"
                        "        fi ;;\n"
                        "    esac\n"
                        "    return 0\n"
                        "}\n"
                        "complete -F _llgrep llgrep\n");
}

static void add_zsh_flag(struct buf *out, const struct flag *flag, bool is_long) {
    struct buf spec = {0};
    buf_add_string(&spec, flag->traits & TRAIT_QUERY ? "(1)*" : "*");
    const char *equals = flag_takes_next_word(flag) ? "=" : "=-";
    if (is_long)
        buf_printf(&spec, "--%s%s", flag->name, flag->argument ? equals : "");
    else
        buf_printf(&spec, "-%c%s", flag->letter, flag->argument ? "+" : "");
    buf_printf(&spec, "[%s]", flag->help);
    if (flag->argument)
        buf_printf(&spec, ":%s:", flag->argument);
    if (flag->choices)
        buf_printf(&spec, "(%s)", flag->choices);
    else if (flag->id == FLAG_QUERY)
        buf_add_string(&spec, "_llgrep_fields");
    else if (flag->traits & TRAIT_PATH)
        buf_add_string(&spec, "_files");
    buf_add_string(out, "    ");
    quote_shell(out, buf_str(&spec));
    buf_add_string(out, " \\\n");
    buf_free(&spec);
}

static void add_zsh(struct buf *out) {
    buf_add_string(
        out, "#compdef llgrep\n_llgrep_fields() {\n    compset -P '*[ (]'\n    local -a names=(\n");
    for (size_t i = 0; i < FIELD_COUNT; i++)
        buf_printf(out, "        '%s\\::%s'\n", fields[i].name, fields[i].summary);
    buf_add_string(out, "    )\n    _describe field names -S ''\n}\n_arguments -s -S \\\n");
    for (size_t i = 0; i < flag_count; i++) {
        if (flag_is_listed(&flags[i]) && flags[i].letter)
            add_zsh_flag(out, &flags[i], false);
        if (flag_is_listed(&flags[i]) && flags[i].name)
            add_zsh_flag(out, &flags[i], true);
    }
    buf_add_string(out, "    '1:query:_llgrep_fields' '*:path:_files'\n");
}

static void add_fish(struct buf *out) {
    buf_add_string(out, "# fish completion for llgrep\n");
    for (size_t i = 0; i < FIELD_COUNT; i++)
        buf_printf(out, "complete -c llgrep -n __fish_is_first_token -a %s: -d '%s'\n",
                   fields[i].name, fields[i].summary);
    for (size_t i = 0; i < flag_count; i++) {
        const struct flag *flag = &flags[i];
        if (!flag_is_listed(flag))
            continue;
        buf_add_string(out, "complete -c llgrep");
        if (flag->letter)
            buf_printf(out, " -s %c", flag->letter);
        if (flag->name)
            buf_printf(out, " -l %s", flag->name);
        if (flag_takes_next_word(flag))
            buf_add_string(out, flag->traits & TRAIT_PATH ? " -r" : " -x");
        if (flag->choices)
            buf_printf(out, " -a '%s'", flag->choices);
        if (flag->id == FLAG_QUERY) {
            buf_add_string(out, " -a '");
            help_field_names(out);
            buf_add_char(out, '\'');
        }
        buf_add_string(out, " -d ");
        quote_shell(out, str_of(flag->help));
        buf_add_char(out, '\n');
    }
}

void completions_print(struct buf *out, const char *shell) {
    if (strcmp(shell, "bash") == 0)
        add_bash(out);
    else if (strcmp(shell, "zsh") == 0)
        add_zsh(out);
    else
        add_fish(out);
}
