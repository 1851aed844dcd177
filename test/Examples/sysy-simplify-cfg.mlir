// RUN: sysy-opt %s --sysy-simplify-cfg | FileCheck %s

// CHECK:      llvm.func @detour
// CHECK-NEXT: llvm.return %arg0
llvm.func @detour(%x: i32, %y: i32) -> i32 {
  cf.br ^test(%x : i32)
^test(%a: i32):
  %true = arith.constant true
  cf.cond_br %true, ^done(%a : i32), ^done(%y : i32)
^done(%b: i32):
  llvm.return %b : i32
}
