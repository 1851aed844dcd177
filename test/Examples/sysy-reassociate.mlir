// RUN: sysy-opt %s --sysy-reassociate | FileCheck %s

// CHECK:      %[[THREE:.*]] = arith.constant 3
// CHECK-NEXT: %[[SUM:.*]] = arith.addi %arg1, %[[THREE]]
// CHECK-NEXT: llvm.return %[[SUM]]
llvm.func @sum(%x: i32, %y: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %0 = arith.addi %x, %c1 : i32
  %1 = arith.addi %0, %y : i32
  %2 = arith.addi %1, %c2 : i32
  %3 = arith.subi %2, %x : i32
  llvm.return %3 : i32
}
