// RUN: sysy-opt %s --sysy-align-fills | FileCheck %s

// CHECK-COUNT-8: llvm.store {{.*}} : i64
llvm.func @fill(%start: !llvm.ptr, %end: !llvm.ptr, %value: i32) {
  cf.br ^loop(%start : !llvm.ptr)
^loop(%p: !llvm.ptr):
  llvm.store %value, %p : i32, !llvm.ptr
  %next = llvm.getelementptr %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %more = llvm.icmp "slt" %next, %end : !llvm.ptr
  cf.cond_br %more, ^loop(%next : !llvm.ptr), ^done
^done:
  llvm.return
}
