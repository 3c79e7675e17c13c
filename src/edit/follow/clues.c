/* Tools make words of their own from the name of a global: `__imp_f`, `f_param_0`, `Lf$stub`. No
 * list of these is complete, so a check that has one keeps the global from being renamed. */
#include "llgrep/edit/follow/follower.h"

/* A name such as `"\01foo"` or `"?f@@YAXXZ"` is printed in many ways. All of them have its longest
 * run of name characters, so that run is its clue. */
static struct str clue_of(struct str name) {
    struct str longest = str_upto(name, 0);
    for (size_t start = 0, end; start < name.len; start = end + 1) {
        end = str_skip(name, start, CHAR_NAME);
        if (end - start > longest.len)
            longest = str_slice(name, start, end);
    }
    return longest;
}

/* The value of a clue is the index of the last change that has it, and `next_with_clue` leads
 * from there to the others. */
void clues_prepare(struct follower *follower) {
    const struct renaming *renaming = follower->renaming;
    struct range *lengths = &follower->clue_lengths;
    *lengths = (struct range){SIZE_MAX, 0};
    for (size_t i = 0; i < renaming->changes.len; i++) {
        const struct change *change = renaming->changes.items[i];
        VEC_PUSH(&follower->next_with_clue, NO_INDEX);
        if (change->refusal || !char_in(change->symbol->sigil, "@$"))
            continue;
        struct str clue = clue_of(change->symbol->name);
        const size_t *last = map_get(&follower->clues, clue);
        follower->next_with_clue.items[i] = last ? *last : NO_INDEX;
        *map_put(&follower->clues, clue) = i;
        *lengths = (struct range){MIN(lengths->start, clue.len), MAX(lengths->end, clue.len + 1)};
    }
}

static bool is_alphanumeric(char c) {
    return char_is(c, CHAR_LETTER | CHAR_DIGIT);
}

static bool is_boundary(struct str word, size_t at) {
    return at == 0 || at == word.len || !is_alphanumeric(word.ptr[at - 1]) ||
           !is_alphanumeric(word.ptr[at]);
}

/* Moves `span` on to the next clue in `word`. Returns the index of the last change that has that
 * clue, or NO_INDEX at the end. A clue must not go on with a letter or a digit on either side, but
 * it may follow the `L` of a private label. */
static size_t next_clue(const struct follower *follower, struct str word, struct span *span) {
    struct range lengths = follower->clue_lengths;
    for (; word.len - span->start >= MAX(lengths.start, 1); span->end = ++span->start) {
        size_t start = span->start;
        if (!is_boundary(word, start) &&
            !(word.ptr[start - 1] == 'L' && is_boundary(word, start - 1)))
            continue;
        for (span->end = MAX(span->end + 1, start + lengths.start);
             span->end <= word.len && span->end - start < lengths.end; span->end++) {
            const size_t *last = is_boundary(word, span->end)
                                     ? map_get(&follower->clues, str_at(word, *span))
                                     : NULL;
            if (last)
                return *last;
        }
    }
    return NO_INDEX;
}

bool clues_are_in(struct follower *follower, struct str word) {
    return next_clue(follower, word, &(struct span){0, 0}) != NO_INDEX ||
           map_get(&follower->clues, clue_of(word));
}

/* The chain of a clue is cut as it is walked, so that no change is visited twice. */
void clues_refuse(struct follower *follower, struct str word, const char *why) {
    struct span span = {0, 0};
    for (size_t i; follower->line.is_live && (i = next_clue(follower, word, &span)) != NO_INDEX;) {
        while (i != NO_INDEX) {
            follower_refuse(follower, follower->renaming->changes.items[i]->symbol, why);
            size_t *next = &follower->next_with_clue.items[i];
            i = *next;
            *next = NO_INDEX;
        }
    }
}

void clues_refuse_endings(struct follower *follower) {
    struct renaming *renaming = follower->renaming;
    for (size_t i = 0; follower->endings.entries.len > 0 && i < renaming->changes.len; i++) {
        const struct change *change = renaming->changes.items[i];
        struct str name = change->symbol->name;
        struct str new = change->new_name;
        for (size_t len = 1; change->symbol->sigil == '@' && len < name.len; len++) {
            struct str ending = str_from(name, name.len - len);
            const size_t *line = map_get(&follower->endings, ending);
            if (line && !str_equal(ending, str_from(new, new.len - MIN(len, new.len))))
                renaming_refuse(renaming, change->symbol,
                                "the check on line %zu may have only the end of its name", *line);
        }
    }
}
