// RUN: sysy-opt %s --sysy-unroll-recursion | FileCheck %s

// CHECK-COUNT-4: arith.cmpi
// CHECK:         sysy.call @factorial
// CHECK-NOT:     sysy.call
sysy.func @factorial(%n: i32) -> i32 {
  %1 = arith.constant 1 : i32
  %small = arith.cmpi sle, %n, %1 : i32
  sysy.if %small {
    sysy.return %1 : i32
  }
  %previous = arith.subi %n, %1 : i32
  %rest = sysy.call @factorial(%previous) : (i32) -> i32
  %product = arith.muli %n, %rest : i32
  sysy.return %product : i32
}
