// RUN: sysy-opt %s --sysy-specialize | FileCheck %s

sysy.func @strip(%x: i32, %base: i32) -> i32 {
  %large = arith.cmpi sge, %x, %base : i32
  sysy.if %large {
    %rest = arith.divsi %x, %base : i32
    %first = sysy.call @strip(%rest, %base) : (i32, i32) -> i32
    sysy.return %first : i32
  }
  sysy.return %x : i32
}

// CHECK-LABEL: @both
// CHECK:       sysy.call @strip(
// CHECK:       sysy.call @strip.special(
sysy.func @both(%x: i32, %base: i32) -> i32 {
  %10 = arith.constant 10 : i32
  %any = sysy.call @strip(%x, %base) : (i32, i32) -> i32
  %decimal = sysy.call @strip(%any, %10) : (i32, i32) -> i32
  sysy.return %decimal : i32
}
