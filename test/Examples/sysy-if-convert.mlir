// RUN: sysy-opt %s --sysy-if-convert | FileCheck %s

// CHECK-NOT: cf.cond_br
// CHECK:     arith.select
llvm.func @add_if_less(%sum: i32, %x: i32, %limit: i32) -> i32 {
  %less = arith.cmpi slt, %x, %limit : i32
  cf.cond_br %less, ^add, ^done(%sum : i32)
^add:
  %more = arith.addi %sum, %x : i32
  cf.br ^done(%more : i32)
^done(%result: i32):
  llvm.return %result : i32
}
