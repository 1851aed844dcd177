// RUN: sysy-opt %s --sysy-join-range-tests | FileCheck %s

// CHECK:     arith.cmpi uge
// CHECK:     cf.cond_br
// CHECK-NOT: cf.cond_br
llvm.func @in_table(%x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c64 = arith.constant 64 : i32
  %below = arith.cmpi slt, %x, %c0 : i32
  cf.cond_br %below, ^outside, ^next
^next:
  %above = arith.cmpi sge, %x, %c64 : i32
  cf.cond_br %above, ^outside, ^inside
^inside:
  llvm.return %x : i32
^outside:
  llvm.return %c0 : i32
}
