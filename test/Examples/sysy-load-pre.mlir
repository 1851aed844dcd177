// RUN: sysy-opt %s --sysy-load-pre | FileCheck %s

// CHECK:      llvm.load
// CHECK-NEXT: cf.br ^[[JOIN:bb[0-9]]](
// CHECK:      ^[[JOIN]](%[[VALUE:.*]]: i32):
// CHECK-NEXT: llvm.return %[[VALUE]]
llvm.func @maybe_set(%p: !llvm.ptr, %wanted: i1, %x: i32) -> i32 {
  cf.cond_br %wanted, ^set, ^join
^set:
  llvm.store %x, %p : i32, !llvm.ptr
  cf.br ^join
^join:
  %value = llvm.load %p : !llvm.ptr -> i32
  llvm.return %value : i32
}
