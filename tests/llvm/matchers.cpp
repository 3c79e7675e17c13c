// Usage: matchers FOLDER FILE...
// Prints each file that LLVM accepts into FOLDER, as LLVM writes it. Then it prints a line for each
// pattern and file: the pattern, the file's name and how many instructions LLVM's own matchers
// take.
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ModuleSummaryIndex.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

using Number = const APInt &;
using Test = std::function<bool(Instruction &)>;

struct Case {
    std::string pattern;
    Test test;
};

// An operand of the commutative instruction is a constant for which `holds` is true.
Test with_constant(unsigned opcode, bool (*holds)(Number)) {
    return [=](Instruction &inst) {
        return inst.getOpcode() == opcode && any_of(inst.operands(), [=](Value *operand) {
                   const APInt *c;
                   return match(operand, m_APInt(c)) && holds(*c);
               });
    };
}

Case on_pair(const char *condition, bool (*holds)(Number, Number)) {
    return {std::string("select _, C1, C2 WHERE ") + condition, [=](Instruction &inst) {
                const APInt *a, *b;
                return match(&inst, m_Select(m_Value(), m_APInt(a), m_APInt(b))) && holds(*a, *b);
            }};
}

#define PAIR(condition, expression)                                                                \
    on_pair(condition,                                                                             \
            []([[maybe_unused]] Number a, [[maybe_unused]] Number b) { return expression; })
#define MATCH(pattern, expression)                                                                 \
    Case {                                                                                         \
        pattern, [](Instruction &inst) {                                                           \
            [[maybe_unused]] Value *x, *y;                                                         \
            [[maybe_unused]] const APInt *c, *d;                                                   \
            return expression;                                                                     \
        }                                                                                          \
    }

unsigned width(Value *value) {
    return value->getType()->getScalarSizeInBits();
}

const Case cases[] = {
    {"and _, C WHERE pow2(C + 1)",
     with_constant(Instruction::And, [](Number c) { return (c + 1).isPowerOf2(); })},
    {"mul _, C WHERE pow2(-C)",
     with_constant(Instruction::Mul, [](Number c) { return c.isNegatedPowerOf2(); })},
    {"xor _, C WHERE C == 1 << (width(C) - 1)",
     with_constant(Instruction::Xor, [](Number c) { return c.isSignMask(); })},
    {"and _, C WHERE C == (1 << (width(C) - 1)) - 1",
     with_constant(Instruction::And, [](Number c) { return c.isMaxSignedValue(); })},
    {"or _, C WHERE C && ctpop(C) + ctlz(C) + cttz(C) == width(C)",
     with_constant(Instruction::Or, [](Number c) { return c.isShiftedMask(); })},
    {"add _, C WHERE C s< -1 || C u> 300 && C s<= 1000",
     with_constant(Instruction::Add,
                   [](Number c) { return c.slt(-1) || (c.ugt(300) && c.sle(1000)); })},
    MATCH("ashr %x, C WHERE C == width(%x) - 1",
          match(&inst, m_AShr(m_Value(x), m_APInt(c))) && *c == width(x) - 1),
    MATCH("shl %x, C WHERE C u>= width(%x)",
          match(&inst, m_Shl(m_Value(x), m_APInt(c))) && c->uge(width(x))),
    MATCH("lshr (shl _, C1), C2 WHERE C1 u< C2",
          match(&inst, m_LShr(m_Shl(m_Value(), m_APInt(c)), m_APInt(d))) && c->ult(*d)),
    MATCH("%r = zext %x WHERE width(%r) == 2 * width(%x)",
          match(&inst, m_ZExt(m_Value(x))) && width(&inst) == 2 * width(x)),
    MATCH("%r = select WHERE width(%r) u>= 32", isa<SelectInst>(inst) && width(&inst) >= 32),
    MATCH("%r = load WHERE width(%r) == 64", isa<LoadInst>(inst) && width(&inst) == 64),
    MATCH("%r = add WHERE uses(%r) u> 1",
          match(&inst, m_Add(m_Value(), m_Value())) && inst.hasNUsesOrMore(2)),
    MATCH("sub %x, _ WHERE uses(%x) == 2",
          match(&inst, m_Sub(m_Value(x), m_Value())) && !isa<Constant>(x) && x->hasNUses(2)),
    MATCH("sub %x, %y WHERE %x != %y", match(&inst, m_Sub(m_Value(x), m_Value(y))) && x != y),

    PAIR("C1 == C2", a == b),
    PAIR("C1 u<= C2", a.ule(b)),
    PAIR("C1 s> C2", a.sgt(b)),
    PAIR("C1 + C2 u< C1", (a + b).ult(a)),
    PAIR("C1 - C2 s>= 0", (a - b).isNonNegative()),
    PAIR("ctpop(C1 * C2) & 1", (a * b).popcount() % 2 == 1),
    PAIR("ctpop(C1 / C2) & 1", !b.isZero() && a.sdiv(b).popcount() % 2 == 1),
    PAIR("!(ctpop(C1 u/ C2) & 1)", !b.isZero() && a.udiv(b).popcount() % 2 == 0),
    PAIR("ctpop(C1 % C2) & 1", !b.isZero() && a.srem(b).popcount() % 2 == 1),
    PAIR("ctpop(C1 u% C2) & 1", !b.isZero() && a.urem(b).popcount() % 2 == 1),
    PAIR("ctpop(C1 << C2) & 1", a.shl(b).popcount() % 2 == 1),
    PAIR("ctpop(C1 >> C2) & 1", a.ashr(b).popcount() % 2 == 1),
    PAIR("ctpop(C1 u>> C2) & 1", a.lshr(b).popcount() % 2 == 1),
    PAIR("(C1 & ~C2 | C1 ^ 1) u> C2", ((a & ~b) | (a ^ 1)).ugt(b)),
    PAIR("ctlz(C1) u< cttz(C2)", a.countl_zero() < b.countr_zero()),

    MATCH("add NOT nsw", match(&inst, m_Add(m_Value(), m_Value())) && !inst.hasNoSignedWrap()),
    MATCH("icmp NOT eq|ne", isa<ICmpInst>(inst) && !cast<ICmpInst>(inst).isEquality()),
    MATCH("load NOT volatile", isa<LoadInst>(inst) && !inst.isVolatile()),
    MATCH("call NOT !dbg", isa<CallInst>(inst) && !inst.getDebugLoc()),
    MATCH("store _, NOT (alloca)", isa<StoreInst>(inst) && !isa<AllocaInst>(inst.getOperand(1))),
    MATCH("shl _, NOT C", match(&inst, m_Shl(m_Value(), m_Unless(m_APInt(c))))),
    MATCH("sub %x, NOT %x", match(&inst, m_Sub(m_Value(x), m_Unless(m_Deferred(x))))),
    MATCH("and (zext|sext _), NOT C",
          match(&inst, m_c_And(m_ZExtOrSExt(m_Value()), m_Unless(m_APInt(c))))),
    MATCH("trunc NOT (lshr|ashr)", match(&inst, m_Trunc(m_Unless(m_Shr(m_Value(), m_Value()))))),
};

} // namespace

int main(int argc, char **argv) {
    for (int i = 2; i < argc; i++) {
        LLVMContext context;
        SMDiagnostic problem;
        std::unique_ptr<Module> module;
        // The usual entry points run the verifier, which may end the program.
        if (!(module = parseAssemblyFileWithIndexNoUpgradeDebugInfo(
                           argv[i], problem, context, nullptr,
                           [](StringRef, StringRef) { return std::nullopt; })
                           .Mod))
            continue;
        std::error_code error;
        raw_fd_ostream copy(std::string(argv[1]) + "/" + std::to_string(i) + ".ll", error);
        module->print(copy, nullptr);
        for (const Case &one : cases) {
            size_t count = 0;
            for (Function &function : *module)
                count += count_if(instructions(function), one.test);
            outs() << one.pattern << '\t' << i << ".ll\t" << count << '\n';
        }
    }
}
