// RUN: sysy-opt %s --sysy-gvn | FileCheck %s

// CHECK:      %[[PRODUCT:.*]] = arith.muli
// CHECK-NEXT: llvm.store
// CHECK-NEXT: arith.addi %[[PRODUCT]], %[[PRODUCT]]
llvm.func @twice(%p: !llvm.ptr, %x: i32, %y: i32) -> i32 {
  %product = arith.muli %x, %y : i32
  llvm.store %product, %p : i32, !llvm.ptr
  %loaded = llvm.load %p : !llvm.ptr -> i32
  %again = arith.muli %y, %x : i32
  %sum = arith.addi %loaded, %again : i32
  llvm.return %sum : i32
}
