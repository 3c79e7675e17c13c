/* The input is a series of edits to files and of damage to their table. After each, whatever the
 * table still says of a file as it is now is true. */
#include "fuzz.h"

#include "llgrep/index/table.h"

enum {
    FILES = 4
};

struct world {
    struct str texts[FILES];
    struct stamp stamps[FILES];
    struct buf stored;
};

static struct summariser summariser;

/* Does what a search does: it trusts the records that are sound, and stores the table again. */
static void search(struct world *world) {
    struct table table = table_parse(buf_str(&world->stored));
    struct table_builder builder = {0};
    for (size_t i = 0; i < FILES; i++) {
        struct summary truth = summary_make(&summariser, world->texts[i]);
        struct summary known;
        size_t found;
        if (table_find(&table, &world->stamps[i], &found) && table_summary(&table, found, &known) &&
            memcmp(&table.records[found].stamp, &world->stamps[i], sizeof(struct stamp)) == 0)
            REQUIRE(known.escapes == truth.escapes && str_equal(known.filter, truth.filter));
        table_add(&builder, &world->stamps[i], &truth, 0);
    }
    world->stored.len = 0;
    table_print(&world->stored, &builder);
    REQUIRE(table_parse(buf_str(&world->stored)).count == FILES);
    table_builder_free(&builder);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct world world = {0};
    for (size_t i = 0; i < FILES; i++) {
        world.texts[i] = str_of("");
        world.stamps[i].inode = FILES - i;
    }
    search(&world);
    struct str rest = fuzz_text(data, size);
    for (struct str line; str_take_field(&rest, '\n', &line) && line.len >= 4;) {
        size_t file = (uint8_t)line.ptr[0] % FILES;
        size_t place = ((uint8_t)line.ptr[1] * 256U + (uint8_t)line.ptr[2]) % world.stored.len;
        world.texts[file] = line;
        world.stamps[file].changed++;
        if (line.ptr[3] == '\0')
            world.stored.len = place;
        else
            world.stored.ptr[place] = line.ptr[3];
        search(&world);
    }
    buf_free(&world.stored);
    return 0;
}
