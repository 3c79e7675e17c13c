/* Any pattern is refused with a place, or finds the same with its prefilter as without. */
#include "fuzz.h"

static const char sample[] =
    "define <2 x i8> @f(ptr %p, i8) #0 {\n"
    "  %a = load volatile <2 x i8>, ptr %p, align 4\n  %b = add nsw <2 x i8> %a, <i8 1, i8 1>\n"
    "  %c = icmp ult i8 %0, -1\n  %d = select i1 %c, i8 %0, i8 undef\n  zext i8 %d to i64\n"
    "  %e = tail call i8 @llvm.umin.i8(i8 noundef %d, i8 7) #0 [ \"b\"(i64 %2) ]\n"
    "  %g = phi float [ 1.0, %x ], [ %g, %y ]\n  switch i8 %e, label %x [ i8 1, label %y ]\n}\n"
    "declare i8 @llvm.umin.i8(i8 noundef, i8) #0\nattributes #0 = { nounwind }\n";
static const char machine[] =
    "name: f\nbody: |\n  %0:_(s8) = G_CONSTANT i8 1\n"
    "  %1:gpr(s8) = nsw G_ADD killed %0, %0\n  $x = COPY %1 :: (load 4)\n";
static const char operations[] =
    "!t = vector<4xf32>\nmodule {\n func.func @f(%a: i32) {\n  %c = arith.constant dense<1.0> : "
    "!t\n"
    "  %p:2 = \"my.pair\"(%a) <{callee = @f, k = [1, 2]}> : (i32) -> (i8, tensor<?x4xi8>)\n"
    "  scf.for %i = %a to %p#1 step %a {\n   %m = arith.muli %i, %c overflow<nsw> : i32\n"
    "   %b = arith.cmpi slt, %m, %p#0 : i32\n  }\n  return\n }\n}\n";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct str pattern = fuzz_text(data, size);
    if (str_has_char(pattern, '\0'))
        return 0; /* no argument has one */
    struct buf query = {0};
    buf_printf(&query, "inst:\"%.*s\"", STR_ARG(pattern));
    fuzz_search(buf_str(&query), str_of(sample), HOST_IR, size % 8 == 0);
    fuzz_search(buf_str(&query), str_of(machine), HOST_MIR, false);
    fuzz_search(buf_str(&query), str_of(operations), host_named(str_of("mlir")), false);
    buf_free(&query);
    return 0;
}
