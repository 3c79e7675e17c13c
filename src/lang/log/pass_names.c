#include "llgrep/lang/log/pass_names.h"

/* The passes of LLVM 22 whose names in a pipeline do not follow from those of their classes. The
 * classes are in byte order. */
static const struct irregular_pass {
    const char *class;
    const char *names;
} irregular_passes[] = {
    {"AAEvaluator", "aa-eval"},
    {"AddressSanitizer", "asan"},
    {"AggressiveInstCombine", "aggressive-instcombine"},
    {"AlwaysInliner", "always-inline"},
    {"ArgumentPromotion", "argpromotion"},
    {"AssignmentTracking", "declare-to-assign"},
    {"BlockExtractor", "extract-blocks"},
    {"BreakCriticalEdges", "break-crit-edges"},
    {"CallBrPrepare", "callbr-prepare"},
    {"CallSiteSplitting", "callsite-splitting"},
    {"CanonicalizeFreezeInLoops", "canon-freeze"},
    {"ConstantHoisting", "consthoist"},
    {"ConstantMerge", "constmerge"},
    {"ControlHeightReduction", "chr"},
    {"CorrelatedValuePropagation", "correlated-propagation"},
    {"CrossDSOCFI", "cross-dso-cfi"},
    {"DataFlowSanitizer", "dfsan"},
    {"DeadArgumentElimination", "deadargelim"},
    {"EliminateAvailableExternally", "elim-avail-extern"},
    {"EntryExitInstrumenter", "ee-instrument"},
    {"ExpandMemCmp", "expand-memcmp"},
    {"FatLtoCleanup", "fatlto-cleanup"},
    {"ForceFunctionAttrs", "forceattrs"},
    {"FunctionPropertiesStatistics", "func-properties-stats"},
    {"GCOVProfiler", "insert-gcov-profiling"},
    {"HWAddressSanitizer", "hwasan"},
    {"HipStdParAcceleratorCodeSelection", "hipstdpar-select-accelerator-code"},
    {"HipStdParAllocationInterposition", "hipstdpar-interpose-alloc"},
    {"HipStdParMathFixup", "hipstdpar-math-fixup"},
    {"HotColdSplitting", "hotcoldsplit"},
    {"IRNormalizer", "normalize"},
    {"IndVarSimplify", "indvars"},
    {"IndirectBrExpand", "indirectbr-expand"},
    {"InferFunctionAttrs", "inferattrs"},
    {"Inliner", "inline"},
    {"InstrProfilingLowering", "instrprof"},
    {"InstructionNamer", "instnamer"},
    {"KernelInfoPrinter", "kernel-info"},
    {"LibCallsShrinkWrap", "libcalls-shrinkwrap"},
    {"LoopExtractor", "loop-extract"},
    {"LoopFullUnroll", "loop-unroll-full"},
    {"LoopFuse", "loop-fusion"},
    {"LoopIdiomRecognize", "loop-idiom"},
    {"LoopInstSimplify", "loop-instsimplify"},
    {"LoopLoadElimination", "loop-load-elim"},
    {"LoopSimplifyCFG", "loop-simplifycfg"},
    {"LoopStrengthReduce", "loop-reduce"},
    {"LowerEmuTLS", "lower-emutls"},
    {"LowerExpectIntrinsic", "lower-expect"},
    {"MemProfContextDisambiguation", "memprof-context-disambiguation"},
    {"MemProfRemoveInfo", "memprof-remove-attributes"},
    {"MemProfUse", "memprof-use"},
    {"MemProfiler", "memprof"},
    {"MemorySanitizer", "msan"},
    {"MergeFunctions", "mergefunc"},
    {"MergedLoadStoreMotion", "mldst-motion"},
    {"ModuleInliner", "module-inline"},
    {"ModuleMemProfiler", "memprof-module"},
    {"ModuleThreadSanitizer", "tsan-module"},
    {"NameAnonGlobal", "name-anon-globals"},
    {"NewPMCheckDebugify", "check-debugify"},
    {"NewPMDebugify", "debugify"},
    {"NoRecurseLTOInference", "norecurse-lto-inference"},
    {"NoinlineNonPrevailing", "noinline-nonprevailing"},
    {"NumericalStabilitySanitizer", "nsan"},
    {"ObjCARCContract", "objc-arc-contract"},
    {"ObjCARCExpand", "objc-arc-expand"},
    {"ObjCARCOpt", "objc-arc"},
    {"OpenMPOpt", "openmp-opt openmp-opt-postlink"},
    {"OpenMPOptCGSCC", "openmp-opt-cgscc"},
    {"PGOCtxProfFlattening", "ctx-prof-flatten ctx-prof-flatten-prethinlink"},
    {"PGOCtxProfLowering", "ctx-instr-lower"},
    {"PGOIndirectCallPromotion", "pgo-icall-prom"},
    {"PGOInstrumentationGen", "ctx-instr-gen pgo-instr-gen"},
    {"PGOInstrumentationUse", "pgo-instr-use"},
    {"PGOMemOPSizeOpt", "pgo-memop-opt"},
    {"PartiallyInlineLibCalls", "partially-inline-libcalls"},
    {"PostOrderFunctionAttrs", "function-attrs"},
    {"ProfileInjector", "prof-inject"},
    {"Promote", "mem2reg"},
    {"RealtimeSanitizer", "rtsan"},
    {"RecomputeGlobalsAA", "recompute-globalsaa"},
    {"RedundantDbgInstElimination", "redundant-dbg-inst-elim"},
    {"RegToMem", "reg2mem"},
    {"ReversePostOrderFunctionAttrs", "rpo-function-attrs"},
    {"RewriteSymbol", "rewrite-symbols"},
    {"SampleProfileLoader", "sample-profile"},
    {"SampleProfileProbe", "pseudo-probe"},
    {"SanitizerBinaryMetadata", "sanmd-module"},
    {"SanitizerCoverage", "sancov-module"},
    {"Sinking", "sink"},
    {"SjLjEHPrepare", "sjlj-eh-prepare"},
    {"StraightLineStrengthReduce", "slsr"},
    {"StripNonDebugSymbols", "strip-nondebug"},
    {"StripNonLineTableDebugInfo", "strip-nonlinetable-debuginfo"},
    {"StripSymbols", "strip"},
    {"ThreadSanitizer", "tsan"},
    {"TypeSanitizer", "tysan"},
    {"UnifyFunctionExitNodes", "mergereturn"},
    {"WarnMissedTransformations", "transform-warning"},
};

static int compare_classes(const void *class, const void *pass) {
    return str_compare(*(const struct str *)class,
                       str_of(((const struct irregular_pass *)pass)->class));
}

static bool is_upper_case(char c) {
    return char_lower(c) != c;
}

static bool is_lower_case(char c) {
    return char_is(c, CHAR_LETTER) && !is_upper_case(c);
}

/* Adds `LoopRotate` as `loop-rotate`. With `splits_acronyms`, `GVNHoist` becomes `gvn-hoist`. */
static void add_dashed(struct buf *out, struct str class, bool splits_acronyms) {
    for (size_t i = 0; i < class.len; i++) {
        if (i > 0 && is_upper_case(class.ptr[i]) &&
            (is_lower_case(class.ptr[i - 1]) ||
             (splits_acronyms && is_lower_case(str_peek(class, i + 1)))))
            buf_add_char(out, '-');
        buf_add_char(out, char_lower(class.ptr[i]));
    }
}

void pass_aliases(struct buf *out, struct str pass) {
    struct str class = str_upto(pass, str_find_char(pass, 0, '<'));
    str_drop(&class, "Pass");
    if (!str_all(class, CHAR_WORD))
        return;
    buf_printf(out, "%.*s ", STR_ARG(class));
    add_dashed(out, class, false);
    buf_add_char(out, ' ');
    add_dashed(out, class, true);
    const struct irregular_pass *irregular = bsearch(
        &class, irregular_passes, COUNT_OF(irregular_passes), sizeof *irregular, compare_classes);
    if (irregular)
        buf_printf(out, " %s", irregular->names);
}
