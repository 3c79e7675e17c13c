/* Usage: same-instructions FILE
 * Compares each instruction's opcode, type and operands, as llgrep reads them, with what LLVM's
 * parser makes of the file. Prints each difference, and then how many instructions agreed and how
 * many functions LLVM has rewritten. The status is 1 after a difference, and 3 if LLVM rejects the
 * file. */
#include "llgrep/base/lines.h"
#include "llgrep/input/source.h"
#include "llgrep/lang/body.h"
#include "llgrep/lang/document.h"
#include "llgrep/lang/ir/constants.h"
#include "llgrep/lang/ir/types.h"
#include "llgrep/match/inst/parts.h"

#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <stdio.h>

typedef VEC(LLVMValueRef) value_vec;

struct comparison {
    const char *path;
    struct str text;
    struct body body;
    VEC(struct instruction *) ours;
    value_vec theirs;
    size_t agreed, differences, rewritten;
};

static struct str name_of(LLVMValueRef value) {
    size_t len;
    const char *name = LLVMGetValueName2(value, &len);
    return (struct str){name ? name : "", len};
}

/* LLVM's text for a type is used as a pattern, since it has `ptr` where old files have `i8*`. */
static bool same_type(struct lexemes ours, LLVMTypeRef theirs) {
    char *printed = LLVMPrintTypeToString(theirs);
    struct str text = str_of(printed);
    lexeme_vec lexemes = {0};
    struct arena arena = {0};
    lexemes_read(&lexemes, text, (struct span){0, text.len}, LEXICON_IR, &arena);
    struct lexemes all = lexemes_of(&lexemes);
    bool same = lexemes_count(ours) > 0 && type_matches(lexemes_take(&all, type_length(all)), ours);
    /* LLVM forgets the numbers of types, names for types that are no structures, and x86_mmx. */
    for (; ours.first < ours.end && !same; ours.first++)
        same = lexeme_is(ours.first, "x86_mmx") ||
               (ours.first->sigil == '%' && (ours.first->numbered || !str_has_char(text, '%')));
    arena_free(&arena);
    free(lexemes.items);
    LLVMDisposeMessage(printed);
    return same;
}

static bool same_number(const struct operand *ours, LLVMValueRef theirs) {
    struct scalar scalar;
    if (!scalar_of(ours->type, ours->value, &scalar))
        return lexemes_count(ours->value) > 1; /* an expression that LLVM has folded */
    if (lexemes_are(ours->type, "double") && str_starts(scalar.text, "0x") &&
        scalar.text.len > strlen("0x0000000000000000"))
        return true; /* LLVM reads it as 0, and llgrep as the text that it is */
    char *printed = LLVMPrintValueToString(theirs);
    struct str number = str_of(strrchr(printed, ' ') + 1);
    str_drop(&number, ")");
    bool same = str_is(number, "zeroinitializer") ? scalar_matches(str_of("0"), &scalar)
                                                  : scalar_matches(number, &scalar);
    LLVMDisposeMessage(printed);
    return same;
}

static bool same_value(struct comparison *comparison, const struct operand *ours,
                       LLVMValueRef theirs) {
    const struct lexeme *first = lexemes_peek(ours->value, 0);
    if (lexemes_are(ours->type, "metadata"))
        return LLVMGetValueKind(theirs) == LLVMMetadataAsValueValueKind;
    const struct definition *definition = body_definition(&comparison->body, ours);
    if (LLVMIsAInstruction(theirs)) {
        for (size_t i = 0; definition && i < comparison->ours.len; i++)
            if (comparison->ours.items[i] == definition->instruction)
                return comparison->theirs.items[i] == theirs;
        return false;
    }
    if (LLVMIsAArgument(theirs) || LLVMIsABasicBlock(theirs))
        return first->sigil == '%' && !definition &&
               (first->numbered || str_equal(first->name, name_of(theirs)));
    if (first->sigil == '@')
        return LLVMIsAGlobalValue(theirs) && (first->numbered || str_starts(first->name, "llvm.") ||
                                              str_equal(first->name, name_of(theirs)));
    if (LLVMIsAConstantInt(theirs) || LLVMIsAConstantFP(theirs))
        return same_number(ours, theirs);
    if (lexemes_are(ours->value, "undef") || lexemes_are(ours->value, "poison"))
        return LLVMIsUndef(theirs) && LLVMIsPoison(theirs) == lexeme_is(first, "poison");
    return first->sigil != '%' && (LLVMIsAConstant(theirs) || LLVMIsAInlineAsm(theirs));
}

static void add_operands(value_vec *out, LLVMValueRef instruction, int first, int end) {
    for (int i = first; i < end; i++)
        VEC_PUSH(out, LLVMGetOperand(instruction, (unsigned)i));
}

/* Lists the operands in the order that IR writes them. NULL is one that LLVM keeps elsewhere. */
static void list_operands(value_vec *out, LLVMValueRef instruction) {
    int count = LLVMGetNumOperands(instruction);
    LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    if (opcode == LLVMCall || opcode == LLVMInvoke || opcode == LLVMCallBr ||
        opcode == LLVMCatchPad || opcode == LLVMCleanupPad) {
        add_operands(out, instruction, count - 1, count);
        add_operands(out, instruction, 0, count - 1);
    } else if (opcode == LLVMBr && count == 3) {
        VEC_PUSH(out, LLVMGetCondition(instruction));
        for (unsigned i = 0; i < 2; i++)
            VEC_PUSH(out, LLVMBasicBlockAsValue(LLVMGetSuccessor(instruction, i)));
    } else if (opcode == LLVMSwitch) {
        add_operands(out, instruction, 0, 2);
        for (unsigned i = 1; i < LLVMGetNumSuccessors(instruction); i++) {
            VEC_PUSH(out, LLVMGetSwitchCaseValue(instruction, i));
            VEC_PUSH(out, LLVMBasicBlockAsValue(LLVMGetSuccessor(instruction, i)));
        }
    } else if (opcode == LLVMCatchSwitch && LLVMGetUnwindDest(instruction)) {
        add_operands(out, instruction, 0, 1);
        add_operands(out, instruction, 2, count);
        add_operands(out, instruction, 1, 2);
    } else {
        add_operands(out, instruction, 0, count);
    }
    unsigned others = opcode == LLVMShuffleVector ? 1 : 0;
    if (opcode == LLVMExtractValue || opcode == LLVMInsertValue)
        others = LLVMGetNumIndices(instruction);
    while (others-- > 0)
        VEC_PUSH(out, NULL);
}

static bool same_operands(struct comparison *comparison, const struct instruction *ours,
                          LLVMValueRef theirs) {
    value_vec operands = {0};
    list_operands(&operands, theirs);
    if (LLVMIsAAllocaInst(theirs) && ours->operand_count == 0)
        operands.len = 0; /* the count of 1 is not written */
    bool same = operands.len == ours->operand_count;
    for (size_t i = 0; same && i < operands.len; i++) {
        const struct operand *operand = &ours->operands[i];
        LLVMValueRef value = operands.items[i];
        bool is_untyped =
            i == 0 &&
            (LLVMIsACallInst(theirs) || LLVMIsAInvokeInst(theirs) || LLVMIsACallBrInst(theirs) ||
             LLVMIsAFuncletPadInst(theirs) || LLVMIsACatchSwitchInst(theirs) ||
             LLVMIsACatchReturnInst(theirs) || LLVMIsACleanupReturnInst(theirs));
        same = !value || (same_value(comparison, operand, value) &&
                          (is_untyped || same_type(operand->type, LLVMTypeOf(value))));
    }
    free(operands.items);
    return same;
}

static bool same_own_type(const struct instruction *ours, LLVMValueRef theirs) {
    switch (LLVMGetInstructionOpcode(theirs)) {
    case LLVMAlloca:
        return same_type(ours->type, LLVMGetAllocatedType(theirs));
    case LLVMGetElementPtr:
        return same_type(ours->type, LLVMGetGEPSourceElementType(theirs));
    case LLVMCall:
    case LLVMInvoke:
    case LLVMCallBr:
        return same_type(type_returned(ours->type), LLVMTypeOf(theirs));
    case LLVMLoad:
    case LLVMPHI:
    case LLVMLandingPad:
    case LLVMVAArg:
        return same_type(ours->type, LLVMTypeOf(theirs));
    default:
        return !LLVMIsACastInst(theirs) || same_type(ours->type, LLVMTypeOf(theirs));
    }
}

static bool same_opcode(const struct instruction *ours, LLVMValueRef theirs) {
    /* clang-format off */
    static const char *const names[] = {
        [LLVMRet] = "ret", [LLVMBr] = "br", [LLVMSwitch] = "switch", [LLVMIndirectBr] = "indirectbr",
        [LLVMInvoke] = "invoke", [LLVMUnreachable] = "unreachable", [LLVMCallBr] = "callbr",
        [LLVMFNeg] = "fneg", [LLVMAdd] = "add", [LLVMFAdd] = "fadd", [LLVMSub] = "sub",
        [LLVMFSub] = "fsub", [LLVMMul] = "mul", [LLVMFMul] = "fmul", [LLVMUDiv] = "udiv",
        [LLVMSDiv] = "sdiv", [LLVMFDiv] = "fdiv", [LLVMURem] = "urem", [LLVMSRem] = "srem",
        [LLVMFRem] = "frem", [LLVMShl] = "shl", [LLVMLShr] = "lshr", [LLVMAShr] = "ashr",
        [LLVMAnd] = "and", [LLVMOr] = "or", [LLVMXor] = "xor", [LLVMAlloca] = "alloca",
        [LLVMLoad] = "load", [LLVMStore] = "store", [LLVMGetElementPtr] = "getelementptr",
        [LLVMTrunc] = "trunc", [LLVMZExt] = "zext", [LLVMSExt] = "sext", [LLVMFPToUI] = "fptoui",
        [LLVMFPToSI] = "fptosi", [LLVMUIToFP] = "uitofp", [LLVMSIToFP] = "sitofp",
        [LLVMFPTrunc] = "fptrunc", [LLVMFPExt] = "fpext", [LLVMPtrToInt] = "ptrtoint",
        [LLVMPtrToAddr] = "ptrtoaddr", [LLVMIntToPtr] = "inttoptr", [LLVMBitCast] = "bitcast",
        [LLVMAddrSpaceCast] = "addrspacecast", [LLVMICmp] = "icmp", [LLVMFCmp] = "fcmp",
        [LLVMPHI] = "phi", [LLVMCall] = "call", [LLVMSelect] = "select", [LLVMVAArg] = "va_arg",
        [LLVMExtractElement] = "extractelement", [LLVMInsertElement] = "insertelement",
        [LLVMShuffleVector] = "shufflevector", [LLVMExtractValue] = "extractvalue",
        [LLVMInsertValue] = "insertvalue", [LLVMFreeze] = "freeze", [LLVMFence] = "fence",
        [LLVMAtomicCmpXchg] = "cmpxchg", [LLVMAtomicRMW] = "atomicrmw", [LLVMResume] = "resume",
        [LLVMLandingPad] = "landingpad", [LLVMCleanupRet] = "cleanupret", [LLVMCatchRet] = "catchret",
        [LLVMCatchPad] = "catchpad", [LLVMCleanupPad] = "cleanuppad", [LLVMCatchSwitch] = "catchswitch",
    };
    /* clang-format on */
    LLVMOpcode opcode = LLVMGetInstructionOpcode(theirs);
    return opcode < COUNT_OF(names) && names[opcode] && ours->info &&
           lexeme_is(ours->opcode, names[opcode]);
}

/* What is wrong with the instruction at `index`, or NULL. */
static const char *difference(struct comparison *comparison, size_t index) {
    struct instruction *ours = comparison->ours.items[index];
    LLVMValueRef theirs = comparison->theirs.items[index];
    if (!same_opcode(ours, theirs))
        return "opcode";
    if (!body_parse(&comparison->body, ours))
        return "cannot be parsed";
    if (!same_own_type(ours, theirs))
        return "type";
    return same_operands(comparison, ours, theirs) ? NULL : "operands";
}

static struct str callee_of(struct body *body, struct instruction *instruction) {
    bool is_call = lexeme_is(instruction->opcode, "call") && body_parse(body, instruction) &&
                   instruction->operand_count > 0;
    return is_call ? instruction->operands[0].value.first->name : str_of("");
}

static bool has_its_signature(const struct instruction *call, LLVMValueRef function) {
    LLVMTypeRef type = LLVMGlobalGetValueType(function);
    if (LLVMIsFunctionVarArg(type))
        return true;
    /* An intrinsic that returns a named structure is upgraded to return a literal one. */
    bool same = LLVMCountParams(function) + 1 == call->operand_count &&
                !(lexemes_count(call->type) == 1 && call->type.first->sigil == '%') &&
                same_type(type_returned(call->type), LLVMGetReturnType(type));
    for (unsigned i = 1; same && i < call->operand_count; i++)
        same = same_type(call->operands[i].type, LLVMTypeOf(LLVMGetParam(function, i - 1)));
    return same;
}

/* LLVM has upgraded an intrinsic if its name or its signature has changed. Returns whether it did
 * so here. */
static bool list_ours(struct comparison *comparison, LLVMModuleRef module) {
    struct body *body = &comparison->body;
    bool upgraded = false;
    comparison->ours.len = 0;
    for (size_t i = 0; i < body->instructions.len; i++) {
        struct str callee = callee_of(body, &body->instructions.items[i]);
        struct str kind = callee;
        if (str_take(&kind, "llvm.dbg.") && str_is_among(kind, "value declare assign label addr"))
            continue; /* it becomes a debug record */
        VEC_PUSH(&comparison->ours, &body->instructions.items[i]);
        if (!str_starts(callee, "llvm.") && !str_starts(callee, "clang.arc."))
            continue;
        LLVMValueRef function = LLVMGetNamedFunctionWithLength(module, callee.ptr, callee.len);
        upgraded |= !function || !has_its_signature(&body->instructions.items[i], function);
    }
    return upgraded;
}

static void compare_function(struct comparison *comparison, const struct function *function,
                             LLVMModuleRef module) {
    struct buf scratch = {0};
    struct str name = name_decode(comparison->text, function->name, &scratch);
    LLVMValueRef value = LLVMGetNamedFunctionWithLength(module, name.ptr, name.len);
    buf_free(&scratch);
    if (!value || function->name->form == FORM_NUMBER)
        return;
    body_read_function(&comparison->body, comparison->text, function);
    bool upgraded = list_ours(comparison, module);
    comparison->theirs.len = 0;
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(value); block;
         block = LLVMGetNextBasicBlock(block))
        for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at))
            VEC_PUSH(&comparison->theirs, at);

    size_t count = MIN(comparison->ours.len, comparison->theirs.len);
    size_t index = 0;
    const char *fault = NULL;
    while (index < count && !(fault = difference(comparison, index)))
        index++;
    comparison->agreed += index;
    if (!fault && comparison->ours.len == comparison->theirs.len)
        return;
    if (upgraded) {
        comparison->rewritten++;
        return;
    }
    size_t offset =
        fault ? (size_t)(comparison->ours.items[index]->opcode->text.ptr - comparison->text.ptr)
              : function->code.start;
    printf("%s:%zu: %s\n", comparison->path, line_number_at(comparison->text, offset),
           fault ? fault : "the number of instructions");
    comparison->differences++;
}

int main(int argc, char **argv) {
    struct source source = {0};
    if (argc != 2 || source_read_path(&source, argv[1]) != 0)
        return 2;
    struct comparison comparison = {.path = argv[1], .text = source.decoded.text};
    LLVMModuleRef module;
    char *error;
    LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRangeCopy(
        comparison.text.ptr, comparison.text.len, argv[1]);
    if (LLVMParseIRInContext2(LLVMContextCreate(), buffer, &module, &error))
        return 3;

    struct document document = {0};
    document_open(&document, comparison.text, str_of(""), host_named(str_of("ll")), false);
    const function_vec *functions = &document_outline(&document)->functions;
    for (size_t i = 0; i < functions->len; i++)
        if (functions->items[i].name)
            compare_function(&comparison, &functions->items[i], module);
    printf("%zu %zu\n", comparison.agreed, comparison.rewritten);
    return comparison.differences > 0;
}
