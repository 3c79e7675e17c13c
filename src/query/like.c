#include "llgrep/query/like.h"

#include "llgrep/query/like/print.h"

struct like_result like_to_query(struct buf *query, struct str text) {
    struct example *example = example_read(text);
    struct like_result result = {example->error};
    struct example_part whole = part_whole(example);
    if (!result.error)
        part_print(query, example, &whole, CONSTANTS_KEPT);
    example_free(example);
    return result;
}
