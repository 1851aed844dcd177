// RUN: sysy-opt %s --sysy-align-copies | FileCheck %s

// CHECK-COUNT-4: llvm.load {{.*}} -> i64
llvm.func @shift_down(%start: !llvm.ptr, %end: !llvm.ptr) {
  cf.br ^loop(%start : !llvm.ptr)
^loop(%p: !llvm.ptr):
  %next = llvm.getelementptr %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %value = llvm.load %next : !llvm.ptr -> i32
  llvm.store %value, %p : i32, !llvm.ptr
  %more = llvm.icmp "slt" %next, %end : !llvm.ptr
  cf.cond_br %more, ^loop(%next : !llvm.ptr), ^done
^done:
  llvm.return
}
