// RUN: sysy-opt %s --sysy-dse | FileCheck %s

// CHECK-NOT: llvm.store %arg1
// CHECK:     llvm.store %arg2
llvm.func @set(%p: !llvm.ptr, %old: i32, %new: i32) {
  llvm.store %old, %p : i32, !llvm.ptr
  llvm.store %new, %p : i32, !llvm.ptr
  llvm.return
}
