#include "llgrep/input/packed.h"

#define MAGIC(bytes)                                                                               \
    { bytes, sizeof(bytes) - 1 }

static const struct packed_format formats[] = {
    {MAGIC("BC\xc0\xde"), "LLVM bitcode", "llvm-dis -o - FILE"},
    {MAGIC("\xde\xc0\x17\x0b"), "LLVM bitcode", "llvm-dis -o - FILE"},
    {MAGIC("\x1f\x8b"), "compressed with gzip", "gzip -dc FILE"},
    {MAGIC("\x1f\x9d"), "compressed with compress", "gzip -dc FILE"},
    {MAGIC("\xfd\x37zXZ\0"), "compressed with xz", "xz -dc FILE"},
    {MAGIC("\x5d\0\0"), "compressed with lzma", "xz -dc FILE"},
    {MAGIC("\x28\xb5\x2f\xfd"), "compressed with zstd", "zstd -dc FILE"},
    {MAGIC("\x50\x2a\x4d\x18"), "compressed with zstd", "zstd -dc FILE"},
    {MAGIC("BZh"), "compressed with bzip2", "bzip2 -dc FILE"},
    {MAGIC("\x04\x22\x4d\x18"), "compressed with lz4", "lz4 -dc FILE"},
    {MAGIC("\x02\x21\x4c\x18"), "compressed with lz4", "lz4 -dc FILE"},
    {MAGIC("LZIP\x01"), "compressed with lzip", "lzip -dc FILE"},
    {MAGIC("\x89LZO\0"), "compressed with lzop", "lzop -dc FILE"},
    {MAGIC("PK\x03\x04"), "a zip archive", "unzip -p FILE"},
    {MAGIC("7z\xbc\xaf\x27\x1c"), "a 7z archive", "7z x -so FILE"},
};

/* bzip2's magic is three letters, so the magic of its first block must follow the level. */
static bool is_false_alarm(struct str bytes) {
    return str_take(&bytes, "BZh") &&
           (bytes.len == 0 || !(str_starts(str_from(bytes, 1), "1AY&SY") ||
                                str_starts(str_from(bytes, 1), "\x17rE8P")));
}

const struct packed_format *packed_format_of(struct str bytes) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        struct str magic = formats[i].magic;
        if (bytes.len >= magic.len && bytes.ptr[0] == magic.ptr[0] &&
            str_equal(str_upto(bytes, magic.len), magic))
            return is_false_alarm(bytes) ? NULL : &formats[i];
    }
    return NULL;
}
