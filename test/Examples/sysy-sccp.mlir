// RUN: sysy-opt %s --sysy-sccp | FileCheck %s

// CHECK:     arith.remsi {{.*}} {sysy.nonneg}
// CHECK-NOT: cf.cond_br
llvm.func @last_digit(%x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c10 = arith.constant 10 : i32
  %positive = arith.cmpi sgt, %x, %c0 : i32
  cf.cond_br %positive, ^divide, ^done(%c0 : i32)
^divide:
  %digit = arith.remsi %x, %c10 : i32
  %small = arith.cmpi slt, %digit, %c10 : i32
  cf.cond_br %small, ^done(%digit : i32), ^done(%x : i32)
^done(%result: i32):
  llvm.return %result : i32
}
