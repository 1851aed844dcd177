// RUN: sysy-opt %s --sysy-superblock-unroll | FileCheck %s

// CHECK-COUNT-4: llvm.load
llvm.func @find(%start: !llvm.ptr, %key: i32) -> !llvm.ptr {
  cf.br ^loop(%start : !llvm.ptr)
^loop(%p: !llvm.ptr):
  %x = llvm.load %p : !llvm.ptr -> i32
  %next = llvm.getelementptr %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %x_eq_key = arith.cmpi eq, %x, %key : i32
  cf.cond_br %x_eq_key, ^done, ^loop(%next : !llvm.ptr)
^done:
  llvm.return %p : !llvm.ptr
}
