#include "llgrep/query/like/part.h"

struct example_part part_whole(const struct example *example) {
    struct example_part part = {.root = example->root};
    for (size_t i = 0; i < example->member_count; i++)
        part.has[i] = true;
    return part;
}

struct example_part part_of_one(size_t member) {
    struct example_part part = {.root = member};
    part.has[member] = true;
    return part;
}

bool part_contains(const struct example_part *part, const struct example_part *other) {
    for (size_t i = 0; i < MOST_MEMBERS; i++)
        if (other->has[i] && !part->has[i])
            return false;
    return true;
}

static void add_with(example_part_vec *parts, struct example_part part, size_t member,
                     size_t root) {
    part.has[member] = true;
    part.root = root;
    for (size_t i = 0; i < parts->len; i++)
        if (memcmp(parts->items[i].has, part.has, sizeof part.has) == 0)
            return;
    VEC_PUSH(parts, part);
}

void part_add_larger(example_part_vec *parts, struct example *example,
                     const struct example_part *part) {
    for (size_t user = example->member_count; user-- > 0;) {
        const struct instruction *instruction = example->members[user];
        for (size_t i = 0; i < instruction->operand_count; i++) {
            const struct operand *operand = &instruction->operands[i];
            size_t used = example_keeps(instruction, operand) ? example_definition(example, operand)
                                                              : NO_INDEX;
            if (used != NO_INDEX && part->has[user] && !part->has[used])
                add_with(parts, *part, used, part->root);
            else if (used == part->root && !part->has[user])
                add_with(parts, *part, user, user);
        }
    }
}
