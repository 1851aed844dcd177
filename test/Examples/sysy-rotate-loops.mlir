// RUN: sysy-opt %s --sysy-rotate-loops | FileCheck %s

// CHECK:      arith.cmpi slt, %arg0, %arg1
// CHECK-NEXT: cf.cond_br
// CHECK:      arith.cmpi slt
llvm.func @double_until(%start: i32, %limit: i32) -> i32 {
  cf.br ^test(%start : i32)
^test(%x: i32):
  %more = arith.cmpi slt, %x, %limit : i32
  cf.cond_br %more, ^body, ^done
^body:
  %twice = arith.addi %x, %x : i32
  cf.br ^test(%twice : i32)
^done:
  llvm.return %x : i32
}
