// RUN: sysy-opt %s --sysy-insert-return | FileCheck %s

// CHECK:      %[[ZERO:.*]] = arith.constant 0 : i32
// CHECK-NEXT: sysy.return %[[ZERO]]
sysy.func @maybe(%wanted: i1, %x: i32) -> i32 {
  sysy.if %wanted {
    sysy.return %x : i32
  }
  sysy.yield
}
