// RUN: sysy-opt %s --sysy-form-switches | FileCheck %s

// CHECK: @days.table(dense<[31, 28, 31, 30]>
// CHECK: arith.cmpi ult
llvm.func @days(%month: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %c4 = arith.constant 4 : i32
  %c28 = arith.constant 28 : i32
  %c30 = arith.constant 30 : i32
  %c31 = arith.constant 31 : i32
  %is1 = arith.cmpi eq, %month, %c1 : i32
  cf.cond_br %is1, ^done(%c31 : i32), ^not1
^not1:
  %is2 = arith.cmpi eq, %month, %c2 : i32
  cf.cond_br %is2, ^done(%c28 : i32), ^not2
^not2:
  %is3 = arith.cmpi eq, %month, %c3 : i32
  cf.cond_br %is3, ^done(%c31 : i32), ^not3
^not3:
  %is4 = arith.cmpi eq, %month, %c4 : i32
  cf.cond_br %is4, ^done(%c30 : i32), ^done(%c1 : i32)
^done(%days: i32):
  llvm.return %days : i32
}
