// RUN: sysy-opt %s --sysy-closed-forms | FileCheck %s

// CHECK-NOT: scf.for
// CHECK:     arith.muli
// CHECK-NOT: scf.for
sysy.func @triangle(%start: i32, %n: i64) -> i32 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %sum = scf.for %iv = %c0 to %n step %c1 iter_args(%s = %start) -> i32 : i64 {
    %i = arith.trunci %iv : i64 to i32
    %next = arith.addi %s, %i : i32
    scf.yield %next : i32
  }
  sysy.return %sum : i32
}
