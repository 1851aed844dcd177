// RUN: sysy-opt %s --sysy-adce | FileCheck %s

// CHECK:     ^bb1(%{{[0-9]+}}: i32):
// CHECK-NOT: llvm.mul
llvm.func @count(%n: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  llvm.br ^loop(%one, %n : i32, i32)
^loop(%i: i32, %junk: i32):
  %square = llvm.mul %junk, %junk : i32
  %next = llvm.add %i, %one : i32
  %more = llvm.icmp "slt" %next, %n : i32
  llvm.cond_br %more, ^loop(%next, %square : i32, i32), ^done
^done:
  llvm.return %next : i32
}
