#include "llgrep/input/packed.h"

#define MAGIC(bytes)                                                                               \
    { bytes, sizeof(bytes) - 1 }

#define BITCODE "LLVM bitcode", DISASSEMBLER " -o - FILE", DISASSEMBLER, "-z"
#define COMPRESSED(method, program) "compressed with " method, program " -dc FILE", program, "-z"
#define EMBEDDED(section)                                                                          \
    .command = "llvm-objcopy --dump-section " section "=- FILE /dev/null | llvm-dis"
#define MACH_O "a Mach-O object file", EMBEDDED("__LLVM,__bitcode")
#define ARCHIVE "an archive", .command = "llvm-ar p FILE MEMBER"
#define OBJECT(kind) kind, .command = "strings FILE"

/* Text can start with `BZh` too. In bzip2, a digit follows, and then the magic of a block. */
static bool is_bzip2(struct str bytes) {
    struct str block = str_from(bytes, MIN(bytes.len, strlen("BZh9")));
    return str_starts(block, "1AY&SY") || str_starts(block, "\x17rE8P");
}

/* Each of these headers has a zero in its first 32 bytes, and plain text has none. */
static bool has_binary_header(struct str bytes) {
    return str_has_char(str_upto(bytes, MIN(bytes.len, 32)), '\0');
}

/* COFF has no magic. It starts with the number of a machine, and bytes 16 and 17 give the size of
 * an optional header, which is 0 in an object file. No text has two zeros there, even in UTF-16. */
static bool is_coff(struct str bytes) {
    static const unsigned short machines[] = {0x014c, 0x0166, 0x01c0, 0x01c2, 0x01c4,
                                              0x01f0, 0x0200, 0x5032, 0x5064, 0x6264,
                                              0x8664, 0xa641, 0xa64e, 0xaa64};
    if (bytes.len < 20 || bytes.ptr[16] != '\0' || bytes.ptr[17] != '\0')
        return false;
    for (size_t i = 0; i < COUNT_OF(machines); i++)
        if (machines[i] == (unsigned char)bytes.ptr[0] + 256 * (unsigned char)bytes.ptr[1])
            return true;
    return false;
}

/* A tar file starts with the name of its first member, which is padded with zeros. */
static bool is_tar(struct str bytes) {
    return bytes.len >= 512 && bytes.ptr[256] == '\0' && str_starts(str_from(bytes, 257), "ustar");
}

static const struct {
    struct str magic; /* Such a file starts with these bytes. */
    struct packed_format format;
    bool (*confirms)(struct str bytes); /* A further test, for a magic that text can have. */
} formats[] = {
    {MAGIC("BC\xc0\xde"), {BITCODE}, NULL},
    {MAGIC("\xde\xc0\x17\x0b"), {BITCODE}, NULL},
    {MAGIC("ML\xefR"), {"MLIR bytecode", "mlir-opt FILE", .option = "--pre=mlir-opt"}, NULL},

    {MAGIC("\x1f\x8b"), {COMPRESSED("gzip", "gzip")}, NULL},
    {MAGIC("\x1f\x9d"), {COMPRESSED("compress", "gzip")}, NULL},
    {MAGIC("\xfd\x37zXZ\0"), {COMPRESSED("xz", "xz")}, NULL},
    {MAGIC("\x5d\0\0"), {COMPRESSED("lzma", "xz")}, NULL},
    {MAGIC("\x28\xb5\x2f\xfd"), {COMPRESSED("zstd", "zstd")}, NULL},
    {MAGIC("\x50\x2a\x4d\x18"), {COMPRESSED("zstd", "zstd")}, NULL},
    {MAGIC("BZh"), {COMPRESSED("bzip2", "bzip2")}, is_bzip2},
    {MAGIC("\x04\x22\x4d\x18"), {COMPRESSED("lz4", "lz4")}, NULL},
    {MAGIC("\x02\x21\x4c\x18"), {COMPRESSED("lz4", "lz4")}, NULL},
    {MAGIC("LZIP\x01"), {COMPRESSED("lzip", "lzip")}, NULL},
    {MAGIC("\x89LZO\0"), {COMPRESSED("lzop", "lzop")}, NULL},

    {MAGIC("PK\x03\x04"), {"a zip archive", .command = "unzip -p FILE"}, NULL},
    {MAGIC("7z\xbc\xaf\x27\x1c"), {"a 7z archive", .command = "7z x -so FILE"}, NULL},
    {MAGIC("!<arch>\n"), {ARCHIVE}, NULL},
    {MAGIC("!<thin>\n"), {ARCHIVE}, NULL},
    {MAGIC("<bigaf>\n"), {ARCHIVE}, NULL},
    {MAGIC("\x5a\x4c\x81\x99\x83\x88\x6e\x15"), {ARCHIVE}, NULL}, /* `!<arch>` in EBCDIC */
    {MAGIC(""), {"a tar archive", .command = "tar -xOf FILE"}, is_tar},

    {MAGIC("\177ELF"), {"an ELF object file", EMBEDDED(".llvmbc")}, NULL},
    {MAGIC("\xce\xfa\xed\xfe"), {MACH_O}, NULL},
    {MAGIC("\xcf\xfa\xed\xfe"), {MACH_O}, NULL},
    {MAGIC("\xfe\xed\xfa\xce"), {MACH_O}, NULL},
    {MAGIC("\xfe\xed\xfa\xcf"), {MACH_O}, NULL},
    {MAGIC("\xca\xfe\xba"), {OBJECT("a universal Mach-O file or a Java class")}, has_binary_header},
    {MAGIC("\0asm"), {"a WebAssembly object file", EMBEDDED(".llvmbc")}, NULL},
    {MAGIC(""), {"a COFF object file", EMBEDDED(".llvmbc")}, is_coff},
    {MAGIC("\0\0\xff\xff"), {"a COFF object file", EMBEDDED(".llvmbc")}, NULL},
    {MAGIC("MZ"), {OBJECT("a Windows program or library")}, has_binary_header},
    {MAGIC("\x01\xdf"), {OBJECT("an XCOFF object file")}, has_binary_header},
    {MAGIC("\x01\xf7"), {OBJECT("an XCOFF object file")}, has_binary_header},
    {MAGIC("\x03\xf0\0"), {OBJECT("a GOFF object file")}, NULL},
    {MAGIC("\x03\x02\x23\x07"), {"a SPIR-V module", .command = "spirv-dis FILE"}, NULL},
    {MAGIC("\x07\x23\x02\x03"), {"a SPIR-V module", .command = "spirv-dis FILE"}, NULL},
    {MAGIC("DXBC"), {OBJECT("a DirectX container")}, has_binary_header},
    {MAGIC("\x50\xed\x55\xba"), {OBJECT("a CUDA fat binary")}, NULL},
    {MAGIC("\x10\xff\x10\xad"), {OBJECT("an offloading binary")}, NULL},
    {MAGIC("__CLANG_OFFLOAD_BUNDLE__"), {OBJECT("an offloading bundle")}, has_binary_header},
    {MAGIC("CCOB"), {OBJECT("a compressed offloading bundle")}, has_binary_header},
    {MAGIC("CPCH"), {OBJECT("a precompiled header or module")}, has_binary_header},
};

const struct packed_format *packed_format_of(struct str bytes) {
    /* Nearly every test starts with a comment, and so is spared the table. */
    if (bytes.len == 0 || bytes.ptr[0] == ';' || bytes.ptr[0] == '#' || str_starts(bytes, "//"))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        struct str magic = formats[i].magic;
        if (magic.len > 0 && magic.ptr[0] != bytes.ptr[0])
            continue;
        if (str_equal(str_upto(bytes, MIN(bytes.len, magic.len)), magic) &&
            (!formats[i].confirms || formats[i].confirms(bytes)))
            return &formats[i].format;
    }
    return NULL;
}

bool packed_is_stub(struct str bytes) {
    enum {
        LONGEST_MAGIC = 10 /* bzip2 needs the most bytes to be recognised. */
    };
    for (size_t i = 0; i < COUNT_OF(formats) && bytes.len < LONGEST_MAGIC; i++) {
        size_t len = MIN(bytes.len, formats[i].magic.len);
        if (formats[i].format.program &&
            str_equal(str_upto(bytes, len), str_upto(formats[i].magic, len)))
            return true;
    }
    return false;
}
