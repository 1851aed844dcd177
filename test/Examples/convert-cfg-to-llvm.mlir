// RUN: sysy-opt %s --convert-cfg-to-llvm | FileCheck %s

// CHECK:      llvm.icmp "slt"
// CHECK-NEXT: llvm.cond_br
llvm.func @least(%x: i32, %y: i32) -> i32 {
  %less = arith.cmpi slt, %x, %y : i32
  cf.cond_br %less, ^done(%x : i32), ^done(%y : i32)
^done(%result: i32):
  llvm.return %result : i32
}
