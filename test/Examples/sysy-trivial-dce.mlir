// RUN: sysy-opt %s --sysy-trivial-dce | FileCheck %s

// CHECK:      llvm.func @first
// CHECK-NEXT: llvm.return %arg0
llvm.func @first(%a: i32, %b: i32) -> i32 {
  %sum = llvm.add %a, %b : i32
  %unused = llvm.mul %sum, %sum : i32
  llvm.return %a : i32
}
