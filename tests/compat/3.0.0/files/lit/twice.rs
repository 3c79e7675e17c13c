//@ revisions: FAST SMALL
// CHECK-LABEL: @twice
// FAST: shl
// TINY-NEXT: add
pub fn twice(x: u32) -> u32 { x * 2 }
