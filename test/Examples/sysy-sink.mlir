// RUN: sysy-opt %s --sysy-sink | FileCheck %s

// CHECK:      ^bb1:
// CHECK-NEXT: arith.divsi
llvm.func @maybe_divide(%x: i32, %y: i32, %wanted: i1) -> i32 {
  %quotient = arith.divsi %x, %y : i32
  cf.cond_br %wanted, ^yes, ^no
^yes:
  llvm.return %quotient : i32
^no:
  llvm.return %x : i32
}
