// RUN: sysy-opt %s --sysy-inline | FileCheck %s

sysy.func @max(%a: i32, %b: i32) -> i32 {
  %less = arith.cmpi slt, %a, %b : i32
  sysy.if %less {
    sysy.return %b : i32
  }
  sysy.return %a : i32
}

// CHECK-LABEL: @clamp
// CHECK-NOT:   sysy.call
// CHECK:       sysy.if %{{.*}} -> i32
sysy.func @clamp(%x: i32) -> i32 {
  %0 = arith.constant 0 : i32
  %result = sysy.call @max(%x, %0) : (i32, i32) -> i32
  sysy.return %result : i32
}
