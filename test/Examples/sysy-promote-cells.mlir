// RUN: sysy-opt %s --sysy-promote-cells | FileCheck %s

// CHECK:      llvm.load
// CHECK-NEXT: cf.br ^bb1
// CHECK:      ^bb2:
// CHECK-NEXT: llvm.store
llvm.func @double_until(%p: !llvm.ptr, %limit: i32) {
  cf.br ^loop
^loop:
  %x = llvm.load %p : !llvm.ptr -> i32
  %twice = arith.addi %x, %x : i32
  llvm.store %twice, %p : i32, !llvm.ptr
  %more = arith.cmpi slt, %twice, %limit : i32
  cf.cond_br %more, ^loop, ^done
^done:
  llvm.return
}
