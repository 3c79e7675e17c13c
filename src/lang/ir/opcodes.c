#include "llgrep/lang/ir/opcodes.h"

#include <pthread.h>

#define WRAPS "nuw nsw"
#define FAST "fast " FAST_MATH_FLAGS
#define MEMORY "volatile elementwise align " ORDERINGS
#define UPDATES                                                                                    \
    "xchg add sub and nand or xor max min umax umin fadd fsub fmax fmin fmaximum fminimum "        \
    "fmaximumnum fminimumnum uinc_wrap udec_wrap usub_cond usub_sat"
#define UNWINDING "within from unwind to caller"
#define JUMPS (OPCODE_ENDS_BLOCK | OPCODE_NO_RESULT)

const struct opcode opcodes[] = {
    {"add", SHAPE_ONE_TYPE, 2, OPCODE_COMMUTES | OPCODE_COMMON, WRAPS},
    {"addrspacecast", SHAPE_CAST, 1, 0, "nonnull"},
    {"alloca", SHAPE_TYPED, 1, OPCODE_COMMON, "inalloca swifterror align addrspace"},
    {"and", SHAPE_ONE_TYPE, 2, OPCODE_COMMUTES | OPCODE_COMMON, ""},
    {"ashr", SHAPE_ONE_TYPE, 2, 0, "exact"},
    {"atomicrmw", SHAPE_LIST, 2, 0, MEMORY " " UPDATES},
    {"bitcast", SHAPE_CAST, 1, OPCODE_COMMON, ""},
    {"bitextract", SHAPE_TYPED, 2, 0, ""},
    {"bitinsert", SHAPE_LIST, 3, 0, ""},
    {"br", SHAPE_LIST, 3, JUMPS | OPCODE_COMMON, ""},
    {"call", SHAPE_CALL, ANY_NUMBER, OPCODE_COMMON, NULL},
    {"callbr", SHAPE_CALL, ANY_NUMBER, OPCODE_ENDS_BLOCK | OPCODE_HAS_CASES, NULL},
    {"catchendpad", SHAPE_LIST, 1, JUMPS, UNWINDING},
    {"catchpad", SHAPE_LIST, ANY_NUMBER, OPCODE_HAS_CASES, UNWINDING},
    {"catchret", SHAPE_LIST, 2, JUMPS, UNWINDING},
    {"catchswitch", SHAPE_LIST, ANY_NUMBER, OPCODE_ENDS_BLOCK | OPCODE_HAS_CASES, UNWINDING},
    {"cleanupendpad", SHAPE_LIST, 2, JUMPS, UNWINDING},
    {"cleanuppad", SHAPE_LIST, ANY_NUMBER, OPCODE_HAS_CASES, UNWINDING},
    {"cleanupret", SHAPE_LIST, 2, JUMPS, UNWINDING},
    {"cmpxchg", SHAPE_LIST, 3, 0, MEMORY " weak"},
    {"extractelement", SHAPE_LIST, 2, 0, ""},
    {"extractvalue", SHAPE_LIST, ANY_NUMBER, 0, ""},
    {"fadd", SHAPE_ONE_TYPE, 2, OPCODE_COMMUTES, FAST},
    {"fcmp", SHAPE_ONE_TYPE, 2, OPCODE_COMPARES,
     FAST " false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true"},
    {"fdiv", SHAPE_ONE_TYPE, 2, 0, FAST},
    {"fence", SHAPE_LIST, 0, OPCODE_NO_RESULT, ORDERINGS},
    {"fmul", SHAPE_ONE_TYPE, 2, OPCODE_COMMUTES, FAST},
    {"fneg", SHAPE_LIST, 1, 0, FAST},
    {"fpext", SHAPE_CAST, 1, 0, FAST},
    {"fptosi", SHAPE_CAST, 1, 0, ""},
    {"fptoui", SHAPE_CAST, 1, 0, ""},
    {"fptrunc", SHAPE_CAST, 1, 0, FAST},
    {"freeze", SHAPE_LIST, 1, 0, ""},
    {"frem", SHAPE_ONE_TYPE, 2, 0, FAST},
    {"fsub", SHAPE_ONE_TYPE, 2, 0, FAST},
    {"getelementptr", SHAPE_POINTEE, ANY_NUMBER, OPCODE_COMMON, "inbounds nusw nuw"},
    {"icmp", SHAPE_ONE_TYPE, 2, OPCODE_COMPARES | OPCODE_COMMON,
     "samesign eq ne ugt uge ult ule sgt sge slt sle"},
    {"indirectbr", SHAPE_LIST, ANY_NUMBER, JUMPS | OPCODE_HAS_CASES, ""},
    {"insertelement", SHAPE_LIST, 3, 0, ""},
    {"insertvalue", SHAPE_LIST, ANY_NUMBER, 0, ""},
    {"inttoptr", SHAPE_CAST, 1, 0, ""},
    {"invoke", SHAPE_CALL, ANY_NUMBER, OPCODE_ENDS_BLOCK, NULL},
    {"landingpad", SHAPE_TYPED, ANY_NUMBER, 0, "cleanup catch filter personality"},
    {"load", SHAPE_POINTEE, 1, OPCODE_COMMON, MEMORY " atomic"},
    {"lshr", SHAPE_ONE_TYPE, 2, 0, "exact"},
    {"mul", SHAPE_ONE_TYPE, 2, OPCODE_COMMUTES, WRAPS},
    {"or", SHAPE_ONE_TYPE, 2, OPCODE_COMMUTES | OPCODE_COMMON, "disjoint"},
    {"phi", SHAPE_PHI, ANY_NUMBER, 0, FAST},
    {"ptrtoaddr", SHAPE_CAST, 1, 0, ""},
    {"ptrtoint", SHAPE_CAST, 1, 0, ""},
    {"resume", SHAPE_LIST, 1, JUMPS, ""},
    {"ret", SHAPE_LIST, 1, JUMPS | OPCODE_COMMON, ""},
    {"sdiv", SHAPE_ONE_TYPE, 2, 0, "exact"},
    {"select", SHAPE_LIST, 3, 0, FAST},
    {"sext", SHAPE_CAST, 1, 0, ""},
    {"shl", SHAPE_ONE_TYPE, 2, 0, WRAPS},
    {"shufflevector", SHAPE_LIST, 3, 0, ""},
    {"sitofp", SHAPE_CAST, 1, 0, FAST},
    {"srem", SHAPE_ONE_TYPE, 2, 0, ""},
    {"store", SHAPE_LIST, 2, OPCODE_NO_RESULT | OPCODE_COMMON, MEMORY " atomic"},
    {"sub", SHAPE_ONE_TYPE, 2, OPCODE_COMMON, WRAPS},
    {"switch", SHAPE_LIST, ANY_NUMBER, JUMPS | OPCODE_HAS_CASES, ""},
    {"terminatepad", SHAPE_LIST, ANY_NUMBER, JUMPS | OPCODE_HAS_CASES, UNWINDING},
    {"trunc", SHAPE_CAST, 1, 0, WRAPS},
    {"udiv", SHAPE_ONE_TYPE, 2, 0, "exact"},
    {"uitofp", SHAPE_CAST, 1, 0, FAST " nneg"},
    {"unreachable", SHAPE_LIST, 0, JUMPS, ""},
    {"unwind", SHAPE_LIST, 0, JUMPS | OPCODE_COMMON, ""},
    {"urem", SHAPE_ONE_TYPE, 2, 0, ""},
    {"va_arg", SHAPE_CAST, 1, 0, ""},
    {"xor", SHAPE_ONE_TYPE, 2, OPCODE_COMMUTES, ""},
    {"zext", SHAPE_CAST, 1, 0, "nneg"},
};

const size_t opcode_count = COUNT_OF(opcodes);

/* Every word of a function is looked up, and most are no opcode. This table has each opcode at the
 * hash of its name, or at the next free place. */
static const struct opcode *by_hash[1024];

static size_t hash_of(struct str name) {
    size_t first = (unsigned char)name.ptr[0];
    size_t middle = (unsigned char)name.ptr[name.len / 2];
    size_t last = (unsigned char)name.ptr[name.len - 1];
    return (first * 131 + middle * 31 + last * 7 + name.len) % COUNT_OF(by_hash);
}

static void fill_table(void) {
    for (size_t i = 0; i < COUNT_OF(opcodes); i++) {
        size_t slot = hash_of(str_of(opcodes[i].name));
        while (by_hash[slot])
            slot = (slot + 1) % COUNT_OF(by_hash);
        by_hash[slot] = &opcodes[i];
    }
}

const struct opcode *opcode_named(struct str name) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_table);
    if (name.len == 0)
        return NULL;
    for (size_t slot = hash_of(name); by_hash[slot]; slot = (slot + 1) % COUNT_OF(by_hash))
        if (str_is(name, by_hash[slot]->name))
            return by_hash[slot];
    return NULL;
}

const struct opcode *opcode_or_header_named(struct str name) {
    static const struct opcode headers[] = {
        {"declare", SHAPE_CALL, ANY_NUMBER, OPCODE_IS_HEADER | OPCODE_COMMON, NULL},
        {"define", SHAPE_CALL, ANY_NUMBER, OPCODE_IS_HEADER | OPCODE_COMMON, NULL},
    };
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        if (str_is(name, headers[i].name))
            return &headers[i];
    return opcode_named(name);
}

struct str swapped_predicate(struct str word) {
    static const char *const pairs[][2] = {{"ugt", "ult"}, {"uge", "ule"}, {"sgt", "slt"},
                                           {"sge", "sle"}, {"ogt", "olt"}, {"oge", "ole"},
                                           {"gt", "lt"},   {"ge", "le"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (str_is(word, pairs[i][0]))
            return str_of(pairs[i][1]);
        if (str_is(word, pairs[i][1]))
            return str_of(pairs[i][0]);
    }
    return word;
}

bool intrinsic_commutes(struct str name) {
    struct str commuting =
        str_of("smax smin umax umin maxnum minnum maximum minimum maximumnum minimumnum fma "
               "fmuladd sadd.sat uadd.sat smul.fix umul.fix sadd.with.overflow uadd.with.overflow "
               "smul.with.overflow umul.with.overflow");
    if (!str_take(&name, "llvm."))
        return false;
    for (struct str stem; str_take_field(&commuting, ' ', &stem);)
        if (str_equal(stem, str_upto(name, MIN(stem.len, name.len))) &&
            (name.len == stem.len || name.ptr[stem.len] == '.'))
            return true;
    return false;
}
