#include "llgrep/lang/mlir/upstream.h"

bool mlir_makes_constant(struct str operation) {
    struct str part;
    str_take_field(&operation, '.', &part); /* This skips the dialect. */
    while (str_take_field(&operation, '.', &part))
        if (str_is_among(part, "constant const Constant Const"))
            return true;
    return false;
}

/* These have the trait `IsCommutative`. The masked operations of `arm_sve` have it too, but their
 * first operand is the mask. */
bool mlir_commutes(struct str operation) {
    static const struct {
        const char *dialect, *names;
    } commuting[] = {
        {"arith.", "addf addi addui_extended andi maximumf maxnumf maxsi maxui minimumf minnumf "
                   "minsi minui mulf muli mulsi_extended mului_extended ori xori"},
        {"index.", "add and maxs maxu mins minu mul or xor"},
        {"llvm.", "add mul"},
        {"shape.", "add any assuming_all broadcast cstr_broadcastable cstr_eq is_broadcastable max "
                   "meet min mul shape_eq"},
        {"smt.", "int.add int.mul"},
        {"spirv.", "BitwiseAnd BitwiseOr BitwiseXor FAdd FMul FOrdEqual FOrdNotEqual FUnordEqual "
                   "FUnordNotEqual IAdd IAddCarry IEqual IMul INotEqual LogicalAnd LogicalEqual "
                   "LogicalNotEqual LogicalOr Ordered SDot SMulExtended UDot UMulExtended "
                   "Unordered"},
        {"tosa.", "add bitwise_and bitwise_or bitwise_xor equal logical_and logical_or logical_xor "
                  "maximum minimum"},
        /* These lack the trait, and commute as their counterparts in IR do. */
        {"llvm.", "and or xor fadd fmul"},
    };
    for (size_t i = 0; i < COUNT_OF(commuting); i++) {
        struct str name = operation;
        if (str_take(&name, commuting[i].dialect) && str_is_among(name, commuting[i].names))
            return true;
    }
    return false;
}

const char *mlir_predicates(struct str operation) {
    if (!str_contains(operation, "cmp"))
        return NULL;
    if (str_is_among(operation, "arith.cmpi llvm.icmp index.cmp"))
        return "eq ne slt sle sgt sge ult ule ugt uge";
    if (str_is_among(operation, "arith.cmpf llvm.fcmp"))
        return "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true";
    if (str_is(operation, "smt.bv.cmp"))
        return "slt sle sgt sge ult ule ugt uge";
    if (str_is(operation, "smt.int.cmp"))
        return "lt le gt ge";
    return str_is(operation, "emitc.cmp") ? "eq ne lt le gt ge three_way" : NULL;
}
