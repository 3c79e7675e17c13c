#include "llgrep/edit/delete/deleter.h"

size_t deleter_thing_at(const struct deleter *deleter, size_t offset) {
    size_t count = VEC_COUNT_BELOW(&deleter->things, span.start, offset + 1);
    return count > 0 && span_holds(deleter->things.items[count - 1].span, offset) ? count - 1
                                                                                  : NO_INDEX;
}

void deleter_add_need(struct deleter *deleter, size_t index, struct reason reason) {
    size_t user = deleter_thing_at(deleter, reason.offset);
    struct thing *thing = &deleter->things.items[index];
    if (thing->stays.what || user == index)
        return;
    if (user == NO_INDEX)
        thing->stays = reason;
    else
        VEC_PUSH(&deleter->needs, (struct need){user, index, reason});
}
